"""The bot named `search`."""

from __future__ import annotations

from math import inf

from playspec.bots.choosing import DiceBySeat, choices_of, sample_for
from playspec.bots.options import duration, whole_number
from playspec.engine.search.lookahead import ImaginedFaults, looking_ahead
from playspec.engine.search.tree_search import Search
from playspec.engine.state import Seat

_USUAL_ITERATIONS, _UNLIMITED = 1000, 2**40


class SearchBot:
    """Information-set Monte Carlo tree search, until `iterations` or `seconds` are used up.

    `rollout` is the most random moves before a position is judged by the estimate or the scores.
    """

    def __init__(
        self,
        seed: int,
        iterations: int | None = None,
        seconds: float | None = None,
        rollout: int | None = None,
    ) -> None:
        self._dice, self.imagined = DiceBySeat(seed), ImaginedFaults()
        self._seconds = inf if seconds is None else duration("search", "seconds", seconds)
        self._iterations = _USUAL_ITERATIONS if seconds is None else _UNLIMITED
        if iterations is not None:
            self._iterations = whole_number("search", "iterations", iterations, 1)
        self._rollout = None if rollout is None else whole_number("search", "rollout", rollout, 0)

    def choose(self, seat: Seat) -> int:
        actions, dice = choices_of(seat), self._dice[seat.index]
        if len(actions) == 1:
            return actions[0]
        if (sample := sample_for(seat, dice, self.imagined)) is None:
            return actions[dice.below(len(actions))]
        with looking_ahead(sample, seat.index, is_long=True) as ahead:
            search = Search(ahead, dice.seed(), self._rollout)
            search.run(self._iterations, self._seconds)
            self.imagined.add(search.faults)
            return search.best(actions)
