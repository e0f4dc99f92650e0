"""Opens and closes one server's tables. Only those that somebody is at stay in memory."""

from __future__ import annotations

import asyncio
from itertools import count
from pathlib import Path
from weakref import WeakValueDictionary

from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins
from playspec.table.browser.compiling import Compiler
from playspec.table.browser.database import Database
from playspec.table.browser.live_table import LiveTable, replay
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.seating import Link
from playspec.table.browser.settings import Settings
from playspec.table.browser.thinking import Bots

SECONDS_IN_MEMORY = 60  # at most, with no page open


class Tables:
    def __init__(
        self, settings: Settings, plugins: Plugins, lobby: Lobby, database: Database
    ) -> None:
        self._settings, self._lobby, self._database = settings, lobby, database
        self.folder = str(lobby.folder) if lobby.folder else None
        self.compiler = Compiler(settings, plugins)
        self.bots = Bots(settings, plugins, self.compiler)
        self._live: dict[int, LiveTable] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def stop(self) -> None:
        for table in self._live.values():
            table.close()
        await asyncio.gather(self.compiler.close(), self.bots.close())

    def is_in_memory(self, id_: int) -> bool:
        return id_ in self._live

    async def close(self, key: str) -> None:
        id_, link = self._database.find(key)
        if link.role != "owner":
            raise Refusal("not-yours", "Only whoever laid a table may close it.", 403)
        async with self._lock(id_):
            self._database.remove(id_)
            if table := self._live.pop(id_, None):
                table.close()
        for table in (each for each in self._live.values() if each.rematch == id_):
            table.rematch = None
            table.changed()

    async def open(self, key: str) -> tuple[LiveTable, Link]:
        id_, link = self._database.find(key)
        async with self._lock(id_):
            self._database.find(key)  # it may have been closed meanwhile
            if id_ not in self._live:
                self._live[id_] = table = await self._load(id_)
                self._put_away_later(id_)
                await self._reload(table)
            return self._live[id_], link

    def _lock(self, id_: int) -> asyncio.Lock:
        return self._locks.setdefault(id_, asyncio.Lock())

    async def _load(self, id_: int) -> LiveTable:
        stored = self._database.open(id_)
        setup = stored.setup
        try:
            compiled = await self.compiler.compile(stored.spec)
            sitting = await asyncio.to_thread(replay, compiled, setup, stored.moves)
            if sitting.dropped and setup.folder is None:  # the next move would overwrite them
                raise PlayspecError(f"A stored move cannot be made. {sitting.why_dropped}")
        except Refusal:
            raise
        except PlayspecError as error:  # it may quote the seed
            self._settings.report(f"A table of {setup.game} cannot be opened. {error}")
            message = "This table cannot be opened, and is kept. The server has printed why."
            raise Refusal("not-playable", message) from None
        is_designers = setup.folder is not None and setup.folder == self.folder
        parts = self._database, self.bots, self._settings
        return LiveTable(stored, compiled, sitting, *parts, is_designers=is_designers)

    def _put_away_later(self, id_: int) -> None:
        def put_away() -> None:
            if table := self._live.get(id_):
                if table.pages or self._lock(id_).locked():
                    return self._put_away_later(id_)
                self._live.pop(id_).close()

        asyncio.get_running_loop().call_later(SECONDS_IN_MEMORY, put_away)

    def save_scenario(self, table: LiveTable, after: int) -> str:
        """Gives only the new file's name, since the file holds the seed."""
        folder = Path(table.setup.folder or "")
        names = (f"scenarios/position-{number}.yaml" for number in count(1))
        name = next(name for name in names if not (folder / name).exists())
        state, moves = table.sitting.state_after(after), table.sitting.moves[:after]
        self._settings.save_scenario(folder / name, state, moves)
        return name

    async def follow_the_designer(self, stop: asyncio.Event) -> None:
        from watchfiles import awatch

        try:
            async for _ in awatch(*self._lobby.watched_folders(), stop_event=stop):
                self._lobby.saves += 1
                for id_ in list(self._live):
                    async with self._lock(id_):
                        if table := self._live.get(id_):
                            await self._reload(table)
        except OSError as error:
            self._settings.report(f"Tables will not reload, as files cannot be watched: {error}")

    async def _reload(self, table: LiveTable) -> None:
        """If the files have an error, the table shows it and keeps the game that it has."""
        if not table.is_designers:
            return
        setup, old = table.setup, table.compiled.spec
        try:
            spec = await self._lobby.spec(
                setup.game, setup.mods, len(setup.seats), old.parameters, old.decks
            )
            if not spec.has_texts_of(old):
                await table.change_game(await self.compiler.compile(spec))
            table.show_problem(None)
        except PlayspecError as error:
            table.show_problem(str(error))
