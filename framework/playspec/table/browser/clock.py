"""A table's time, which follows the server's real clock while play goes on."""

from __future__ import annotations

import asyncio
import time


class Clock:
    def __init__(self, now: int) -> None:
        self._reading, self._since, self.is_running = now, time.monotonic(), False

    @property
    def now(self) -> int:
        """In ms."""
        return self._reading + int((time.monotonic() - self._since) * 1000) * self.is_running

    def set(self, now: int, is_running: bool) -> None:
        self._reading, self._since, self.is_running = now, time.monotonic(), is_running

    async def reach(self, moment: int) -> None:
        while (left := moment - self.now) > 0:
            await asyncio.sleep(left / 1000)
