"""Fits the value's network, by Adam, to what the linear parts leave unexplained."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from playspec.bots.expert.experience import Experience
from playspec.bots.expert.terms import Terms
from playspec.bots.expert.value import FIRST_LAYER, OUTPUTS, UNITS, Floats, Inputs, Value

_BATCH, _RATE, _DECAY = 256, 0.003, 1
_MOMENTUM, _MEMORY = 0.9, 0.995
_DAMPING = 2  # times the usual gradient, so that a term that is seldom seen moves slowly
_LEAST_SPREAD = 0.3
_FEW_ROWS = 2000  # to measure the inputs by


class Network:
    """It is trusted only as far as it has explained the steps of games that it had not seen."""

    def __init__(self, terms: Terms, start: Value, dice: np.random.Generator) -> None:
        self._terms, self._dice, self._steps = terms, dice, 0
        self._first = start.weights[:, FIRST_LAYER].copy()
        fresh = dice.normal(0, 0.1, (UNITS, OUTPUTS)).astype(np.float32)
        self._heads = start.heads.copy() if start.heads.any() else fresh
        self._momenta = [np.zeros_like(each) for each in (self._first, self._heads)]
        self._squares = [np.zeros(len(each), np.float32) for each in self._momenta]
        self._evidence = np.zeros((2, OUTPUTS))

    def predict(self, inputs: Inputs) -> Floats:
        outputs: Floats = (inputs @ self._first).clip(0) @ self._heads
        return outputs

    def judge(self, value: Value, games: Experience, spread: float) -> None:
        """Regresses the steps of the linear parts' errors on those of its own predictions."""
        rows = np.flatnonzero((games.to_go > 0) & ~games.is_cut_short)
        errors = games.errors(value.without_network(games.inputs), spread)[rows]
        predicted = self.predict(games.inputs)
        steps = predicted[rows] - predicted[rows + 1]
        self._evidence = 0.6 * self._evidence + [
            (errors * steps).sum(axis=0),
            (steps**2).sum(axis=0),
        ]

    def fit(self, value: Value, games: Experience, spread: float, steps: int, pace: float) -> int:
        """Gives the work done."""
        errors = games.errors(value.without_network(games.inputs), spread)
        rows = np.flatnonzero((games.to_go > 0) & ~games.is_cut_short)
        if not len(rows):
            return 0
        mean, scale = self._measure(games.inputs[self._dice.choice(rows, _FEW_ROWS)])
        if not self._first.any():
            self._first += (
                self._dice.normal(0, 0.02, self._first.shape) * scale * (mean != 0)[:, None]
            )
        else:
            self._first[self._terms.bias] += mean @ self._first
        for step in range(steps):
            if step % max(len(rows) // _BATCH, 1) == 0:
                own = (games.inputs @ self._first - mean @ self._first).clip(0) @ self._heads
                own[games.to_go == 0] = 0
                moved = np.vstack([own[1:], own[:1]]) - own
                targets = own + games.traced((errors + moved) * (games.to_go > 0)[:, None])
            chosen = self._dice.choice(rows, _BATCH)
            gradients = self._gradients(games.inputs[chosen], targets[chosen], mean)
            self._step(gradients, scale, _RATE * pace * (1.1 - step / steps))
        self._first[self._terms.bias] -= mean @ self._first
        return steps * self.step_work(games)

    def step_work(self, games: Experience) -> int:
        each = games.inputs.nnz // len(games.to_go)
        return UNITS * (2 * _BATCH * each + 10 * len(self._first)) + 10**6

    def added_to(self, value: Value) -> Value:
        trust = (self._evidence[0] / self._evidence[1].clip(1e-9)).clip(0, 1)
        weights = value.weights.copy()
        weights[:, FIRST_LAYER] = self._first
        return replace(value, weights=weights, heads=(self._heads * trust).astype(np.float32))

    def _measure(self, some: Inputs) -> tuple[Floats, Floats]:
        """The mean by which each term is centred, and the size of its steps."""
        amounts, terms = some.data.astype(float), len(self._first)
        present, total, squares = (np.bincount(some.indices, amounts**n, terms) for n in range(3))
        mean, usual = total / _FEW_ROWS, np.sqrt(squares / present.clip(1)).clip(1)
        spread = np.sqrt((squares / _FEW_ROWS - mean**2).clip(0))
        scale = self._terms.priors / np.maximum(spread, _LEAST_SPREAD * np.sqrt(usual))
        mean[self._terms.bias] = 0
        return mean.astype(np.float32), scale.astype(np.float32)[:, None]

    def _gradients(self, inputs: Inputs, targets: Floats, mean: Floats) -> list[Floats]:
        units = (inputs @ self._first - mean @ self._first).clip(0)
        errors = units @ self._heads - targets
        back = errors @ self._heads.T * (units > 0)
        return [inputs.T @ back - np.outer(mean, back.sum(axis=0)), units.T @ errors]

    def _step(self, gradients: list[Floats], scale: Floats, rate: float) -> None:
        """With one second moment for each row."""
        self._steps += 1
        gradients[0] *= scale
        parts = self._first, self._heads
        for part, gradient, momentum, square in zip(
            parts, gradients, self._momenta, self._squares, strict=True
        ):
            square *= _MEMORY
            square += (1 - _MEMORY) / part.shape[1] * np.einsum("th,th->t", gradient, gradient)
            momentum *= _MOMENTUM
            momentum += gradient
            sizes = np.sqrt(square / (1 - _MEMORY**self._steps))
            usual = sizes.sum() / max(np.count_nonzero(sizes), 1)
            pace = (rate * (1 - _MOMENTUM) / (sizes + _DAMPING * usual + 1e-12)).astype(np.float32)
            part -= momentum * (pace[:, None] * scale if part is self._first else pace[:, None])
        if self._steps % 8 == 0:
            self._first *= 1 - 8 * rate * _DECAY
