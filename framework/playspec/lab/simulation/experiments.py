"""The same deals played under one or more setups: the work that a thread or a worker is given."""

from __future__ import annotations

import time
from dataclasses import dataclass
from threading import Event

from playspec.lab.simulation.batches import Batch, play_batch
from playspec.lab.simulation.results_file import RowWriter
from playspec.lab.simulation.scheduling import Yield
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums, plain_sums

FOLLOWED = 2000  # of a run's random games; following one takes far longer than playing it
_WORDS_A_BATCH = 2**18  # of rows, which bounds the memory


@dataclass(kw_only=True)
class Harvest(Yield):
    """Sums for each setup, and for how each setup after the first differs from the first."""

    sums: list[Sums]
    differences: list[Sums]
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
    writer: RowWriter | None = None
    follows: bool = False

    @property
    def largest_batch(self) -> int:
        return _WORDS_A_BATCH // sum(setup.width for setup in self.setups)

    def nothing_yet(self) -> Harvest:
        differences = [Sums() for _ in self.setups[1:] if self.is_detailed]
        return Harvest(sums=[Sums() for _ in self.setups], differences=differences)

    def seconds_for(self, deals: int, pace: Yield) -> float:
        followed = min(deals, FOLLOWED) if self.setups[0].is_native else deals
        return (deals * pace.playing_seconds + followed * pace.following_seconds) / pace.deals

    def play(self, numbers: range, stop: Event) -> Harvest:
        started, harvest = time.perf_counter(), Harvest(len(numbers), sums=[], differences=[])
        batches = [play_batch(setup, self.seed, numbers, stop) for setup in self.setups]
        harvest.playing_seconds = time.perf_counter() - started
        if self.is_detailed:
            self._measure(batches, harvest, stop)
        else:
            harvest.sums = [plain_sums(batch) for batch in batches]
        for each, batch in zip(harvest.sums, batches, strict=True):
            each.add_faults(batch)
            each.add_teams(batch)
        harvest.rows = self.writer.text(batches) if self.writer else ""
        harvest.seconds = time.perf_counter() - started
        return harvest

    def _measure(self, batches: list[Batch], harvest: Harvest, stop: Event) -> None:
        from playspec.lab.simulation.detailed_sums import Measured
        from playspec.lab.simulation.followed_sums import follow

        base, *others = measured = [*map(Measured, batches)]
        harvest.sums = [each.sums() for each in measured]
        harvest.differences = [each.less(base) for each in others]
        if self.follows:
            started, most = time.perf_counter(), FOLLOWED if batches[0].setup.is_native else None
            harvest.sums[0].followed = follow(batches[0], base, most, stop)
            harvest.following_seconds = time.perf_counter() - started
