"""The bot named `greedy`."""

from __future__ import annotations

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.bots.options import whole_number
from playspec.engine.search.lookahead import Imagination
from playspec.engine.state import Seat
from playspec.errors import Fault, PluginError

_EFFORT = 40  # moves replayed to find worlds, for each sample


class GreedyBot:
    """Looks one move ahead: for a win, and then for the longest lead. It breaks ties at random.

    Every move is tried in the same few `samples` of the secrets and the dice. One that
    faults in more of them is worse than any that faults in fewer.
    """

    def __init__(self, seed: int, samples: int = 4) -> None:
        self._dice, self._imagination = DiceBySeat(seed), Imagination()
        self.imagined = self._imagination.faults
        self._samples = whole_number("greedy", "samples", samples, 1)

    def choose(self, seat: Seat) -> int:
        actions, dice = choices_of(seat), self._dice[seat.index]
        if len(actions) == 1:
            return actions[0]
        sound, outcomes, leads = ([0] * len(actions) for _ in range(3))
        with self._imagination.looking_ahead(
            seat,
            dice.seed(),
            effort=_EFFORT * self._samples,
            worlds=4 * self._samples,
            is_long=False,
        ) as ahead:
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
