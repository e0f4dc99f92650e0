"""Asks bots for their moves. They think in workers, so that none holds up a table."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress
from weakref import WeakKeyDictionary

from playspec.bots.expert.bot import LIBRARIES
from playspec.bots.registry import make_bot
from playspec.engine.portable import flattened
from playspec.engine.spec_copy import SpecCopy
from playspec.engine.state import State
from playspec.errors import PlayspecError
from playspec.extras import missing
from playspec.hooks.registry import Plugins
from playspec.table.browser import jobs
from playspec.table.browser.compiling import CompiledGame, Compiler
from playspec.table.browser.settings import Settings
from playspec.table.browser.workers import Workers

_GRACE_SECONDS = 20  # for a worker to start and load its game, before it is stopped
_LONGEST_LESSON = 3600  # seconds
_SECONDS_AGAINST_A_CLOCK = 0.1


class Bots:
    def __init__(self, settings: Settings, plugins: Plugins, compiler: Compiler) -> None:
        self._settings, self._plugins, self._compiler = settings, plugins, compiler
        self._workers = Workers(min(os.cpu_count() or 1, 4), idle_seconds=300)
        self._preparing: WeakKeyDictionary[CompiledGame, asyncio.Task[None]] = WeakKeyDictionary()
        self._school = Workers(1, idle_seconds=1)
        self._lessons: WeakKeyDictionary[CompiledGame, asyncio.Task[None]] = WeakKeyDictionary()

    async def close(self) -> None:
        for lesson in self._lessons.values():
            lesson.cancel()
        await self._workers.close()
        await self._school.close()

    def _teach(self, compiled: CompiledGame) -> None:
        """Until the expert has learned the game, `search` plays in its place."""

        async def lesson(spec: SpecCopy) -> None:
            with suppress(PlayspecError):
                await self._school.run(_LONGEST_LESSON, jobs.learn, spec, self._settings.plugins)

        if compiled not in self._lessons and not missing(*LIBRARIES):
            self._lessons[compiled] = asyncio.create_task(lesson(compiled.spec))

    def prepare(self, compiled: CompiledGame) -> asyncio.Future[None]:
        """Begins to get ready for this game, once. That goes on whether or not anyone waits."""
        if compiled not in self._preparing:
            self._preparing[compiled] = asyncio.create_task(self._prepare(compiled.spec))
        return asyncio.shield(self._preparing[compiled])

    async def _prepare(self, spec: SpecCopy) -> None:
        try:
            await self._compiler.compile_for_search(spec)
            await self._workers.run(_GRACE_SECONDS, jobs.warm_up, spec, self._settings.plugins)
        except PlayspecError as error:
            self._settings.report(str(error))

    async def choose(
        self, compiled: CompiledGame, state: State, seat: int, bot: str, seed: int
    ) -> str:
        """A bot that fails, or runs out of time, makes a random move, so that play goes on."""
        if bot != "random":
            await self.prepare(compiled)
            seconds, plugins = self._settings.think, self._settings.plugins
            if compiled.is_real_time:
                seconds = min(seconds, _SECONDS_AGAINST_A_CLOCK)
            written = f"{bot}:seconds={seconds}" if bot in ("search", "expert") else bot
            if bot.partition(":")[0] == "expert" and "file=" not in bot:
                self._teach(compiled)
            arguments = compiled.spec, plugins, flattened(state), seat, written, seed
            try:
                return await self._workers.run(seconds + _GRACE_SECONDS, jobs.think, *arguments)
            except PlayspecError as error:
                self._settings.report(f"The bot {bot} moves at random this time. {error}")
        return state.describe(make_bot("random", seed, self._plugins).choose(state.seat(seat)))
