"""Finds the rules, branches and items that no scenario and no random game reached."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from playspec.engine.execution.counters import (
    counting,
    counts_of,
)
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.runner import Listener
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.internals import catalog_of, description_of, new_origin, runner_for
from playspec.engine.naming import place_of
from playspec.engine.playouts import BRIEF_ROWS, play_games
from playspec.errors import Fault, Location
from playspec.model.components import Kind
from playspec.runtime import machine
from playspec.runtime.sight import viewers_of

_GROUPS = ("rules", "branches", "items")

_Key = tuple[str, str, str, int]  # what it is, its name, and its file and position


class _Part(NamedTuple):
    group: str
    topic: str
    name: str
    where: Location


class Coverage:
    """Gathers over several builds of a game, which agree only on positions in files."""

    def __init__(self) -> None:
        self._parts: dict[_Key, _Part] = {}
        self._reached: set[_Key] = set()
        self._values: set[str] = set()
        self._carried: dict[_Key, set[_Key]] = {}  # each item's own rules

    def require(self, game: Game) -> None:
        """All of this game is to be reached."""
        rules = dict(_counted(game))
        self._parts |= rules
        root = blueprint_of(game).spec.root
        self._values |= {*root.section("values")}
        own: dict[str, set[_Key]] = {}
        for key, part in rules.items():
            if part.topic in ("action", "trigger"):
                own.setdefault(part.name.rpartition(".")[0], set()).add(key)
        placed = {field.type.base for field in model_of(game).fields if field.place}
        for name, _ in root.entries("components"):
            kind = catalog_of(game).kinds[name]
            for face in sorted(set(kind.faces[kind.first_piece :])) if name in placed else ():
                item = kind.words[face - 1]
                key = _item(kind, face)
                self._parts[key] = _Part("items", "item", f"{name}.{item}", name.where)
                if carried := {k for k in own.get(item, ()) if _is_in(game, name, k)}:
                    self._carried.setdefault(key, set()).update(carried)

    @contextmanager
    def counting(self, game: Game) -> Iterator[None]:
        runner = runner_for(game, "checked")
        try:
            with counting(runner):
                yield
        finally:
            for number, (key, _) in enumerate(_counted(game)):
                if any(counts_of(runner, number)):
                    self._reached.add(key)

    def listener(self, game: Game) -> Listener:
        """Notes each piece that comes into somebody's view."""
        kinds = catalog_of(game).numbered_kinds

        def hear(m: machine.Machine, event: int, kind: int, piece: int, left: int, to: int) -> int:
            if event == machine.REVEALED or (event == machine.MOVED and _shows(m, left, to)):
                self._reached.add(_item(kinds[kind], kinds[kind].faces[piece]))
            return 0

        return hear

    def play(self, game: Game, games: int, seed: int) -> None:
        """The battery's random games. A fault is the battery's to report."""
        self.require(game)
        runner, reflexes = runner_for(game, "checked"), new_origin(game, seed).reflexes
        unseen = {k for k, p in self._parts.items() if p.group == "items"} - self._carried.keys()
        with self.counting(game), runner.heard_by(self.listener(game)), suppress(Fault):
            for _ in play_games(runner, range(games), seed, reflexes, rows=BRIEF_ROWS):
                runner.local.context.cells.listening = int(not unseen <= self._reached)

    def report(self) -> dict[str, Any]:
        """As JSON-ready data. `uncounted` are values that are written out in place, or unused."""
        report: dict[str, Any] = {group: {"total": 0, "missed": []} for group in _GROUPS}
        in_order = sorted(self._parts.items(), key=lambda each: _position(each[1].where))
        for key, (group, topic, name, where) in in_order:
            report[group]["total"] += 1
            # An item that carries rules is reached when one of them is.
            if self._reached.isdisjoint(self._carried.get(key, [key])):
                missed = {"topic": topic, "name": name, **place_of(where), "source": where.text}
                report[group]["missed"].append(missed)
        counted = {part.name for part in self._parts.values() if part.topic == "value"}
        return report | {"uncounted": sorted(map(str, self._values - counted))}


def _position(where: Location) -> tuple[str, int]:
    return where.source.path, where.start


def _counted(game: Game) -> Iterator[tuple[_Key, _Part]]:
    for about, name, site in description_of(game).counters:
        where = location_of(catalog_of(game), blueprint_of(game).files, site)
        assert where
        is_branch = about in ("if", "else")
        key = about, "" if is_branch else str(name), where.source.name, where.start
        yield key, _Part("branches" if is_branch else "rules", about, str(name), where)


def _item(kind: Kind, face: int) -> _Key:
    return "item", kind.words[face - 1], kind.name, 0


def _is_in(game: Game, kind: str, rule: _Key) -> bool:
    """Whether this kind declares the rule, since two kinds may share an item's name."""
    items = blueprint_of(game).spec.root.section("components").section(kind).entries("items")
    names = (name for _, item in items for name, _ in item.entries(f"{rule[0]}s"))
    return any((name.where.source.name, name.where.start) == rule[2:] for name in names)


def _shows(m: machine.Machine, left: int, entered: int) -> bool:
    """Stacking a face-up pile from out of play does not show what it buries."""
    on_top = left and (m.place_top_viewers[entered] or m.place_top_viewers[left])
    return bool((entered and viewers_of(m, entered)) or on_top)
