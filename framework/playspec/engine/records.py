"""Records: one game as JSON, with its own rules, that replays anywhere."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from pathlib import Path
from typing import Any

from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game, game_of
from playspec.engine.observation import Observation
from playspec.engine.observing.moments import latest_moment
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import Fault, IllegalMove, Location, Source, SpecError, UsageError, error_at
from playspec.files import read_source, written_whole
from playspec.hooks.registry import Plugins
from playspec.model.series import Series
from playspec.spec.nodes import Map, Node, Seq, plain
from playspec.spec.reader import FORMAT, read_documents
from playspec.spec.schema import schema_problems
from playspec.spec.sources import Sources

_RULE_HOOKS = {"playspec_functions", "playspec_effects", "playspec_generators"}


def changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {label: value for label, value in after.items() if value != before[label]}


def _result(state: State) -> dict[str, list[int]] | None:
    return {"scores": state.scores, "winners": state.winners} if state.is_over else None


def make_record(state: State) -> dict[str, Any]:
    game, (first, *later) = game_of(state), latest_moment(state).lineage()
    blueprint, moves = game._blueprint, []
    start = values = Observation(first.position, None).values()
    for moment in later:
        before, values = values, Observation(moment.position, None).values()
        assert moment.step.decision
        moves.append(asdict(moment.step.decision) | {"changes": changed(before, values)})
    return {
        "playspec": FORMAT,
        "game": game.name,
        "players": game.players,
        "seed": state._origin.seed,
        "parameters": dict(blueprint.parameters),
        "plugins": {p.name: p.version for p in blueprint.plugins if _RULE_HOOKS & set(p.hooks)},
        **({"series": series.as_data()} if (series := state._origin.series) else {}),
        "result": _result(state),
        "start": start,
        "moves": moves,
        **blueprint.sources.as_data(),
    }


def save_record(state: State, path: Path) -> None:
    """One line for each move, so that an error can point at it."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def entry(value: object) -> str:
        if not isinstance(value, list) or not value:
            return line(value)
        return "[\n" + ",\n".join(f"    {line(each)}" for each in value) + "\n  ]"

    entries = [f"  {line(key)}: {entry(value)}" for key, value in make_record(state).items()]
    with written_whole(path) as file:
        file.write("{\n" + ",\n".join(entries) + "\n}\n")


class Record:
    """A record that has been read. Its plugins must be installed, or given here."""

    def __init__(self, path: Path, plugins: Plugins) -> None:
        source = read_source(path)
        self._root = _read_json(source)
        if problems := schema_problems(self._root, "record"):
            raise SpecError(*problems)
        self._data: Any = plain(self._root)
        data, available = self._data, copy(plugins)
        available.given = dict(plugins.given)
        self.warnings = []
        for name, version in self._root.section("plugins").pairs():
            plugin = available.given[name] = available.named(name, name.where)
            if plugin.version != version:
                now = f"version '{plugin.version}' of the plugin {name}"
                self.warnings.append(f"This is {now}, and the record was made with '{version}'.")
        sources = Sources.from_data(data, lambda name: f"{source.path}({name})")
        blueprint = Blueprint(sources, data["players"], data["parameters"], available)
        try:
            self.game = Game(blueprint)
        except UsageError as error:
            raise error_at(
                self._root.where, f"This record does not fit its game. {error}"
            ) from None
        self.seed: int = data["seed"]
        self.series = (
            Series.from_data(data["series"], data["players"]) if "series" in data else None
        )
        if self.series and not self.series.is_sound:
            message = "These results do not fit the number of players."
            raise error_at(self._root.key("series").where, message)

    def replay(self, *, observed: bool = True) -> Iterator[WatchedState]:
        """Gives the game at its start and after each move, once that has been verified."""
        origin = self.game._origin(self.seed, None, self.series)
        state = WatchedState(origin, self.game._observers * observed)
        expected = dict(self._data["start"])
        self._verify(state, expected, self._root.key("start").where, "At the start")
        yield state
        nodes = self._root["moves"]
        assert isinstance(nodes, Seq)
        for number, (move, node) in enumerate(zip(self._data["moves"], nodes, strict=True), 1):
            assert node is not None
            try:
                if move["seat"] is None:
                    state.timeout()
                else:
                    action = _action_of(state, move, expected)
                    state.apply(action, move["seat"], at=move["time"])
            except (IllegalMove, UsageError) as error:
                raise error_at(node.where, f"Move {number} cannot be made. {error}") from None
            expected |= move.get("changes", {})
            self._verify(state, expected, node.where, f"After move {number}")
            yield state
        if (result := _result(state)) != self._data["result"]:
            message = f"The record has this result, but its moves lead to {json.dumps(result)}."
            raise error_at(self._root.key("result").where, message)

    def _verify(self, state: State, expected: dict[str, Any], where: Location, when: str) -> None:
        actual = state.view(None)["fields"]
        for label, value in expected.items():
            if label not in actual or actual[label] != value:
                found = (
                    json.dumps(actual[label], ensure_ascii=False) if label in actual else "unknown"
                )
                wanted = json.dumps(value, ensure_ascii=False)
                raise error_at(where, f"{when}, {label} is {found}, but the record has {wanted}.")


def _action_of(state: State, move: dict[str, Any], before: dict[str, Any]) -> int:
    """A text of the first release may name several moves. What the move changed then tells."""
    text, seat = move["text"], move["seat"]
    first = state.parse(text, seat)
    if state.describe(first) != text:
        for action in state._runner.moves.matches(text, state.legal_actions(seat)):
            with suppress(Fault):
                (tried := State.clone(state)).apply(action, seat, at=move["time"])
                if (before | move.get("changes", {})).items() <= tried.view(None)["fields"].items():
                    return action
    return first


def _read_json(source: Source) -> Map:
    """Python's parser judges the syntax; the YAML reader then gives each value its position."""
    try:
        json.loads(source.text)
    except (ValueError, RecursionError) as error:
        where = Location(source, min(getattr(error, "pos", 0), len(source.text)))
        reason = getattr(error, "msg", "it is nested too deeply, or has too long a number")
        raise error_at(where, f"This record is damaged, or is not JSON: {reason}.") from None
    root: Node = read_documents(source, most_nodes=len(source.text))[0]
    assert isinstance(root, Map)
    return root
