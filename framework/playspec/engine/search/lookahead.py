"""Where a bot tries moves: samples of one position, apart from the game that is being played."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from playspec.engine.execution.runner import Context, Runner
from playspec.engine.features.planner import apart
from playspec.engine.sampling.samples import Worlds
from playspec.engine.state import Seat
from playspec.errors import Fault, PluginError
from playspec.runtime import machine


class Prospect(NamedTuple):
    outcome: int  # from 0 for a loss to `machine.BEST` for a win
    lead: int


@dataclass
class ImaginedFaults:
    """The faults that bots have met while looking ahead, and the message of the first.

    `guesses` counts the decisions for which they found no sample that fits.
    """

    count: int = 0
    first: str = ""
    guesses: int = 0

    def note(self, fault: Fault | PluginError) -> None:
        self.add(ImaginedFaults(1, str(fault)))

    def add(self, later: ImaginedFaults) -> None:
        self.count += later.count
        self.guesses += later.guesses
        self.first = self.first or later.first


class Lookahead:
    def __init__(self, worlds: list[bytes], seat: int, runner: Runner, context: Context) -> None:
        self.runner, self.context, self.player = runner, context, seat + 1
        self.description = runner.catalog.description
        self.state = bytearray().join([worlds[0], *worlds])  # the rest stay, to rewind to
        context.cells.worlds = len(worlds)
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


class Imagination:
    """What one bot supposes in each seat that it plays, and what has gone wrong with that."""

    def __init__(self) -> None:
        self.faults = ImaginedFaults()
        self._worlds: dict[int, Worlds] = {}

    @contextmanager
    def looking_ahead(
        self,
        seat: Seat,
        seed: int,
        *,
        effort: int,
        worlds: int,
        is_long: bool,
        is_learned: bool = False,
    ) -> Iterator[Lookahead]:
        """In up to so many worlds, found by replaying about `effort` moves.

        A long look is worth an optimised build, and a learned value needs its own.
        """
        real, own = seat._state, self._worlds.setdefault(seat.index, Worlds(seat.index))
        with uncounted(seat):
            found, are_guesses = own.of(real, seed, effort, worlds, is_long=is_long)
        self.faults.guesses += are_guesses
        game, runner = real._origin.game, real._runner
        if is_learned:
            with apart(game) as (runner, context):
                yield Lookahead(found, seat.index, runner, context)
            return
        if is_long and game._build != "python":
            can_share = "traced" in game._runners and "fast" not in game._runners
            runner = game._runner_for("traced" if can_share else "fast")
        with runner.unobserved() as context:
            yield Lookahead(found, seat.index, runner, context)


def uncounted(seat: Seat) -> AbstractContextManager[object]:
    """Whatever is tried out in this seat's samples meanwhile is neither counted nor heard."""
    return seat._state._runner.unobserved()


def has_guessed(seat: Seat) -> bool:
    """Whether one of the samples that it has given was only a guess."""
    return seat._has_guessed
