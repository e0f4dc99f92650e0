"""Records: one game as JSON, with its own rules, that replays anywhere."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from pathlib import Path
from typing import Any

from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game, game_of
from playspec.engine.observation import Observation
from playspec.engine.observing.moments import each_moment
from playspec.engine.record_files import FORMAT, RecordFile
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import Fault, IllegalMove, UsageError, error_at
from playspec.files import shown_path, written_whole
from playspec.hooks.registry import Plugins
from playspec.model.series import Series
from playspec.spec.sources import Sources

_RULE_HOOKS = {"playspec_functions", "playspec_effects", "playspec_generators"}
_ROOM_FOR_CHANGES, _LONGEST_VALUE = 400, 60  # in characters, for one move


def changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {label: value for label, value in after.items() if value != before[label]}


def _result(state: State) -> dict[str, list[int]] | None:
    return {"scores": state.scores, "winners": state.winners} if state.is_over else None


def _digest(value: object) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())


def _evidence(changes: dict[str, Any]) -> dict[str, Any]:
    """What a move changed, in a bounded space, so that a record grows only with its moves."""
    found: dict[str, Any] = {"changes": {}}
    room = _ROOM_FOR_CHANGES
    for label, value in changes.items():
        size = len(_line(value))
        if (room := room - len(label) - min(size, _LONGEST_VALUE) - 6) < 0:
            return found | {"more": True}
        is_short = size <= _LONGEST_VALUE
        part = found.setdefault("changes" if is_short else "digests", {})
        part[label] = value if is_short else _digest(value)
    return found


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def save_record(state: State, path: Path) -> None:
    """One line for each move, so that an error can point at it."""
    game, moments = game_of(state), each_moment(state)
    blueprint, moves = game._blueprint, []
    start = values = Observation(next(moments).position, None).values()
    for moment in moments:
        before, values = values, Observation(moment.position, None).values()
        assert moment.step.decision
        moves.append(_line(asdict(moment.step.decision) | _evidence(changed(before, values))))
    head = {
        "playspec": FORMAT,
        "game": game.name,
        "players": game.players,
        "seed": state._origin.seed,
        "parameters": dict(blueprint.parameters),
        "plugins": {p.name: p.version for p in blueprint.plugins if _RULE_HOOKS & set(p.hooks)},
        **({"series": series.as_data()} if (series := state._origin.series) else {}),
        "result": _result(state),
        "start": start,
    }

    def listed(lines: Iterable[str]) -> str:
        inner = ",".join(f"\n    {each}" for each in lines)
        return f"[{inner}\n  ]" if inner else "[]"

    entries = {key: _line(value) for key, value in head.items()}
    entries |= {"moves": listed(moves), "end": _line(changed(start, values))}
    for key, value in blueprint.sources.as_data().items():
        entries[key] = listed(map(_line, value)) if isinstance(value, list) else _line(value)
    with written_whole(path) as file:
        file.write(
            "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in entries.items()) + "\n}\n"
        )


class Record:
    """A record that has been read. Its plugins must be installed, or given here."""

    def __init__(self, path: Path, plugins: Plugins) -> None:
        self._file = RecordFile(path)
        data, available = self._file.data, copy(plugins)
        available.given = dict(plugins.given)
        self.warnings = []
        for name, version in data["plugins"].items():
            plugin = available.given[name] = available.named(
                name, self._file.where("plugins", name)
            )
            if plugin.version != version:
                now = f"version '{plugin.version}' of the plugin {name}"
                self.warnings.append(f"This is {now}, and the record was made with '{version}'.")
        sources = Sources.from_data(data, lambda name: f"{shown_path(path)}({name})")
        blueprint = Blueprint(sources, data["players"], data["parameters"], available)
        try:
            self.game = Game(blueprint)
        except UsageError as error:
            raise error_at(
                self._file.where(), f"This record does not fit its game. {error}"
            ) from None
        self.seed: int = data["seed"]
        self.series = (
            Series.from_data(data["series"], data["players"]) if "series" in data else None
        )
        if self.series and not self.series.is_sound:
            message = "These results do not fit the number of players."
            raise error_at(self._file.where("series"), message)

    def replay(self, *, observed: bool = True) -> Iterator[WatchedState]:
        """Gives the game at its start and after each move, once that has been verified."""
        origin = self.game._origin(self.seed, None, self.series)
        state = WatchedState(origin, self.game._observers * observed)
        data = self._file.data
        expected = self._verified(state, data["start"], {}, "At the start", "start")
        yield state
        for number, move in enumerate(data["moves"], 1):
            try:
                if move["seat"] is None:
                    state.timeout()
                else:
                    action = _action_of(state, move, expected)
                    state.apply(action, move["seat"], at=move["time"])
            except (IllegalMove, UsageError) as error:
                where = self._file.where("moves", number - 1)
                raise error_at(where, f"Move {number} cannot be made. {error}") from None
            when = f"After move {number}"
            expected = self._verified(state, expected, move, when, "moves", number - 1)
            yield state
        if "end" in data:
            self._verified(state, data["start"], {"changes": data["end"]}, "At the end", "end")
        if (result := _result(state)) != data["result"]:
            message = f"The record has this result, but its moves lead to {json.dumps(result)}."
            raise error_at(self._file.where("result"), message)

    def _verified(
        self,
        state: State,
        before: dict[str, Any],
        move: dict[str, Any],
        when: str,
        *path: str | int,
    ) -> dict[str, Any]:
        """The fields that the record knows of, as they now are."""
        actual, digests = Observation(state, None).values(), move.get("digests", {})
        expected = ({} if move.get("more") else before) | move.get("changes", {})
        for label in expected | digests:
            if label in digests:
                is_right, wanted = _digest(actual.get(label)) == digests[label], "another value"
            else:
                is_right, wanted = label in actual and actual[label] == expected[label], ""
            if not is_right:
                found = _line(actual[label]) if label in actual else "unknown"
                wanted = wanted or _line(expected[label])
                message = f"{when}, {label} is {found}, but the record has {wanted}."
                raise error_at(self._file.where(*path), message)
        return {label: actual[label] for label in before if label in actual}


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
