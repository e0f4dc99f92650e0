"""What a table does by itself while its clock runs: the bots move, and deadlines pass."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from playspec.errors import PlayspecError
from playspec.table.browser.clock import Clock
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.presence import Presence
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.seating import Setup
from playspec.table.browser.thinking import Bots
from playspec.table.sitting import Sitting

_SECONDS_BETWEEN_WRITES = 1  # of a bot's move, or a timeout, that the disk has refused
_SECONDS_BETWEEN_LOOKS = 0.05  # at a page whose ping is late


class Paced(Protocol):
    """What it needs of a `LiveTable`."""

    setup: Setup
    edition: int
    compiled: CompiledGame
    sitting: Sitting
    clock: Clock
    pages: Presence

    @property
    def game_time(self) -> int: ...
    @property
    def contenders(self) -> list[int]: ...
    def play(self, change: Callable[[], None]) -> None: ...
    def refusal_for(self, error: PlayspecError) -> Refusal: ...
    def show_fault(self, fault: str) -> None: ...


class Pacemaker:
    def __init__(self, table: Paced, bots: Bots, think: float) -> None:
        self._table, self._bots, self._think = table, bots, think
        self._timers: list[asyncio.Task[None]] = []
        self._timers_are_for: object = None

    def follow(self) -> None:
        """Starts afresh if anything has changed that the timers depend on."""
        table = self._table
        # A move now would erase those that a designer's edit has set aside.
        is_active = table.clock.is_running and not table.sitting.dropped
        position = table.edition, table.sitting.move_count, is_active, table.sitting.people
        if position != self._timers_are_for:
            for timer in self._timers:
                timer.cancel()
            self._timers_are_for = position
            self._timers = self._start_timers() if is_active else []

    def _start_timers(self) -> list[asyncio.Task[None]]:
        """One for each bot that is due in time, or else one for the deadline."""
        sitting, deadline = self._table.sitting, self._table.sitting.state.deadline
        jobs: list[Callable[[], Awaitable[None]]] = []
        for seat, seating in enumerate(self._table.setup.seats):
            due = sitting.due(seat) if (bot := seating.played_by) else None
            if bot and due is not None and (deadline is None or due <= deadline):
                jobs.append(partial(self._move_bot, seat, bot, due))
        if deadline is not None and not jobs:
            jobs.append(partial(self._time_out, deadline))
        return [asyncio.create_task(self._persevere(job)) for job in jobs]

    async def _persevere(self, job: Callable[[], Awaitable[None]]) -> None:
        """A disk may recover, but a rule that went wrong would only do so again."""
        while True:
            try:
                return await job()
            except PlayspecError as error:
                refusal = self._table.refusal_for(error)
            self._table.show_fault(str(refusal))
            if refusal.code != "not-saved":
                return
            await asyncio.sleep(_SECONDS_BETWEEN_WRITES)

    async def _move_bot(self, seat: int, bot: str, due: int) -> None:
        table, sitting = self._table, self._table.sitting
        if not sitting.is_against_the_clock:
            # Even with no choice it takes this long, so that its haste tells nothing.
            beats = 3 if sitting.glimpse(None, sitting.move_count) else 1  # for people to look
            due = table.clock.now + int(1000 * self._think * beats)
        seed = random.Random(f"{table.setup.seed} {seat} {sitting.move_count}").getrandbits(63)
        text = await self._bots.choose(table.compiled, sitting.state, seat, bot, seed)
        await self._reach(due)
        at, deadline = table.game_time, sitting.state.deadline
        if deadline is not None and at >= deadline:  # the server was slow, which costs no player
            table.clock.set(at := max(deadline - 1, sitting.state.time), is_running=True)
        table.play(partial(sitting.move, seat, sitting.with_slips(seat, text), at))

    async def _time_out(self, deadline: int) -> None:
        await self._reach(deadline + 1)
        self._table.play(self._table.sitting.timeout)

    async def _reach(self, moment: int) -> None:
        """Nobody loses a race or a deadline while their page may be cut off."""
        table = self._table
        await table.clock.reach(moment)
        while any(map(table.pages.is_late, table.contenders)):
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
