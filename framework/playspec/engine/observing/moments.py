"""A game's past, heard by playing each call again on the checked build, once and only if asked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playspec.engine.execution.position import History, Position, calls_of
from playspec.engine.observing.events import Narrator, Step
from playspec.runtime import machine


class Memory(NamedTuple):
    """The real position that a guess was dealt from, and the one seat that remembers it."""

    seat: int
    position: Position


@dataclass(eq=False, slots=True)
class Moment:
    """The game at its start or after one call, with what that did. States share their moments."""

    before: Moment | None
    position: Position  # never changed
    step: Step
    memory: Memory | None = None  # at the start of a guess
    recollections: dict[int, Any] = field(default_factory=dict)  # by seat: see `information`

    def lineage(self) -> list[Moment]:
        """From the start to this one."""
        found = [self]
        while before := found[-1].before:
            found.append(before)
        return found[::-1]


def frozen(position: Position) -> Position:
    """A copy for a moment to keep. Without a moment of its own, it is in no cycle."""
    copy = Position()._take(position)
    copy._moment = None
    return copy


def paused(position: Position, state: bytes | memoryview) -> Position:
    """A copy with a state from the middle of a call: nobody is asked, and the game is not over."""
    copy = frozen(position)
    copy._data = bytearray(state)
    header = copy._machine()
    header.player, header.actors = 1, 0
    return copy


def first_moment_of(sample: Position, memory: Memory | None = None) -> Moment:
    return Moment(None, frozen(sample), Step(), memory)


def latest_moment(position: Position) -> Moment:
    """Plays only the calls that were made since the position, or one it came from, was asked."""
    moment: Moment = position._moment or _start_of(position)
    calls, history = [], position._history
    while history is not None and history is not moment.position._history:
        calls.append(history)
        history = history[0]
    if history is not moment.position._history:  # it was put back to another past
        moment = [each for each in moment.lineage() if not each.position._history][-1]
    for call in reversed(calls):
        moment = Moment(moment, *_played(moment.position, call))
    position._moment = moment
    return moment


def each_moment(position: Position) -> Iterator[Moment]:
    """From the start. It keeps none, so a long game takes no more memory than a short one."""
    if position._moment or position._origin.past or position._origin.seed is None:
        yield from latest_moment(position).lineage()
        return
    calls, history = [], position._history
    while history is not None:
        calls.append(history)
        history = history[0]
    yield (moment := _start_of(position))
    for call in reversed(calls):
        yield (moment := Moment(None, *_played(moment.position, call)))


def _played(before: Position, call: History) -> tuple[Position, Step]:
    assert call
    runner = before._origin.game._runner_for("checked")
    again, narrator = frozen(before), Narrator(runner)
    again._runner, again._history, (_, action, player, time) = runner, call, call
    with runner.heard_by(narrator.hear):
        if action is None:
            again._run(again._data, machine.TIME_OUT)
        else:
            again._run(again._data, machine.APPLY, action, player, time)
    narrator.end(again._machine())
    return again, narrator.step


def _start_of(position: Position) -> Moment:
    origin = position._origin
    if origin.past:
        return _end_of_past(position)
    if origin.seed is None:  # nothing says how it began, so its past begins now
        return first_moment_of(position)
    narrator = Narrator(runner := origin.game._runner_for("checked"))
    with runner.heard_by(narrator.hear):
        start = Position()._begin(origin, runner)
    narrator.end(start._machine())
    return Moment(None, start, narrator.step)


def _end_of_past(position: Position) -> Moment:
    runner, moment = position._origin.game._runner_for("checked"), None
    again = frozen(position)
    again._data, again._history, again._runner = runner.new_state(), None, runner
    runner.local.context.set_reflexes(again._origin.reflexes)
    for call in calls_of(again):
        narrator = Narrator(runner)
        with runner.deciding(call.outcomes or (), narrator.hear, hears_all=True):
            again._run(again._data, *call.request)
        narrator.end(again._machine())
        again._data[:] = call.resumed or again._data
        moment = Moment(moment, frozen(again), narrator.step)
    assert moment
    return moment
