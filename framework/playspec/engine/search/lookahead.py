"""Where a bot tries moves: samples of one position, apart from the game that is being played."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from playspec.engine.execution.runner import Context, Runner
from playspec.engine.state import Seat, State
from playspec.errors import Fault, PluginError
from playspec.runtime import machine


class Prospect(NamedTuple):
    outcome: int  # from 0 for a loss to `machine.BEST` for a win
    lead: int


@dataclass
class ImaginedFaults:
    """The faults that bots have met while looking ahead, and the message of the first."""

    count: int = 0
    first: str = ""

    def note(self, fault: Fault | PluginError) -> None:
        self.add(ImaginedFaults(1, str(fault)))

    def add(self, later: ImaginedFaults) -> None:
        self.count += later.count
        self.first = self.first or later.first


class Lookahead:
    def __init__(self, sample: State, seat: int, runner: Runner, context: Context) -> None:
        self.runner, self.context, self.player = runner, context, seat + 1
        self.description = runner.catalog.description
        self.state = sample._data * 2  # the second copy stays as it is, to rewind to
        exports = enumerate(self.description.exports)
        self.estimate = next((number for number, each in exports if each.role == "estimate"), -1)

    def ask(self, request: int, a: int, b: int, c: int) -> int:
        return self.runner.play(self.state, self.context.buffer, request, a, b, c)

    def after(self, action: int, seed: int) -> Prospect:
        """How the seat stands after this move, in the sample dealt from `seed`."""
        size = self.description.state_words
        if (
            self.ask(machine.REWIND, self.player, seed, size) == machine.FAULT
            or self.ask(machine.TRY_MOVE, action, self.player, 0) == machine.FAULT
            or self.ask(machine.JUDGE, self.estimate, 0, 0) == machine.FAULT
        ):
            raise self.fault()
        m = self.context.cells
        outcome = m.outcome[self.player]
        if outcome == machine.UNDECIDED:  # as good as a draw, and better than losing alone
            outcome = machine.BEST // max(self.runner.catalog.model.seats, 2)
        return Prospect(outcome, m.lead[self.player])

    def fault(self) -> Fault:
        return self.runner.fault(None)

    @property
    def was_endless(self) -> bool:
        """Whether the last fault was an endless loop or game, which is slow to find each time."""
        m = self.context.cells
        return m.fuel <= 0 or m.total_moves >= machine.MOST_MOVES


@contextmanager
def looking_ahead(sample: State, seat: int, *, is_long: bool) -> Iterator[Lookahead]:
    """A long look is worth the optimised build."""
    game, runner = sample._origin.game, sample._runner
    if is_long and game._build != "python":
        runner = game._runner_for("fast")
    with unobserved(runner) as context:
        yield Lookahead(sample, seat, runner, context)


def uncounted(seat: Seat) -> AbstractContextManager[object]:
    """Whatever is tried out in this seat's samples meanwhile is neither counted nor heard."""
    return unobserved(seat._state._runner)


@contextmanager
def unobserved(runner: Runner) -> Iterator[Context]:
    """Whatever this thread plays meanwhile is neither counted nor heard."""
    own = runner.local.context
    try:
        yield own.step_aside()
    finally:
        runner.local.use(own)
