"""Reads scenario files, and writes out their `cases`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playspec.engine.naming import seat_name
from playspec.errors import SpecError, error_at, suggest
from playspec.files import read_source
from playspec.model.series import Result, Series
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.reader import read_documents
from playspec.spec.schema import schema_problems

_BRACES = re.compile(r"\{(\w+)(?:\[(\d{1,4})\])?\}")
_SETTINGS = ("mods", "players", "parameters", "decks", "seed")


@dataclass(frozen=True)
class Scenario:
    title: str
    node: Map
    folder: Path

    @property
    def steps(self) -> list[Map]:
        steps = self.node["steps"]
        return [each for each in steps if isinstance(each, Map)] if isinstance(steps, Seq) else []

    @property
    def probes(self) -> list[Text]:
        return [key for step in self.steps for key, _ in step.section("expect").pairs()]

    @property
    def mods(self) -> list[str | Path]:
        """A mod's path is taken from the scenario's own folder."""
        texts = self.node.texts("mods")
        return [self.folder / text if text.endswith((".yaml", ".yml")) else text for text in texts]

    @property
    def parameters(self) -> dict[str, object]:
        return {str(key): plain(value) for key, value in self.node.section("parameters").pairs()}

    @property
    def decks(self) -> dict[str, Any]:
        """Each is a list's name or its cards. A line break keeps a name from being a path."""
        pairs = self.node.section("decks").pairs()
        return {str(k): f"{v}\n" if isinstance(v, Text) else plain(v) for k, v in pairs}

    def series(self, players: int) -> Series | None:
        """One whose next game seats everyone as `earlier_games` names them."""
        games, seats = self.node.get("earlier_games"), [*map(seat_name, range(players))]
        if not isinstance(games, Seq):
            return None
        results, steps = [], len(games) % players
        for game in (each for each in games if isinstance(each, Map)):
            scores = [int(each) for each in game.texts("scores")] or [0] * players
            if len(scores) != players or not {*game.texts("winners")} <= {*seats}:
                message = f"Give {players} scores, and winners from {', '.join(seats)}."
                raise error_at(game.where, message, "bad-value")
            winners = ((seats.index(each) + steps) % players for each in game.texts("winners"))
            results.append(Result((*scores[-steps:], *scores[:-steps]), tuple(winners)))
        return Series(players, None, None, by_points=True, results=tuple(results))


def whole_number(node: Map, key: str) -> int | None:
    text = node.text(key)
    if text is not None and not re.fullmatch(r"[0-9]{1,19}", text):
        raise error_at(text.where, f"'{key}' must be a whole number from 0, not '{text}'.")
    return None if text is None else int(text)


def scenario_files(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*.y*ml") if not each.name.startswith("."))


def read_scenarios(path: Path) -> Iterator[Scenario]:
    for document in read_documents(read_source(path)):
        cases = document.get("cases")
        if not isinstance(cases, Seq) or not cases or not all(isinstance(c, Map) for c in cases):
            _validate(document)
            yield Scenario(str(document["scenario"]), document, path.parent)
            continue
        del document["cases"]
        for number, case in enumerate(cases, 1):
            assert isinstance(case, Map)
            filled = _fill(document, case)
            assert isinstance(filled, Map)
            filled.update({key: value for key, value in case.pairs() if key in _SETTINGS})
            _validate(filled)
            yield Scenario(f"{filled['scenario']} (case {number})", filled, path.parent)


def _validate(document: Map) -> None:
    if problems := schema_problems(document, "scenario"):
        raise SpecError(*problems)


def _fill(node: Node, case: Map) -> Node:
    if isinstance(node, Seq):
        entries = Seq(node.where)
        entries.extend(_fill(each, case) for each in node)
        return entries
    if isinstance(node, Map):
        mapping = Map(node.where)
        mapping.update({_fill_text(key, case): _fill(each, case) for key, each in node.pairs()})
        return mapping
    if node is not None and (whole := _BRACES.fullmatch(node)):
        return _look_up(whole, node, case)
    return None if node is None else _fill_text(node, case)


def _fill_text(text: Text, case: Map) -> Text:
    filled = _BRACES.sub(lambda found: str(_look_up(found, text, case)), text)
    return text if filled == text else Text(filled, text.where, text.style)


def _look_up(found: re.Match[str], text: Text, case: Map) -> Node:
    name, index, where = found[1], found[2], text.locate(*found.span())
    if name not in case:
        message = f"The case on line {case.where.line} has no '{name}'.{suggest(name, case)}"
        raise error_at(where, message)
    value = case[name]
    if index is None:
        return value
    if not isinstance(value, Seq) or int(index) >= len(value):
        raise error_at(where, f"On line {case.where.line}, '{name}' has no entry {index}.")
    return value[int(index)]
