"""The bot named `random`."""

from __future__ import annotations

from playspec.engine.dice import Dice
from playspec.engine.seat import Seat
from playspec.errors import UsageError


class RandomBot:
    """Picks uniformly. Given a game's own seed, it makes the moves that a playout would."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dice: dict[int, Dice] = {}

    def choose(self, seat: Seat) -> int:
        actions = seat.legal_actions()
        if not actions:
            raise UsageError(f"Seat {seat.index} has no move to choose.")
        if seat.index not in self._dice:
            self._dice[seat.index] = Dice.of_bot(self._seed, seat.index)
        return actions[self._dice[seat.index].below(len(actions))]
