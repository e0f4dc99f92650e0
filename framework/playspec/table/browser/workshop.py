"""Turns rules into playable games, and asks bots for moves, away from the tables."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from playspec.bots.registry import make_bot
from playspec.engine.game import Game
from playspec.engine.state import State
from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins
from playspec.table.browser import rules as jobs
from playspec.table.browser.guard import Refusal
from playspec.table.browser.rules import Compiled, Position, Rules
from playspec.table.browser.settings import Settings
from playspec.table.browser.words import sources_of_words
from playspec.table.browser.workers import Workers
from playspec.table.scene import Scenery

MOST_WAITING = 16  # games to compile
COMPILING_SECONDS = 180
GRACE_SECONDS = 20  # for a thinker to start and load its game, before it is stopped
SECONDS_AGAINST_A_CLOCK = 0.1


@dataclass
class Box:
    """A game that is ready to play, shared by every table with the same rules."""

    rules: Rules
    game: Game
    rulebook: Any
    scenery: Scenery
    sources: dict[str, dict[str, list[str]]]
    for_search: asyncio.Task[None] | None = None


class Workshop:
    def __init__(self, settings: Settings, plugins: Plugins) -> None:
        self._settings, self._plugins = settings, plugins
        self._compilers = Workers(2, idle_seconds=10)
        self._thinkers = Workers(min(os.cpu_count() or 1, 4), idle_seconds=300)
        self._boxes: WeakValueDictionary[str, Box] = WeakValueDictionary()
        self._waiting: dict[str, asyncio.Task[Box]] = {}

    async def close(self) -> None:
        await asyncio.gather(self._compilers.close(), self._thinkers.close())

    async def box(self, rules: Rules) -> Box:
        digest = rules.digest
        if box := self._boxes.get(digest):
            return box
        if digest not in self._waiting:
            if len(self._waiting) >= MOST_WAITING:
                raise Refusal("busy", "The server is compiling many games. Try again soon.", 503)
            self._waiting[digest] = task = asyncio.create_task(self._compile(rules))
            task.add_done_callback(lambda _: self._waiting.pop(digest))
        return await asyncio.shield(self._waiting[digest])

    async def _compile(self, rules: Rules) -> Box:
        arguments = rules, self._settings.plugins, self._settings.write_rulebook
        described, code, rulebook = await self._compilers.run(
            COMPILING_SECONDS, jobs.compile_rules, *arguments
        )

        def unpack() -> Box:
            blueprint = Compiled(*rules.parts(), self._plugins)
            blueprint.take(described, code)
            game = Game(blueprint)
            game._runner_for("checked")
            return Box(rules, game, rulebook, Scenery(game), sources_of_words(game))

        box = self._boxes[rules.digest] = await asyncio.to_thread(unpack)
        return box

    def prepare_for_search(self, box: Box) -> asyncio.Task[None]:
        async def prepare() -> None:
            arguments = box.rules, self._settings.plugins
            try:
                await self._compilers.run(COMPILING_SECONDS, jobs.warm_up, *arguments)
                await self._thinkers.run(GRACE_SECONDS, jobs.warm_up, *arguments)
            except PlayspecError as error:
                self._settings.tell_host(str(error))

        box.for_search = box.for_search or asyncio.create_task(prepare())
        return box.for_search

    async def choose(self, box: Box, state: State, seat: int, bot: str, seed: int) -> str:
        """A bot that fails, or runs out of time, makes a random move, so that play goes on."""
        if bot != "random":
            await asyncio.shield(self.prepare_for_search(box))
            seconds = self._settings.think
            if box.game._blueprint.description.is_timed:
                seconds = min(seconds, SECONDS_AGAINST_A_CLOCK)
            written = f"search:seconds={seconds}" if bot == "search" else bot
            arguments = box.rules, self._settings.plugins, Position.of(state), seat, written, seed
            try:
                return await self._thinkers.run(seconds + GRACE_SECONDS, jobs.think, *arguments)
            except PlayspecError as error:
                self._settings.tell_host(f"The bot {bot} moves at random this time. {error}")
        return state.describe(make_bot("random", seed, self._plugins).choose(state.seat(seat)))
