"""The columns of a game's chief board, arranged as a stack of pictures."""

from __future__ import annotations

from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from playspec.engine.game import Game
from playspec.engine.numbers import squares_of
from playspec.errors import UsageError

Numbers: TypeAlias = NDArray[np.float32]


class Planes:
    def __init__(self, game: Game) -> None:
        squares = [*squares_of(game)]
        if not squares:
            raise UsageError(f"{game.name} has no board of squares or hexes that holds anything.")
        ((board, _),) = Counter(each.board for each in squares).most_common(1)
        _, names, *places, columns = zip(*(s for s in squares if s.board == board), strict=True)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
        self.names, self.shape = [*numbers], (len(numbers), *(max(each) + 1 for each in places))
        self._columns, self._is_space = np.zeros(self.shape, np.intp), np.zeros(self.shape, bool)
        at = [numbers[name] for name in names], *places
        self._columns[at], self._is_space[at] = columns, True

    def of(self, observations: Numbers) -> Numbers:
        """Of one observation, or of each of several."""
        planes: Numbers = observations.take(self._columns, axis=-1) * self._is_space
        return planes
