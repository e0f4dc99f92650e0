"""A game's memory and its past, and the plain calls into its machine code."""

from __future__ import annotations

from typing import Any, NamedTuple, Self, TypeAlias

from playspec.engine.execution.builds import Builds
from playspec.engine.execution.runner import Runner
from playspec.engine.reflexes import Reflex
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


class Origin(NamedTuple):
    """How a state began. A sample has no seed that could replay it."""

    game: Builds
    seed: int | None
    reflexes: tuple[Reflex, ...] = ()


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

    def _redeal(self, player: int, seed: int) -> Self:
        """Becomes a sample, which has no past."""
        self._history, self._moment, self._origin = None, None, Origin(self._origin.game, None)
        self._run(self._data, machine.SAMPLE, player, seed)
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
