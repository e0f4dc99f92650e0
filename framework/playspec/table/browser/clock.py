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
        return self._reading + max(0, self._elapsed) * self.is_running

    @property
    def count_in(self) -> int:
        """The ms until it begins to move."""
        return max(0, -self._elapsed) * self.is_running

    @property
    def _elapsed(self) -> int:
        return int((time.monotonic() - self._since) * 1000)

    def set(self, now: int, is_running: bool, count_in: float = 0) -> None:
        """`count_in` is in seconds."""
        self._reading, self._since, self.is_running = now, time.monotonic() + count_in, is_running

    async def reach(self, moment: int) -> None:
        while (left := max(0, moment - self.now) + self.count_in) > 0:
            await asyncio.sleep(left / 1000)
