"""The bot named `random`."""

from __future__ import annotations

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.engine.state import Seat


class RandomBot:
    """Picks uniformly. Given a game's own seed, it makes the moves that a playout would."""

    def __init__(self, seed: int) -> None:
        self._dice = DiceBySeat(seed)

    def choose(self, seat: Seat) -> int:
        actions = choices_of(seat)
        return actions[self._dice[seat.index].below(len(actions))]
