"""Reads scenario files, and writes out their `cases`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playspec.engine.blueprint import as_code
from playspec.engine.naming import seat_name
from playspec.errors import SpecError, error_at, suggest
from playspec.files import read_source
from playspec.model.series import Result, Series
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.reader import read_documents
from playspec.spec.schema import schema_problems
from playspec.spec.sources import beside

_BRACES = re.compile(r"\{(\w+)(?:\[(\d{1,4})\])?\}")
_SETTINGS = ("mods", "players", "parameters", "decks", "seed")
_POSITION = (*_SETTINGS, "earlier_games", "start", "given")


@dataclass(frozen=True)
class Scenario:
    title: str
    node: Map
    folder: Path
    case: str = ""  # its row, in words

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
    for document in _documents(path):
        cases = document.get("cases")
        if not isinstance(cases, Seq) or not cases or not all(isinstance(c, Map) for c in cases):
            _validate(document)
            yield Scenario(str(document["scenario"]), document, path.parent)
            continue
        del document["cases"]
        wanted = {found[1] for found in _BRACES.finditer(str(plain(document)))}
        for number, case in enumerate(cases, 1):
            assert isinstance(case, Map)
            filled = _fill(document, case)
            assert isinstance(filled, Map)
            filled.update({key: value for key, value in case.pairs() if key in _SETTINGS})
            _validate(filled)
            for key in (key for key, _ in case.pairs() if key not in (*wanted, *_SETTINGS, "text")):
                message = f"Nothing in the scenario has {{{key}}}, so this is never tested."
                raise error_at(key.where, message, "unknown-key")
            row = ", ".join(f"{key}: {as_code(plain(value))}" for key, value in case.pairs())
            words = f"This is the case on line {case.where.line}: {row}"
            yield Scenario(f"{filled['scenario']} (case {number})", filled, path.parent, words)


def _documents(path: Path, askers: tuple[Path, ...] = ()) -> list[Map]:
    """Each with the position of the one that it is `like`."""
    documents = read_documents(read_source(path))
    for at, document in enumerate(documents):
        if like := document.text("like"):
            other = _named(like, documents[:at], path, askers)
            for key, value in (pair for pair in other.pairs() if pair[0] in _POSITION):
                own = document.setdefault(key, value)
                if isinstance(own, Map) and isinstance(value, Map) and own is not value:
                    document[key] = merged = Map(own.where)
                    merged.update({**value, **own})
    return documents


def _named(like: Text, earlier: list[Map], path: Path, askers: tuple[Path, ...]) -> Map:
    if like.endswith((".yaml", ".yml")):
        if (file := beside(path, like)) in (askers := (*askers, path.resolve())):
            raise error_at(
                like.where, "These scenarios are like each other in a circle.", "circular"
            )
        return _documents(file, askers)[0]
    found = [each for each in earlier if str(each.get("scenario")).startswith(like)]
    exact = [each for each in found if each["scenario"] == like]
    if len(exact or found) != 1:
        how_many = "Several earlier scenarios start" if found else "No earlier scenario starts"
        raise error_at(like.where, f"{how_many} with these words.", "unknown-name")
    return (exact or found)[0]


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
