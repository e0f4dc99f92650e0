"""The bot named `search`."""

from __future__ import annotations

import time
from math import ceil, inf

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.bots.options import duration, one_of, whole_number
from playspec.engine.dice import Dice
from playspec.engine.game import game_at, kept_with
from playspec.engine.search.evaluation import Evaluation, Evaluator
from playspec.engine.search.lookahead import Imagination
from playspec.engine.search.tree_search import Manner, Search
from playspec.engine.state import Seat
from playspec.errors import UsageError
from playspec.extras import require_extra
from playspec.runtime import tree

UNLIMITED = 2**40

_AIMS = {"both": tree.FOR_BOTH, "win": tree.FOR_WINNING, "score": tree.FOR_POINTS}
_USUAL_ITERATIONS = 1000
_EFFORT = 2  # moves replayed to find worlds, for each iteration
_REUSE = 8  # iterations in each world, at the least
_FOR_WORLDS = 0.4  # of the time, at the most
_FIRST_PACE = 10_000  # iterations a second, until that has been measured for the game


class Searcher:
    """One bot's worlds and trees, which last from one decision to the next."""

    def __init__(self, imagination: Imagination) -> None:
        self._imagination = imagination
        self._trees: dict[int, Search] = {}

    def best(self, seat: Seat, dice: Dice, iterations: int, seconds: float, manner: Manner) -> int:
        """With too few worlds for its iterations, it would learn their secrets by heart."""
        kept = kept_with(game_at(seat)).setdefault(Searcher, {})
        pace = kept.get(manner.guide is None, _FIRST_PACE)
        began, expected = time.perf_counter(), ceil(min(iterations, seconds * pace))
        with self._imagination.looking_ahead(
            seat,
            dice.seed(),
            effort=_EFFORT * expected,
            worlds=1 + expected // _REUSE,
            is_long=True,
            is_learned=manner.guide is not None,
        ) as ahead:
            search, seed = self._trees.pop(seat.index, None), dice.seed()
            if not (search and search.resume(ahead, seed, manner)):
                search = Search(ahead, seed, manner)
            dealing = time.perf_counter() - began
            search.run(iterations, max(seconds - dealing, seconds / 2))
            searched = search.tree.simulations / (time.perf_counter() - began + 1e-6)
            affordable = _FOR_WORLDS * expected / (dealing + 1e-6)
            kept[manner.guide is None] = (pace + min(searched, affordable, 3 * pace)) / 2 + 1
            self._imagination.faults.add(search.faults)
            self._trees[seat.index] = search
            return search.best(seat.legal_actions())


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
        aim: str = "both",
        batch: int = 32,
    ) -> None:
        self._dice, imagination = DiceBySeat(seed), Imagination()
        self._searcher, self.imagined = Searcher(imagination), imagination.faults
        self._seconds = inf if seconds is None else duration("search", "seconds", seconds)
        self._iterations = _USUAL_ITERATIONS if seconds is None else UNLIMITED
        if iterations is not None:
            self._iterations = whole_number("search", "iterations", iterations, 1)
        rollout = None if rollout is None else whole_number("search", "rollout", rollout, 0)
        self._manner = Manner(rollout, _AIMS[one_of("search", "aim", aim, _AIMS)])
        self._batch = whole_number("search", "batch", batch, 1, tree.LARGEST_BATCH)

    def use(self, evaluator: Evaluator) -> None:
        """In place of rollouts. Its values are for winning, and so are those of a game's end."""
        require_extra("learning", "An evaluator", "numpy")
        if not callable(evaluator) or self._manner != Manner():
            raise UsageError("An evaluator is a function, and takes the place of rollout and aim.")
        self._manner = Manner(0, tree.FOR_WINNING, Evaluation(evaluator, self._batch))

    def choose(self, seat: Seat) -> int:
        if len(actions := choices_of(seat)) == 1:
            return actions[0]
        dice = self._dice[seat.index]
        return self._searcher.best(seat, dice, self._iterations, self._seconds, self._manner)
