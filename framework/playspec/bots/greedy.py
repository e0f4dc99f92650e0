"""The bot named `greedy`."""

from __future__ import annotations

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.bots.options import whole_number
from playspec.engine.search.lookahead import looking_ahead
from playspec.engine.state import Seat


class GreedyBot:
    """Looks one move ahead: for a win, and then for the longest lead. It breaks ties at random.

    Every move is tried in the same few `samples` of the secrets and the dice.
    """

    def __init__(self, seed: int, samples: int = 4) -> None:
        self._dice = DiceBySeat(seed)
        self._samples = whole_number("greedy", "samples", samples, 1)

    def choose(self, seat: Seat) -> int:
        actions, dice = choices_of(seat), self._dice[seat.index]
        if len(actions) == 1:
            return actions[0]
        outcomes, leads = [0] * len(actions), [0] * len(actions)
        with looking_ahead(seat.sample(dice.seed()), seat.index, is_long=False) as ahead:
            for _ in range(self._samples):
                seed = dice.seed()
                for index, action in enumerate(actions):
                    outcome, lead = ahead.after(action, seed)
                    outcomes[index] += outcome
                    leads[index] += lead
        worths = list(zip(outcomes, leads, strict=True))
        most = max(worths)
        best = [action for action, worth in zip(actions, worths, strict=True) if worth == most]
        return best[dice.below(len(best))]
