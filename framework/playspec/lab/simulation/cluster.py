"""Plays an experiment on Dask workers. They need Playspec, but none of the game's files."""

from __future__ import annotations

import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import metadata
from typing import Any

from playspec.errors import PlayspecError, UsageError
from playspec.extras import require_extra
from playspec.lab.simulation.scheduling import Crew, CrewLost, Work, Yield

_WAIT_SECONDS = 15  # for the scheduler to answer, and then for its first worker
_unpacking = threading.Lock()


@contextmanager
def workers(address: str) -> Iterator[Crew]:
    require_extra("cluster", "A run on a scheduler", "distributed")
    import distributed

    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        example = "One reads like tcp://127.0.0.1:8786."
        raise UsageError(f"'{address}' is not a scheduler's address: {error}. {example}") from None
    except OSError:
        raise PlayspecError(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            hint = f"Start one with: dask worker {address}"
            raise PlayspecError(f"The scheduler has no workers. {hint}") from None
        except OSError:
            raise PlayspecError(f"The scheduler at {address} has gone.") from None
        executor, version = client.get_executor(pure=False), metadata.version("playspec")

        @contextmanager
        def reporting_loss() -> Iterator[None]:
            try:
                yield
            except (Exception, CancelledError) as error:
                reason = f"{type(error).__name__}: {error}"
                raise CrewLost(f"The run on {address} broke off. {reason}") from None

        def employ(work: Work[Any]) -> Callable[[range], Future[Any]]:
            # Each batch carries the spec, so a worker may die or join at any time.
            return partial(submit, pickle.dumps(work))

        def submit(parcel: bytes, numbers: range) -> Future[Any]:
            with reporting_loss():
                future: Future[Any] = executor.submit(play_parcel, version, parcel, numbers)
            return future

        def result(future: Future[Any]) -> Any:
            with reporting_loss():
                return future.result()

        def size() -> int:
            with reporting_loss():
                if client.status != "running":
                    raise ConnectionError("the scheduler has gone.")
                return max(1, sum(client.nthreads().values()))

        yield Crew(employ, result, size, batch_seconds=0.5)


@lru_cache(maxsize=2)
def _unpack(version: str, parcel: bytes) -> Work[Yield]:
    # First, since another version may not have the classes that the parcel names.
    if version != (here := metadata.version("playspec")):
        raise PlayspecError(f"A worker has Playspec {here}, and this run needs {version}.")
    work: Work[Yield] = pickle.loads(parcel)
    return work


def play_parcel(version: str, parcel: bytes, numbers: range) -> Yield:
    """Runs on a worker, which compiles the game once."""
    with _unpacking:
        work = _unpack(version, parcel)
    return work.play(numbers, threading.Event())
