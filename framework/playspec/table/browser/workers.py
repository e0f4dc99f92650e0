"""Other processes for long jobs, so that compiling and thinking never hold up a table.

Unlike a pool from the standard library, one of these can be stopped when its time is up, and none
outlives a server that was killed.
"""

from __future__ import annotations

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from playspec.errors import PlayspecError

T = TypeVar("T")

_SIZE = 8  # bytes, before each pickle


class Workers:
    def __init__(self, most: int, idle_seconds: float) -> None:
        self._free, self._idle_seconds = asyncio.Semaphore(most), idle_seconds
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._jobs: set[asyncio.Task[Any]] = set()
        self._processes: set[Process] = set()

    async def run(self, seconds: float, job: Callable[..., T], *arguments: object) -> T:
        """A caller that gives up leaves the queue; but a job that has begun is left to finish."""
        request = pickle.dumps((job, arguments))
        await self._free.acquire()
        task = asyncio.create_task(self._run(seconds, request))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        result: T | PlayspecError = await asyncio.shield(task)
        if isinstance(result, PlayspecError):
            raise result
        return result

    async def close(self) -> None:
        for task in self._jobs:
            task.cancel()
        processes = list(self._processes)
        for process in processes:
            self._stop(process)
        await asyncio.gather(*(process.wait() for process in processes))

    async def _run(self, seconds: float, request: bytes) -> Any:
        try:
            process = await self._take()
            assert process.stdin and process.stdout
            try:
                async with asyncio.timeout(seconds):
                    process.stdin.write(len(request).to_bytes(_SIZE) + request)
                    size = int.from_bytes(await process.stdout.readexactly(_SIZE))
                    result = pickle.loads(await process.stdout.readexactly(size))
            except TimeoutError:
                self._stop(process)
                return PlayspecError(f"This did not finish within {seconds:g} seconds.")
            except EOFError:
                self._stop(process)
                return PlayspecError("The process that was working on this has died.")
            loop = asyncio.get_running_loop()
            self._idle[process] = loop.call_later(self._idle_seconds, self._stop, process)
            return result
        except OSError as error:
            return PlayspecError(f"No process could be started for this: {error.strerror}.")
        finally:
            self._free.release()

    async def _take(self) -> Process:
        while self._idle:
            process, timer = self._idle.popitem()
            timer.cancel()
            if process.returncode is None:
                return process
        command = sys.executable, "-P", "-c", f"import {__name__} as w; w.work()"
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        self._processes = {each for each in self._processes if each.returncode is None} | {process}
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 5)
        return process

    def _stop(self, process: Process) -> None:
        self._idle.pop(process, None)
        with suppress(ProcessLookupError):
            process.kill()


def work() -> None:
    """A worker's whole life. It ends when the server's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints must not be taken for a reply
    with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError):
        while size := int.from_bytes(requests.read(_SIZE)):
            job, arguments = pickle.loads(requests.read(size))
            try:
                reply = pickle.dumps(job(*arguments))
            except PlayspecError as error:
                reply = pickle.dumps(PlayspecError(str(error)))
            replies.write(len(reply).to_bytes(_SIZE) + reply)
            replies.flush()
    os._exit(0)
