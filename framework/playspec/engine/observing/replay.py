"""Plays a game again from its seed, to hear what happened in it."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.engine.execution.position import Position, calls_in
from playspec.engine.observing.events import Narrator, Step
from playspec.runtime import machine


def replayed(position: Position) -> Iterator[tuple[Position, Step]]:
    """The game at its start and after each call, with what that did. A sample has no past."""
    origin, again = position._origin, Position()
    if origin.seed is None:
        return
    narrator = Narrator(runner := origin.game._runner_for("checked"))
    for call in [None, *calls_in(position._history)]:
        with runner.heard_by(narrator.hear):
            narrator.begin()
            if call is None:
                again._begin(origin, runner)
            elif (action := call[0]) is None:
                again._run(again._data, machine.TIME_OUT)
            else:
                again._run(again._data, machine.APPLY, action, *call[1:])
        yield again, narrator.step
