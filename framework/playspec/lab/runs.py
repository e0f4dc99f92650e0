"""One run from start to finish: the games, the files, and what is left after a stop."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from playspec.engine.game import Game, blueprint_of, fresh_seed
from playspec.engine.reflexes import Profile
from playspec.engine.state import checked_seed
from playspec.errors import PlayspecError, UsageError
from playspec.extras import missing, require_extra
from playspec.files import written_whole
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.results_file import RowWriter, is_json_lines
from playspec.lab.simulation.scheduling import CrewLost, harvests, stopped_by_ctrl_c, threads
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics.summary import Figures

STATISTICS = ("numpy", "scipy")
MOST_GAMES, MOST_JOBS = 10**15, 256


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. The files have been written, and `results` covers the games that had finished."""

    def __init__(self, results: dict[str, Any]) -> None:
        super().__init__()
        self.results = results


class ClusterError(PlayspecError):
    """The cluster failed. The files have been written, and `results` covers what had finished."""

    def __init__(self, message: str, results: dict[str, Any]) -> None:
        super().__init__(message)
        self.results = results


def _checked_count(value: object, what: str, most: int) -> int:
    number = value.__index__() if hasattr(value, "__index__") else 0
    if not 1 <= number <= most:
        raise UsageError(f"The number of {what} must be from 1 to {most:,}, not {value!r}.")
    return int(number)


@dataclass
class Run:
    games: int
    seed: int | None
    bots: str | Sequence[str]
    reflexes: Profile | Sequence[Profile] | None
    jobs: int
    scheduler: str | None
    out: str | Path | None
    report: str | Path | None
    progress: Callable[[int], object] | None

    def __post_init__(self) -> None:
        self.games = _checked_count(self.games, "games", MOST_GAMES)
        self.jobs = _checked_count(self.jobs, "jobs", MOST_JOBS)
        if self.scheduler and self.jobs > 1:
            raise UsageError("Give a number of jobs or a scheduler, but not both.")
        if self.report:
            require_extra("lab", "A report", *STATISTICS, "matplotlib")
            if self.out and Path(self.out).resolve() == Path(self.report).resolve():
                raise UsageError(f"The rows and the report cannot both go to {self.out}.")

    def carry_out(
        self,
        variants: Sequence[Game],
        labels: Sequence[Mapping[str, object]],
        conclude: Callable[[Experiment, Harvest], Figures],
    ) -> Figures:
        seed = fresh_seed() if self.seed is None else checked_seed(self.seed)
        setups = [Setup(game, self.bots, self.reflexes) for game in variants]
        out, report = (Path(each) if each else None for each in (self.out, self.report))
        for path, game in product(filter(None, (out, report)), variants):
            blueprint_of(game).refuse_as_output(path)
        writer = RowWriter(setups, labels, as_json=is_json_lines(out)) if out else None
        experiment = Experiment(setups, seed, not missing(*STATISTICS), writer)
        with ExitStack() as files:
            # Both are opened first, so that a wrong path is met before any game is played.
            page = files.enter_context(written_whole(report)) if report else None
            with ExitStack() as row_file:
                rows = row_file.enter_context(written_whole(out)) if out else None
                if rows and writer:
                    rows.write(writer.header())
                harvest, loss = self._gather(experiment, rows.write if rows else len)
            results = conclude(experiment, harvest)
            results["unplayed"] = self.games - harvest.deals
            if page:
                from playspec.lab.reporting.page import report_page

                page.write(report_page(results))
        if loss:
            raise ClusterError(str(loss), results)
        if results["unplayed"]:
            raise Interrupted(results)
        return results

    def _gather(
        self, experiment: Experiment, write: Callable[[str], object]
    ) -> tuple[Harvest, CrewLost | None]:
        """With nothing finished it raises, which leaves any earlier files as they were."""
        stop, total, loss = threading.Event(), experiment.nothing_yet(), None
        if self.scheduler:
            from playspec.lab.simulation.cluster import workers

            hiring = workers(experiment, self.scheduler)
        else:
            hiring = threads(experiment, self.jobs, stop)
        with hiring as crew, stopped_by_ctrl_c(stop):
            try:
                for harvest in harvests(experiment, crew, self.games, stop):
                    total.add(harvest)
                    write(harvest.rows)
                    if self.progress:
                        self.progress(harvest.deals)
            except CrewLost as error:
                loss = error
        if not total.deals:
            raise PlayspecError(str(loss)) if loss else KeyboardInterrupt
        return total, loss
