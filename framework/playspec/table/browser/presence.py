"""The pages that have a table open, and whether each is still heard from."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from playspec.table.browser.refusals import Refusal

_MOST_AT_A_SEAT, _MOST_SPECTATORS = 8, 50
# In seconds. socket.js pings twice a second in a timed game, or once from a hidden tab. In any
# other game a tab that has long been hidden is woken only once a minute.
_LATE, _SILENT, _SILENT_WITH_NO_CLOCK = 0.8, 2.0, 75.0


@dataclass(eq=False)
class Page:
    """A spectator's has no seat."""

    seat: int | None
    is_ready: bool = False
    is_silent: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    heard_at: float | None = None  # by the monotonic clock; None until its first ping
    watchdog: asyncio.TimerHandle | None = None

    @property
    def quiet_for(self) -> float:
        return 0 if self.heard_at is None else time.monotonic() - self.heard_at


class Presence:
    """A connection can die with no close, so a page that stops pinging counts as away."""

    def __init__(self, on_silence: Callable[[Page], None]) -> None:
        self._pages: set[Page] = set()
        self._on_silence = on_silence

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def here(self) -> set[int | None]:
        return {page.seat for page in self._pages if not page.is_silent}

    @property
    def ready(self) -> set[int | None]:
        return {page.seat for page in self._pages if page.is_ready and not page.is_silent}

    def is_late(self, seat: int) -> bool:
        """Whether all of the seat's pages have missed a ping, and so may be about to be silent."""
        pages = [page for page in self._pages if page.seat == seat and not page.is_silent]
        return bool(pages) and all(page.quiet_for > _LATE for page in pages)

    def join(self, seat: int | None) -> Page:
        most = _MOST_SPECTATORS if seat is None else _MOST_AT_A_SEAT
        if sum(page.seat == seat and not page.is_silent for page in self._pages) >= most:
            raise Refusal("full", f"This link is already open in {most} places.")
        self._pages.add(page := Page(seat))
        return page

    def leave(self, page: Page) -> None:
        self._pages.discard(page)
        if page.watchdog:
            page.watchdog.cancel()

    def hear(self, page: Page, *, is_timed: bool) -> None:
        def fall_silent() -> None:
            page.is_silent = True
            self._on_silence(page)

        if page.watchdog:
            page.watchdog.cancel()
        patience = _SILENT if is_timed else _SILENT_WITH_NO_CLOCK
        page.watchdog = asyncio.get_running_loop().call_later(patience, fall_silent)
        page.heard_at, page.is_silent = time.monotonic(), False
