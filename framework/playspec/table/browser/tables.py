"""Lays, opens and closes one server's tables. Only those that somebody is at stay in memory."""

from __future__ import annotations

import asyncio
import secrets
from itertools import count
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from playspec.engine.naming import seat_name
from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins
from playspec.table.browser.compiling import Compiler
from playspec.table.browser.database import Database, Link, Seating, Setup
from playspec.table.browser.live_table import LiveTable, replay
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.settings import Settings
from playspec.table.browser.thinking import Bots

_DAYS_KEPT = 30  # a full server makes room by closing a table that nobody has opened for so long
_SECONDS_IN_MEMORY = 60  # at most, with no page open


class Tables:
    def __init__(
        self, settings: Settings, plugins: Plugins, lobby: Lobby, database: Database
    ) -> None:
        self._settings, self._lobby, self._database = settings, lobby, database
        self._folder = str(lobby.folder) if lobby.folder else None
        self._compiler = Compiler(settings, plugins)
        self._bots = Bots(settings, plugins, self._compiler)
        self._live: dict[int, LiveTable] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def stop(self) -> None:
        for table in self._live.values():
            table.close()
        await asyncio.gather(self._compiler.close(), self._bots.close())

    async def lay(self, order: dict[str, Any]) -> dict[str, Any]:
        """Gives the new table's keys: the only time that they leave the server."""
        self._lobby.check(order)
        self._table_to_replace()  # a full server refuses before it compiles
        game, mods, seed = order["game"], order["mods"], self._settings.seed
        seats = [Seating(s["name"].strip(), s["bot"] or None, s["reflex"]) for s in order["seats"]]
        decks = [seat.get("deck", "") for seat in order["seats"]]
        spec = await self._lobby.spec(game, mods, len(seats), order["parameters"], decks)
        compiled = await self._compiler.compile(spec)
        seed = secrets.randbits(63) if seed is None else seed
        compiled.game.start(seed)  # a fault in the set-up is told now, and leaves no table
        if {seating.bot for seating in seats} - {None, "random"}:
            preparing = self._bots.prepare(compiled)
            if compiled.is_timed:  # a race cannot wait for it later
                await preparing
        if (old := self._table_to_replace()) is not None:
            self._database.remove(old)
        links = [Link("player", seat) for seat, seating in enumerate(seats) if not seating.bot]
        links += [Link("spectator"), Link("owner")]
        keys = {link: secrets.token_urlsafe(18) for link in links}
        setup = Setup(game, mods, self._folder, seed, seats)
        self._database.add(spec, setup, {key: link for link, key in keys.items()})
        # Nothing else holds the compiled game until somebody follows a link.
        asyncio.get_running_loop().call_later(_SECONDS_IN_MEMORY, lambda: compiled)
        return {
            "seats": [
                {"name": seating.name or seat_name(seat), "key": keys.get(Link("player", seat))}
                for seat, seating in enumerate(seats)
            ],
            "spectators": keys[Link("spectator")],
            "owner": keys[Link("owner")],
            "warnings": compiled.deck_warnings,
        }

    def _table_to_replace(self) -> int | None:
        """None if there is room for another as it is."""
        most = self._settings.most_tables
        if self._database.count() < most:
            return None
        for id_ in self._database.unopened_for(_DAYS_KEPT):
            if id_ not in self._live:
                return id_
        message = f"This server keeps at most {most} tables. Close one."
        raise Refusal("too-many-tables", message, 503)

    async def close(self, key: str) -> None:
        id_, link = self._database.find(key)
        if link.role != "owner":
            raise Refusal("not-yours", "Only whoever laid a table may close it.", 403)
        async with self._lock(id_):
            self._database.remove(id_)
            if table := self._live.pop(id_, None):
                table.close()

    async def open(self, key: str) -> tuple[LiveTable, int | None]:
        """The table that a key opens, and its seat there: None for a spectator."""
        id_, link = self._database.find(key)
        async with self._lock(id_):
            self._database.find(key)  # it may have been closed meanwhile
            if id_ not in self._live:
                self._live[id_] = table = await self._load(id_)
                self._put_away_later(id_)
                await self._reload(table)
            return self._live[id_], link.seat

    def _lock(self, id_: int) -> asyncio.Lock:
        return self._locks.setdefault(id_, asyncio.Lock())

    async def _load(self, id_: int) -> LiveTable:
        stored = self._database.open(id_)
        setup = stored.setup
        try:
            compiled = await self._compiler.compile(stored.spec)
            sitting = await asyncio.to_thread(replay, compiled, setup, stored.moves)
            if sitting.dropped and setup.folder is None:  # the next move would overwrite them
                raise PlayspecError(f"A stored move cannot be made. {sitting.why_dropped}")
        except Refusal:
            raise
        except PlayspecError as error:  # it may quote the seed
            self._settings.report(f"A table of {setup.game} cannot be opened. {error}")
            message = "This table cannot be opened, and is kept. The server has printed why."
            raise Refusal("not-playable", message) from None
        is_designers = setup.folder is not None and setup.folder == self._folder
        parts = self._database, self._bots, self._settings
        return LiveTable(stored, compiled, sitting, *parts, is_designers=is_designers)

    def _put_away_later(self, id_: int) -> None:
        def put_away() -> None:
            if table := self._live.get(id_):
                if table.pages or self._lock(id_).locked():
                    return self._put_away_later(id_)
                self._live.pop(id_).close()

        asyncio.get_running_loop().call_later(_SECONDS_IN_MEMORY, put_away)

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
                await table.change_game(await self._compiler.compile(spec))
            table.show_problem(None)
        except PlayspecError as error:
            table.show_problem(str(error))
