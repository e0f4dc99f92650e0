"""The same deals played under one or more setups: the work that a thread or a worker is given."""

from __future__ import annotations

import time
from dataclasses import dataclass
from threading import Event

from playspec.lab.simulation.batches import play_batch
from playspec.lab.simulation.results_file import RowWriter
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums, plain_sums


@dataclass
class Harvest:
    """Sums for each setup, and for how each setup after the first differs from the first."""

    sums: list[Sums]
    differences: list[Sums]
    deals: int = 0
    seconds: float = 0
    rows: str = ""

    def add(self, other: Harvest) -> None:
        self.deals += other.deals
        pairs = zip(self.sums + self.differences, other.sums + other.differences, strict=True)
        for mine, theirs in pairs:
            mine.add(theirs)


@dataclass
class Experiment:
    setups: list[Setup]
    seed: int
    is_detailed: bool  # which needs numpy
    writer: RowWriter | None

    def nothing_yet(self) -> Harvest:
        return Harvest([Sums() for _ in self.setups], [Sums() for _ in self.setups[1:]])

    def play(self, numbers: range, stop: Event) -> Harvest:
        started = time.perf_counter()
        batches = [play_batch(setup, self.seed, numbers, stop) for setup in self.setups]
        if self.is_detailed:
            from playspec.lab.simulation.detailed_sums import Measured

            base, *others = map(Measured, batches)
            sums = [each.sums() for each in (base, *others)]
            differences = [each.less(base) for each in others]
        else:
            sums, differences = [plain_sums(batch) for batch in batches], []
        for each, batch in zip(sums, batches, strict=True):
            each.add_faults(batch)
            each.add_teams(batch)
        rows = self.writer.text(batches) if self.writer else ""
        return Harvest(sums, differences, len(numbers), time.perf_counter() - started, rows)
