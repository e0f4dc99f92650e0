"""The bot named `search`."""

from __future__ import annotations

from math import ceil, inf

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.bots.options import duration, whole_number
from playspec.engine.search.lookahead import Imagination
from playspec.engine.search.tree_search import Search
from playspec.engine.state import Seat

_USUAL_ITERATIONS, _UNLIMITED = 1000, 2**40
_EFFORT = 2  # moves replayed to find worlds, for each iteration
_REUSE = 8  # iterations in each world, at the least
_PACE = 10_000  # iterations that a second is taken to allow, so as to size the search for worlds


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
        self._dice, self._imagination = DiceBySeat(seed), Imagination()
        self.imagined = self._imagination.faults
        self._seconds = inf if seconds is None else duration("search", "seconds", seconds)
        self._iterations = _USUAL_ITERATIONS if seconds is None else _UNLIMITED
        if iterations is not None:
            self._iterations = whole_number("search", "iterations", iterations, 1)
        self._rollout = None if rollout is None else whole_number("search", "rollout", rollout, 0)

    def choose(self, seat: Seat) -> int:
        actions, dice = choices_of(seat), self._dice[seat.index]
        if len(actions) == 1:
            return actions[0]
        iterations = ceil(min(self._iterations, self._seconds * _PACE))
        with self._imagination.looking_ahead(
            seat,
            dice.seed(),
            effort=_EFFORT * iterations,
            worlds=1 + iterations // _REUSE,
            is_long=True,
        ) as ahead:
            search = Search(ahead, dice.seed(), self._rollout)
            search.run(self._iterations, self._seconds)
            self.imagined.add(search.faults)
            return search.best(actions)
