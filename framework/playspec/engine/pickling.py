"""A state as flat data, since pickle cannot nest as deep as a game is long."""

from __future__ import annotations

from typing import Any, NamedTuple

from playspec.engine.execution.builds import Builds
from playspec.engine.execution.position import History, Origin, Past, Position, calls_in
from playspec.engine.observing.moments import first_moment_of
from playspec.engine.reflexes import Reflex


class Flat(NamedTuple):
    data: bytes
    calls: list[tuple[int | None, int, int]]
    seed: int | None
    reflexes: tuple[Reflex, ...]
    past: list[tuple[Any, ...]]  # newest first
    resumed: bytes
    first: bytes  # the state that the calls began from, if nothing else says how it came about


def flattened(position: Position) -> Flat:
    origin, past, first = position._origin, [], b""
    link = origin.past
    while link:
        past.append((*link[1:4], list(link.outcomes)))
        link = link.before
    if origin.seed is None and not origin.past and position._moment:
        first = bytes(position._moment.lineage()[0].position._data)
    calls = calls_in(position._history)
    return Flat(
        bytes(position._data), calls, origin.seed, origin.reflexes, past, origin.resumed, first
    )


def restored(game: Builds, flat: Flat) -> Any:
    past, runner = None, game._runner_for(game._build)
    for call in reversed(flat.past):
        past = Past(past, *call)
    state = runner.state_class()
    state._origin, state._runner = (
        Origin(game, flat.seed, flat.reflexes, past, flat.resumed),
        runner,
    )
    state._data, state._history, state._moment = bytearray(flat.first), None, None
    state._moment = first_moment_of(state) if flat.first else None
    history: History = None
    for call in flat.calls:
        history = (history, *call)
    state._data, state._history = bytearray(flat.data), history
    return state
