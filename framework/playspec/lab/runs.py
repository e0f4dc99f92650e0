"""One run from start to finish: its options, its files, and what is left after a stop."""

from __future__ import annotations

import math
import signal
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from playspec.engine.game import Game, blueprint_of, fresh_seed
from playspec.engine.integers import integer_or
from playspec.engine.reflexes import Profile
from playspec.engine.state import checked_seed
from playspec.errors import PlayspecError, UsageError
from playspec.extras import require_extra
from playspec.files import written_whole
from playspec.lab.sessions import Pacing, Session
from playspec.lab.simulation.scheduling import Crew, Stop, stopped_by_signals, threads
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics.summary import Figures

STATISTICS = ("numpy", "scipy")
MOST_GAMES, MOST_JOBS = 10**15, 256


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or a signal. The files have been written, and `results` covers what had finished."""

    def __init__(self, results: dict[str, Any]) -> None:
        super().__init__()
        self.results = results


class Terminated(Interrupted):
    """By SIGTERM or SIGHUP."""

    def __init__(self, results: dict[str, Any], by_signal: int) -> None:
        super().__init__(results)
        self.by_signal = by_signal


class _CutShort(PlayspecError):
    def __init__(self, message: str, results: dict[str, Any]) -> None:
        super().__init__(message)
        self.results = results


class ClusterError(_CutShort):
    """The cluster failed. The files have been written, and `results` covers what had finished."""


class OutputError(_CutShort):
    """A file could not be written, or not under its name. `results` covers what had finished."""


def checked_count(value: object, what: str, most: int) -> int:
    number = integer_or(value, 0)
    if not 1 <= number <= most:
        raise UsageError(f"The number of {what} must be from 1 to {most:,}, not {value!r}.")
    return int(number)


def _checked_amount(value: object, what: str, most: float) -> float | None:
    if value is not None and not (isinstance(value, int | float) and 0 < value < most):
        raise UsageError(f"{what}, not {value!r}.")
    return value


@dataclass
class Run:
    games: int | None
    seed: int | None
    bots: str | Sequence[str]
    reflexes: Profile | Sequence[Profile] | None
    jobs: int
    scheduler: str | None
    out: str | Path | None
    report: str | Path | None
    progress: Callable[[int], object] | None
    precision: float | None
    minutes: float | None
    forecast: Callable[[int, float], object] | None
    usual_games: int = 1000

    def __post_init__(self) -> None:
        self.jobs = checked_count(self.jobs, "jobs", MOST_JOBS)
        if self.scheduler and self.jobs > 1:
            raise UsageError("Give a number of jobs or a scheduler, but not both.")
        if self.report:
            require_extra("lab", "A report", *STATISTICS, "matplotlib")
            if self.out and Path(self.out).resolve() == Path(self.report).resolve():
                raise UsageError(f"The rows and the report cannot both go to {self.out}.")
        what = "A precision is in percentage points, above 0 and below 50"
        if points := _checked_amount(self.precision, what, 50):
            require_extra("lab", "A precision", *STATISTICS)
        minutes = _checked_amount(self.minutes, "Minutes are a number above 0", math.inf)
        usual = MOST_GAMES if points or minutes else self.usual_games
        games = usual if self.games is None else checked_count(self.games, "games", MOST_GAMES)
        self.pacing = Pacing(games, (points or 0) / 100, 60 * (minutes or math.inf))

    def setup(self, game: Game) -> Setup:
        return Setup(game, self.bots, self.reflexes)

    def carry_out(self, setups: Sequence[Setup], study: Callable[[Session], Figures]) -> Figures:
        """With nothing finished it raises, which leaves any earlier files as they were."""
        seed = fresh_seed() if self.seed is None else checked_seed(self.seed)
        out, report = (Path(each) if each else None for each in (self.out, self.report))
        for path, setup in product(filter(None, (out, report)), setups):
            blueprint_of(setup.game).refuse_as_output(path)
        stop, results, failure = Stop(), Figures(), None
        try:
            # Both are opened first, so that a wrong path is met before any game is played.
            with ExitStack() as page_file:
                page = page_file.enter_context(written_whole(report)) if report else None
                try:
                    with ExitStack() as stack:
                        file = stack.enter_context(written_whole(out)) if out else None
                        crew = stack.enter_context(self._hired(setups, stop))
                        stack.enter_context(stopped_by_signals(stop))
                        session = Session(seed, self.pacing, crew, stop, file)
                        session.progress, session.forecast = self.progress, self.forecast
                        results = study(session) | {"unplayed": session.unplayed}
                        session.check_file()
                except PlayspecError as error:
                    if not results:
                        raise
                    failure = error
                if page:
                    from playspec.lab.reporting.page import report_page

                    with stopped_by_signals(stop):
                        page.write(report_page(results))
        except PlayspecError as error:
            if not results:
                raise
            failure = PlayspecError(f"{failure}\n{error}") if failure else error
        if failure:
            raise OutputError(str(failure), results)
        if session.loss:
            raise ClusterError(str(session.loss), results)
        if session.unplayed:
            is_ctrl_c = stop.by_signal == signal.SIGINT
            raise Interrupted(results) if is_ctrl_c else Terminated(results, stop.by_signal)
        return results

    def _hired(self, setups: Sequence[Setup], stop: Stop) -> AbstractContextManager[Crew]:
        if self.scheduler:
            from playspec.lab.simulation.cluster import workers

            return workers(self.scheduler)
        is_observed = any(each.is_observed for each in setups)
        return threads(1 if is_observed else self.jobs, stop)  # or they would hear a jumble
