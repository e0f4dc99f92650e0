"""Fits the value's linear parts by least-squares temporal difference learning, LSTD(lambda).

A plan is chosen among hundreds by small differences, so it finds whatever noise the value has.
Gradient descent leaves too much of that after a few thousand games, and an exact fit does not.
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from playspec.bots.expert.experience import Experience
from playspec.bots.expert.terms import GENERAL, Terms
from playspec.bots.expert.value import CLOCK, LINEAR, OUTPUTS, TIMED, Floats, Indexes, Value

_MOST_TERMS, _MOST_TIMED = 1400, 400
_FEWEST_CHANGES = 3
_RIDGE = 200
_TRUST = 4  # times the ridge, towards weights that were learned before
_MEMORY = 0.85  # of earlier rounds, whose play was worse
_BLOCK = 2000  # rows


class LeastSquares:
    def __init__(self, terms: Terms, start: Value) -> None:
        self._terms, self._start = terms, start.weights[:, : CLOCK + 1].copy()
        self._ridge = _RIDGE * (_TRUST if self._start.any() else 1)
        self._plain, self._timed = np.array([terms.bias]), np.zeros(0, np.intp)
        self._changes, self._sizes = np.zeros((2, len(terms.names)))
        self._rounds = 0
        self._matrix = np.zeros((0, 0), np.float32)
        self._rewards = np.zeros((0, OUTPUTS + 1), np.float32)

    def fit(
        self, value: Value, games: Experience, spread: float, length: float
    ) -> tuple[Value, int]:
        """Adds these games to the earlier ones, and gives the work too. `length` is in rows."""
        work, self._rounds = 0, self._rounds + 1
        if not value.weights[:, CLOCK].any():  # the timed terms need a clock
            self._choose_terms(games, most_timed=0)
            work += self._add(value, games, length)
            value = self._solved(value, spread)
            self._matrix[:], self._rewards[:] = 0, 0
        self._choose_terms(games, _MOST_TIMED)
        self._matrix *= _MEMORY
        self._rewards *= _MEMORY
        work += self._add(value, games, length)
        return self._solved(value, spread), work + len(self._matrix) ** 3 // 20

    def _choose_terms(self, games: Experience, most_timed: int) -> None:
        """Those that change most often, a player's own first. Some room is left for later ones."""
        rows = np.flatnonzero(games.to_go > 1)[: _BLOCK * 4]
        steps = games.inputs[rows + 1] - games.inputs[rows]
        steps.eliminate_zeros()
        self._changes += np.bincount(steps.indices, minlength=len(self._changes))
        self._sizes += np.bincount(steps.indices, abs(steps.data), len(self._changes))
        merit = np.log1p(self._changes) * self._terms.priors * (1 + self._terms.are_owned)
        merit += 100 * self._start.any(axis=1)
        order = np.argsort(-merit, kind="stable")
        order = order[(self._changes[order] >= _FEWEST_CHANGES) | (merit[order] >= 100)]
        share = min(0.7 + 0.05 * self._rounds, 1)
        plain = _extended(self._plain, order, int(share * _MOST_TERMS))
        general = order[self._terms.priors[order] == GENERAL]
        timed = _extended(self._timed, np.append(self._plain[:1], general), int(share * most_timed))
        old = np.r_[: len(self._plain), len(plain) : len(plain) + len(self._timed)]
        size = len(plain) + len(timed)
        matrix, rewards = (
            np.zeros((size, size), np.float32),
            np.zeros((size, OUTPUTS + 1), np.float32),
        )
        if len(self._matrix):
            matrix[np.ix_(old, old)], rewards[old] = self._matrix, self._rewards
        self._plain, self._timed, self._matrix, self._rewards = plain, timed, matrix, rewards

    def _add(self, value: Value, games: Experience, length: float) -> int:
        for block in games.blocks(_BLOCK):
            plain, timed = (block.inputs[:, each].toarray() for each in (self._plain, self._timed))
            terms = np.hstack([plain, timed * value.time_left(block.inputs)[:, None]])
            gains = np.column_stack([block.gains(), (block.to_go > 0) / np.float32(length)])
            steps = np.hstack([terms, gains])
            steps[:-1, : -OUTPUTS - 1] -= terms[1:]
            steps[block.to_go == 0] = 0
            terms[block.is_cut_short] = 0
            products = terms.T @ block.traced(steps)
            self._matrix += products[:, : -OUTPUTS - 1]
            self._rewards += products[:, -OUTPUTS - 1 :]
        return len(games.to_go) * (len(self._matrix) ** 2 // 14 + 40 * len(self._matrix))

    def _solved(self, value: Value, spread: float) -> Value:
        """A term that changes by much gets small weights, and so does a narrow one."""
        chosen, plain = np.append(self._plain, self._timed), len(self._plain)
        sizes = (self._sizes / self._changes.clip(1))[chosen].clip(1)
        ridge = self._ridge * sizes / self._terms.priors[chosen] ** 2
        ridge[chosen == self._terms.bias] = 1
        usual = np.zeros((len(chosen), OUTPUTS + 1))
        usual[:plain, :OUTPUTS], usual[:plain, OUTPUTS] = (
            self._start[self._plain, LINEAR],
            self._start[self._plain, CLOCK],
        )
        usual[plain:, :OUTPUTS] = self._start[self._timed, TIMED]
        matrix = self._matrix + np.diag(ridge)
        rewards = self._rewards / [spread, spread, 1, 1] + ridge[:, None] * usual
        found = _solve(matrix, rewards[:, :OUTPUTS])
        weights = value.weights.copy()
        weights[self._plain, LINEAR], weights[self._timed, TIMED] = found[:plain], found[plain:]
        if self._rounds <= 3 or self._rounds % 4 == 0:
            weights[self._plain, CLOCK] = _solve(matrix[:plain, :plain], rewards[:plain, OUTPUTS])
        return Value(weights, value.heads)


def _solve(matrix: Floats, right: Floats) -> Floats:
    factors = linalg.lu_factor(matrix, check_finite=False)
    found: Floats = np.nan_to_num(linalg.lu_solve(factors, right, check_finite=False)).clip(
        -1e4, 1e4
    )
    return found


def _extended(chosen: Indexes, wanted: Indexes, most: int) -> Indexes:
    fresh = wanted[~np.isin(wanted, chosen)]
    fresh = fresh[np.sort(np.unique(fresh, return_index=True)[1])]
    return np.append(chosen, fresh[: max(most - len(chosen), 0)])
