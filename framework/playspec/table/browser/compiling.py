"""Turns a table's copy of a spec into a game, with the slow part in a worker."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakValueDictionary

from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.spec_copy import SpecCopy
from playspec.hooks.registry import Plugins
from playspec.table.browser import jobs
from playspec.table.browser.gallery import files_of
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.settings import Settings
from playspec.table.browser.workers import Workers
from playspec.table.scene import Move
from playspec.table.scenery import Scenery

_MOST_WAITING = 16
_SECONDS = 180


@dataclass(eq=False)
class CompiledGame:
    """It is shared by every table with the same spec, and lives as long as one of them."""

    spec: SpecCopy
    game: Game
    rulebook: object
    scenery: Scenery

    @cached_property
    def art(self) -> dict[str, str]:
        return files_of(model_of(self.game))

    @property
    def is_timed(self) -> bool:
        return model_of(self.game).is_timed

    @property
    def is_real_time(self) -> bool:
        return model_of(self.game).is_real_time

    @property
    def has_secrets(self) -> bool:
        """Whether a person's screen can show what another may not see."""
        model = model_of(self.game)
        is_private = (f.is_concealed and f.visible not in ("nobody", "top") for f in model.fields)
        return any(is_private) or any("together" in rule.written for rule in model.rules)

    @property
    def reflex_moves(self) -> list[Move]:
        """The moves of one word that are made against a clock."""
        model = model_of(self.game)
        timed = {p.name for p in model.with_role("phase") if {"race", "deadline"} & {*p.written}}
        return [
            Move(text=rule.name, name=rule.name, help=model.prose(rule.text), words=[])
            for rule in model.with_role("action")
            if timed.intersection(rule.phases) and not rule.options and not rule.kind
        ]

    @property
    def deck_warnings(self) -> list[str]:
        """About the lists that were pasted. The game's own files are not a visitor's concern."""
        blueprint = blueprint_of(self.game)
        pasted = [deck.source for deck in blueprint.sources.decks.values()]
        return [
            str(each) for each in blueprint.warnings if each.where and each.where.source in pasted
        ]


class Compiler:
    def __init__(self, settings: Settings, plugins: Plugins) -> None:
        self._settings, self._plugins = settings, plugins
        self._workers = Workers(2, idle_seconds=10)
        self._describing = asyncio.Lock()
        self._ready: WeakValueDictionary[str, CompiledGame] = WeakValueDictionary()
        self._waiting: dict[str, asyncio.Task[CompiledGame]] = {}

    async def close(self) -> None:
        await self._workers.close()

    async def compile(self, spec: SpecCopy) -> CompiledGame:
        digest = spec.digest
        if compiled := self._ready.get(digest):
            return compiled
        if digest not in self._waiting:
            if len(self._waiting) >= _MOST_WAITING:
                raise Refusal("busy", "The server is compiling many games. Try again soon.", 503)
            self._waiting[digest] = task = asyncio.create_task(self._compile(spec))
            task.add_done_callback(lambda _: self._waiting.pop(digest))
        return await asyncio.shield(self._waiting[digest])

    async def describe_changes(self, with_mod: SpecCopy, without: SpecCopy) -> list[str]:
        arguments = with_mod, without, self._settings.plugins, self._settings.write_changes
        async with self._describing:  # so that a worker is always free to lay a table
            return await self._workers.run(_SECONDS, jobs.describe_changes, *arguments)

    async def compile_for_search(self, spec: SpecCopy) -> None:
        """Leaves the optimised build in the cache, for the bots' workers."""
        await self._workers.run(_SECONDS, jobs.warm_up, spec, self._settings.plugins)

    async def _compile(self, spec: SpecCopy) -> CompiledGame:
        arguments = spec, self._settings.plugins, self._settings.write_rulebook
        portable, rulebook = await self._workers.run(_SECONDS, jobs.compile_game, *arguments)

        def load() -> CompiledGame:
            game = portable.game(spec, self._plugins)
            return CompiledGame(spec, game, rulebook, Scenery(game))

        compiled = self._ready[spec.digest] = await asyncio.to_thread(load)
        return compiled
