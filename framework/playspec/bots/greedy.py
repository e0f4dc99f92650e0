"""The bot named `greedy`."""

from __future__ import annotations

from playspec.bots.choosing import DiceBySeat, choices_of, sample_for
from playspec.bots.options import whole_number
from playspec.engine.search.lookahead import ImaginedFaults, looking_ahead
from playspec.engine.state import Seat
from playspec.errors import Fault, PluginError


class GreedyBot:
    """Looks one move ahead: for a win, and then for the longest lead. It breaks ties at random.

    Every move is tried in the same few `samples` of the secrets and the dice. One that
    faults in more of them is worse than any that faults in fewer.
    """

    def __init__(self, seed: int, samples: int = 4) -> None:
        self._dice, self.imagined = DiceBySeat(seed), ImaginedFaults()
        self._samples = whole_number("greedy", "samples", samples, 1)

    def choose(self, seat: Seat) -> int:
        actions, dice = choices_of(seat), self._dice[seat.index]
        if len(actions) == 1:
            return actions[0]
        if (sample := sample_for(seat, dice, self.imagined)) is None:
            return actions[dice.below(len(actions))]
        sound, outcomes, leads = ([0] * len(actions) for _ in range(3))
        with looking_ahead(sample, seat.index, is_long=False) as ahead:
            for _ in range(self._samples):
                seed = dice.seed()
                for index, action in enumerate(actions):
                    try:
                        outcome, lead = ahead.after(action, seed)
                    except (Fault, PluginError) as fault:
                        self.imagined.note(fault)
                        continue
                    sound[index] += 1
                    outcomes[index] += outcome
                    leads[index] += lead
        worths = list(zip(sound, outcomes, leads, strict=True))
        most = max(worths)
        best = [action for action, worth in zip(actions, worths, strict=True) if worth == most]
        return best[dice.below(len(best))]
