"""Hands out an experiment's games in batches, and gathers them in order until done or stopped."""

from __future__ import annotations

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass

from playspec.lab.simulation.batches import Abandoned
from playspec.lab.simulation.experiments import Experiment, Harvest

_WORDS_A_BATCH = 2**18  # of rows, which bounds the memory
_BATCHES_AHEAD = 4  # for each thread, so that one long game does not leave the others idle
_PATIENCE_SECONDS = 0.1  # between looks at whether to stop


class CrewLost(Exception):
    """Those who play the games can play no more."""


@dataclass(frozen=True)
class Crew:
    """Threads here, or workers elsewhere."""

    submit: Callable[[range], Future[Harvest]]
    result: Callable[[Future[Harvest]], Harvest]
    size: Callable[[], int]
    batch_seconds: float


@contextmanager
def threads(experiment: Experiment, jobs: int, stop: threading.Event) -> Iterator[Crew]:
    for setup in experiment.setups:
        setup.compile()
    if any(setup.is_observed for setup in experiment.setups):
        jobs = 1  # more would shuffle what the observers are told
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield Crew(
                lambda numbers: pool.submit(experiment.play, numbers, stop),
                Future.result,
                lambda: jobs,
                batch_seconds=0.1,
            )
        finally:
            stop.set()


@contextmanager
def stopped_by_ctrl_c(stop: threading.Event) -> Iterator[None]:
    """The first Ctrl-C only asks, so that no sum or row is left half made. A second one raises."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ask_to_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    signal.signal(signal.SIGINT, ask_to_stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def harvests(
    experiment: Experiment, crew: Crew, games: int, stop: threading.Event
) -> Iterator[Harvest]:
    largest = _WORDS_A_BATCH // sum(setup.width for setup in experiment.setups)
    pending: deque[Future[Harvest]] = deque()
    start, size = 0, 1
    try:
        while (pending or start < games) and not stop.is_set():
            hands = crew.size()
            while start < games and len(pending) < _BATCHES_AHEAD * hands:
                end = start + max(1, min(size, largest, (games - start) // (2 * hands)))
                pending.append(crew.submit(range(start, end)))
                start = end
            if wait([pending[0]], _PATIENCE_SECONDS).done and not stop.is_set():
                yield (harvest := crew.result(pending.popleft()))
                fitting = harvest.deals * crew.batch_seconds / max(harvest.seconds, 1e-6)
                size = min(int(fitting), 16 * harvest.deals)
        for future in (each for each in pending if each.done()):
            try:
                yield crew.result(future)
            except Abandoned:
                continue
    finally:
        for future in pending:
            future.cancel()
