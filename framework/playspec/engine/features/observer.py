"""One game's observations. Its tables are made once, and each thread gets a bench."""

from __future__ import annotations

import threading
from functools import cached_property

from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.position import Position
from playspec.engine.features.bench import Bench, Floorplan
from playspec.engine.features.columns import Columns
from playspec.runtime.learning.requests import OBSERVE


class Observer:
    def __init__(self, catalog: Catalog) -> None:
        self.columns, self._local = Columns(catalog), threading.local()
        self._plan = Floorplan(self.columns)
        self._plan.reserve_entries()
        self.width = len(self.columns.columns)

    @cached_property
    def names(self) -> list[str]:
        return [*map(self.columns.name_of, self.columns.columns)]

    @property
    def bench(self) -> Bench:
        if not hasattr(self._local, "bench"):
            self._local.bench = Bench(self._plan)
        bench: Bench = self._local.bench
        return bench

    def write(self, position: Position, seat: int, address: int) -> None:
        """There must be room at the address for `width` floats of 32 bits."""
        self.bench.call(position._data, position._runner.local.buffer, OBSERVE, seat + 1, address)


def observer_of(catalog: Catalog) -> Observer:
    if Observer not in catalog.kept:
        catalog.kept[Observer] = Observer(catalog)
    observer: Observer = catalog.kept[Observer]
    return observer
