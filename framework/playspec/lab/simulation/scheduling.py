"""Hands out some work's deals in batches, and gathers them in order until done or stopped."""

from __future__ import annotations

import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from playspec.lab.simulation.batches import Abandoned
from playspec.lab.simulation.setups import Setup

_BATCHES_AHEAD = 4  # for each thread, so that one long game does not leave the others idle
_PATIENCE_SECONDS = 0.1  # between looks at whether to stop


@dataclass
class Yield:
    """What comes of a batch. Of its `seconds`, only the two other kinds grow with its size."""

    deals: int = 0
    seconds: float = 0
    playing_seconds: float = 0
    following_seconds: float = 0


Y_co = TypeVar("Y_co", bound=Yield, covariant=True)


class Work(Protocol[Y_co]):
    """What a deal yields depends only on its number. It can be pickled."""

    @property
    def setups(self) -> Sequence[Setup]: ...

    @property
    def largest_batch(self) -> int: ...

    def play(self, numbers: range, stop: threading.Event) -> Y_co: ...

    def seconds_for(self, deals: int, pace: Yield) -> float: ...


class Stop(threading.Event):
    is_urgent = False
    by_signal: int = signal.SIGINT

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For work that does not look at the event, such as compiling. A signal ends the block."""
        self.is_urgent = True
        try:
            yield
        except KeyboardInterrupt:
            self.set()
        finally:
            self.is_urgent = False


class CrewLost(Exception):
    """Those who play the games can play no more."""


@dataclass(frozen=True)
class Crew:
    """Threads here, or workers elsewhere."""

    employ: Callable[[Work[Any]], Callable[[range], Future[Any]]]  # which submits a batch
    result: Callable[[Future[Any]], Any]
    size: Callable[[], int]
    batch_seconds: float
    is_here: bool = False


@contextmanager
def threads(jobs: int, stop: threading.Event) -> Iterator[Crew]:
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield Crew(
                lambda work: lambda numbers: pool.submit(work.play, numbers, stop),
                Future.result,
                lambda: jobs,
                batch_seconds=0.1,
                is_here=True,
            )
        finally:
            stop.set()


@contextmanager
def stopped_by_signals(stop: Stop) -> Iterator[None]:
    """The first Ctrl-C, SIGTERM or SIGHUP only asks, so that no sum or row is left half made."""
    usual: dict[int, Any] = {
        signal.SIGINT: signal.default_int_handler,
        signal.SIGTERM: signal.SIG_DFL,
    }
    if hangup := getattr(signal, "SIGHUP", None):  # Windows has none
        usual[hangup] = signal.SIG_DFL
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in usual if is_main and signal.getsignal(each) is usual[each]]

    def ask_to_stop(number: int, _: object) -> None:
        # A terminal that closes may hang up twice: by its shell, and by the system.
        signal.signal(number, signal.SIG_IGN if number == hangup else usual[number])
        stop.by_signal = number
        stop.set()
        if stop.is_urgent:
            raise KeyboardInterrupt

    for each in ours:
        signal.signal(each, ask_to_stop)
    try:
        yield
    finally:
        for each in ours:
            signal.signal(each, usual[each])


def harvests(
    work: Work[Y_co], crew: Crew, numbers: range, stop: threading.Event
) -> Generator[Y_co, None, None]:
    pending: deque[Future[Y_co]] = deque()
    submit, start, size = crew.employ(work), numbers.start, 1
    try:
        while (pending or start < numbers.stop) and not stop.is_set():
            hands = crew.size()
            while start < numbers.stop and len(pending) < _BATCHES_AHEAD * hands:
                share = (numbers.stop - start) // (2 * hands)
                end = start + max(1, min(size, work.largest_batch, share))
                pending.append(submit(range(start, end)))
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
