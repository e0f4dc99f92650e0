"""What the built-in bots share."""

from __future__ import annotations

from playspec.engine.dice import Dice
from playspec.engine.state import Seat
from playspec.errors import UsageError


class DiceBySeat(dict[int, Dice]):
    """Seats whose bots have one seed must not roll alike, or their secret picks would match."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def __missing__(self, seat: int) -> Dice:
        return self.setdefault(seat, Dice.of_bot(self._seed, seat))


def choices_of(seat: Seat) -> list[int]:
    if not isinstance(seat, Seat):
        raise UsageError(f"A bot chooses for a seat, such as state.seat(0), and not for {seat!r}.")
    if not (actions := seat.legal_actions()):
        raise UsageError(f"Seat {seat.index} has no move to choose.")
    return actions
