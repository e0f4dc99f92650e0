"""Hands the leaves of a search to a function of the caller's, in batches."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from playspec.engine.execution.catalog import Catalog
from playspec.engine.features.bench import address_of
from playspec.engine.features.observer import observer_of
from playspec.errors import UsageError

Evaluator: TypeAlias = Callable[[Any, Any], Any]


class Evaluation:
    def __init__(self, evaluator: Evaluator, batch: int) -> None:
        self._evaluator, self._batch = evaluator, batch

    def prepare(self, catalog: Catalog) -> tuple[int, int, int]:
        """Gives the size of a batch, the address of its observations, and the bytes of each."""
        import numpy as np

        self._seats = catalog.model.seats
        self._rows = np.zeros((self._batch, observer_of(catalog).width), np.float32)
        return self._batch, address_of(self._rows), self._rows.strides[0]

    def values(self, seats: list[int]) -> list[list[float]]:
        """For each leaf, whose observation is that seat's, a value for every seat."""
        import numpy as np

        given = self._evaluator(self._rows[: len(seats)].copy(), np.array(seats))
        values = np.ones((0, 0))
        with suppress(TypeError, ValueError, RuntimeError):
            values = np.asarray(given, float)
        if values.shape != (len(seats), self._seats) or not (abs(values) <= 1).all():
            raise UsageError(
                f"An evaluator gives an array of shape {len(seats), self._seats}, with a value "
                f"from -1 to 1 for each position and seat. This one gave {given!r:.200}."
            )
        rows: list[list[float]] = values.tolist()
        return rows
