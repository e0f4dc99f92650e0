"""Plays a run's deals until there are enough: by their number, their precision or the clock."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import IO, NamedTuple, TypeVar

from playspec.errors import PlayspecError
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.scheduling import (
    Crew,
    CrewLost,
    Stop,
    Work,
    Yield,
    harvests,
)

Y = TypeVar("Y", bound=Yield)

_FIRST_ROUND = 50  # deals
_MARGIN, _MOST_GROWTH = 1.03, 4  # of the deals that a precision seems to need
_SECONDS_TO_TELL, _DEALS_TO_TELL = 0.5, 500  # the pace of a run
_SLOW = 30  # seconds


class Pacing(NamedTuple):
    games: int  # at most
    reach: float  # the half-width that is wanted for a share of wins, or 0
    seconds: float

    @property
    def first_goal(self) -> int:
        return min(self.games, _FIRST_ROUND) if self.reach else self.games

    def needed(self, deals: int, reach: float) -> int:
        """In all, if so many have given an interval of that half-width."""
        if reach <= self.reach:
            return deals
        return min(math.ceil(_MARGIN * deals * (reach / self.reach) ** 2), self.games)

    def next_goal(self, deals: int, reach: float) -> int:
        """It depends on the results alone, so a run stops at the same game for any jobs."""
        return min(self.needed(deals, reach), _MOST_GROWTH * deals) if self.reach else deals


class Session:
    def __init__(
        self, seed: int, pacing: Pacing, crew: Crew, stop: Stop, file: IO[str] | None
    ) -> None:
        self.seed, self.pacing, self._crew, self.stop, self._file = seed, pacing, crew, stop, file
        self.progress: Callable[[int], object] | None = None
        self.forecast: Callable[[int, float], object] | None = None
        self.expected = pacing.needed(1, 0.98) if pacing.reach else pacing.games  # at even odds
        self.deals, self._is_cut_short, self._has_told = 0, False, False
        self.loss: CrewLost | None = None
        self._unwritten: OSError | None = None
        self._pace, self._spent = Yield(), 0.0

    @property
    def is_stopped(self) -> bool:
        return bool(self.stop.is_set() or self.loss or self._unwritten)

    @property
    def unplayed(self) -> int:
        return max(self.expected - self.deals, 1) * self._is_cut_short

    @property
    def share_of_time_used(self) -> float:
        """Compiling and training do not count."""
        return self._spent / self.pacing.seconds

    @property
    def goes_on(self) -> bool:
        return not self._is_cut_short and self.share_of_time_used < 1

    def write(self, text: str) -> None:
        try:
            if self._file and not self._unwritten:
                self._file.write(text)
        except OSError as error:
            self._unwritten = error

    def check_file(self) -> None:
        if self._unwritten:
            raise self._unwritten

    def gather(self, work: Work[Y], numbers: range, *, by_the_clock: bool = True) -> Iterator[Y]:
        """If nothing at all has finished when it is stopped, it raises."""
        with self.stop.at_once():
            for setup in work.setups if self._crew.is_here and not self.is_stopped else ():
                setup.compile()
        left, began = len(numbers), time.perf_counter() - self._spent
        wanted = range(0) if self.is_stopped else numbers
        with closing(harvests(work, self._crew, wanted, self.stop)) as batches:
            try:
                for each in batches:
                    left, self._spent = left - each.deals, time.perf_counter() - began
                    self._note(work, each)
                    yield each
                    if self._unwritten or (by_the_clock and self.share_of_time_used >= 1):
                        break
            except CrewLost as error:
                self.loss = error
        if not self.deals:
            raise PlayspecError(str(self.loss)) if self.loss else KeyboardInterrupt
        self._is_cut_short |= self.is_stopped and left > 0

    def _note(self, work: Work[Y], done: Y) -> None:
        pace = self._pace
        if self.deals or done.seconds > _SLOW:  # the first also loads and compiles
            pace.deals += done.deals
            pace.playing_seconds += done.playing_seconds
            pace.following_seconds += done.following_seconds
        self.deals += done.deals
        is_known = pace.playing_seconds > _SECONDS_TO_TELL or self.deals >= _DEALS_TO_TELL
        if pace.deals and not self._has_told and is_known:
            seconds = work.seconds_for(self.expected, pace) / self._crew.size()
            share = min(self.pacing.seconds / max(seconds, 1e-9), 1)
            self.expected, self._has_told = math.ceil(share * self.expected), True
            if self.forecast:
                self.forecast(self.expected, share * seconds)
        if self.progress:
            self.progress(done.deals)

    def play(self, experiment: Experiment, reach: Callable[[Harvest], float]) -> Harvest:
        """`reach` gives the half-width of the widest interval that matters."""
        total, goal = experiment.nothing_yet(), self.pacing.first_goal
        self.write(experiment.writer.header() if experiment.writer else "")
        while total.deals < goal and self.goes_on:
            for each in self.gather(experiment, range(total.deals, goal)):
                total.add(each)
                self.write(each.rows)
            if self.pacing.reach and total.deals == goal:
                self.expected = self.pacing.needed(goal, widest := reach(total))
                goal = self.pacing.next_goal(goal, widest)
        return total
