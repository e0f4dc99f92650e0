"""A game's memory and its past, and the plain calls into its machine code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Self, TypeAlias

from playspec.engine.execution.builds import Builds
from playspec.engine.execution.runner import Runner
from playspec.engine.reflexes import Reflex
from playspec.model.series import Series
from playspec.runtime import machine

# The calls that led to a state, newest first: the rest, then an action (None for a timeout),
# a player and a time. Clones share it.
History: TypeAlias = "tuple[History, int | None, int, int] | None"


def calls_in(history: History) -> list[tuple[int | None, int, int]]:
    """Oldest first."""
    calls = []
    while history:
        calls.append(history[1:])
        history = history[0]
    return calls[::-1]


def prompt_number(m: machine.Machine, player: int) -> int:
    """Tells this player's open question from all of their earlier ones."""
    return m.decisions[player] + m.timeouts


class Past(NamedTuple):
    """Calls whose chance no seed gave, newest first. The oldest is the start."""

    before: Past | None
    action: int | None
    player: int
    time: int
    outcomes: Sequence[int]  # entries of a journal


class Origin(NamedTuple):
    """How a state began, before its history: from a seed, by a past, or in no known way."""

    game: Builds
    seed: int | None
    reflexes: tuple[Reflex, ...] = ()
    past: Past | None = None
    resumed: bytes = b""  # for a sample, the state after its past, with dice of its own
    series: Series | None = None  # as it stood before this game


class Call(NamedTuple):
    """One step of all that has led to a state."""

    request: tuple[int, int, int, int]
    outcomes: Sequence[int] | None  # None if the game's dice decide
    resumed: bytes  # if any, the state to go on from
    link: object  # the part of the origin or history that it was read from

    def is_same(self, other: Call) -> bool:
        return self.link is other.link


def _request(action: int | None, player: int, time: int) -> tuple[int, int, int, int]:
    return (machine.TIME_OUT, 0, 0, 0) if action is None else (machine.APPLY, action, player, time)


def calls_of(position: Position) -> list[Call]:
    """From the start, or none at all if nothing says how the game began."""
    calls, origin, history = [], position._origin, position._history
    while history:
        calls.append(Call(_request(*history[1:]), None, b"", history))
        history = history[0]
    past, resumed = origin.past, origin.resumed
    while past:
        request = _request(*past[1:4]) if past.before else (machine.START, 0, 0, 0)
        calls.append(Call(request, past.outcomes, resumed, past))
        past, resumed = past.before, b""
    if origin.past is None and origin.seed is not None:
        calls.append(Call((machine.START, origin.seed, 0, 0), None, b"", origin))
    return calls[::-1] if origin.past or origin.seed is not None else []


class Position:
    """It hides and checks nothing. `State` adds the public members. Players count from 1."""

    __slots__ = ("_data", "_history", "_moment", "_origin", "_runner")
    _data: bytearray
    _history: History
    _moment: Any  # the latest `observing.moments.Moment` that has been worked out, or None
    _origin: Origin
    _runner: Runner

    def _begin(self, origin: Origin, runner: Runner) -> Self:
        """Plays a new game up to its first decision."""
        self._data, self._history, self._moment = runner.new_state(), None, None
        self._origin, self._runner = origin, runner
        runner.local.context.set_reflexes(origin.reflexes)
        self._run(self._data, machine.START, origin.seed or 0)
        return self

    def _take(self, other: Position) -> Self:
        """Becomes a copy of the other."""
        self._data, self._history, self._moment = other._data.copy(), other._history, other._moment
        self._origin, self._runner = other._origin, other._runner
        return self

    def _machine(self) -> machine.Machine:
        return self._runner.machine(self._data)

    def _run(self, data: bytearray, request: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        if self._runner.change(data, self._runner.local.buffer, request, a, b, c) == machine.FAULT:
            raise self._runner.fault(self._origin.seed)

    def _options(self, player: int, *, with_mistakes: bool) -> list[int]:
        """Of a player who is being asked."""
        runner = self._runner
        actions = runner.legal(self._data, runner.local.buffer, player, with_mistakes)
        if not isinstance(actions, list):
            raise runner.fault(self._origin.seed)
        return actions

    def _scores(self) -> list[int]:
        data, m = self._data, self._machine()
        if m.player:
            self._run(data := bytearray(data), machine.SCORE)
        return self._runner.machine(data).score[1 : m.seats + 1].tolist()

    def _evaluate(self, export: int, player: int) -> int | list[int]:
        """Works out a score line, a metric or a scenario's expression."""
        return self._runner.evaluate(self._data, export, player, self._origin.seed)
