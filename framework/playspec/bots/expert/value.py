"""The learned value of a position, as a function of its terms.

It is linear in them, plus a linear part that is scaled by how much of the game is left, plus a
small network. Its outputs are how the viewer's lead and own points will still change, in units of
the scores' spread, and their outcome from 0 to 1.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from playspec.runtime.learning.workspace import HIDDEN, LONGEST_LEFT

Floats: TypeAlias = NDArray[np.float32]
Indexes: TypeAlias = NDArray[np.intp]
Inputs: TypeAlias = "sparse.csr_array[np.float32]"

OUTPUTS = 3
UNITS = HIDDEN - 3  # of the network, since machine code has three more sums to make

# The columns of the weights, which have a row for each term. One term is always 1.
LINEAR, TIMED = slice(0, OUTPUTS), slice(OUTPUTS, 2 * OUTPUTS)
CLOCK, FIRST_LAYER = 2 * OUTPUTS, slice(2 * OUTPUTS + 1, None)
WIDTH = 2 * OUTPUTS + 1 + UNITS


@dataclass(frozen=True)
class Value:
    weights: Floats
    heads: Floats  # a row for each unit

    @classmethod
    def blank(cls, terms: int) -> Value:
        """It expects no more points, so its first games are played for those at hand."""
        return cls(np.zeros((terms, WIDTH), np.float32), np.zeros((UNITS, OUTPUTS), np.float32))

    def time_left(self, inputs: Inputs) -> Floats:
        """As a share of a usual game."""
        left: Floats = (inputs @ self.weights[:, CLOCK].copy()).clip(0, LONGEST_LEFT)
        return left

    def without_network(self, inputs: Inputs) -> Floats:
        sums = inputs @ self.weights[:, :CLOCK].copy()
        outputs: Floats = sums[:, LINEAR] + self.time_left(inputs)[:, None] * sums[:, TIMED]
        return outputs

    def mixed(self, mix: Floats) -> tuple[Floats, Floats]:
        """For one mixture of the outputs, the weights and the head that machine code reads."""
        parts = [(self.weights[:, each] * mix).sum(axis=1) for each in (LINEAR, TIMED)]
        head = np.concatenate([np.zeros(3, np.float32), (self.heads * mix).sum(axis=1)])
        return np.column_stack([*parts, self.weights[:, CLOCK:]]), head
