"""All the tables of one server. Only those that somebody is at are kept in memory."""

from __future__ import annotations

import asyncio
import secrets
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

from playspec.bots.registry import make_bot
from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins
from playspec.table.browser.guard import Refusal
from playspec.table.browser.room import Room
from playspec.table.browser.settings import Settings
from playspec.table.browser.shelf import Shelf
from playspec.table.browser.store import OWNER, SPECTATOR, Setup, Store
from playspec.table.browser.workshop import Workshop

BUILT_IN_BOTS = ("search", "greedy", "random")
DAYS_KEPT = 30  # a full server makes room by closing a table that nobody has opened for so long
SECONDS_IN_MEMORY = 60  # after the last guest leaves


def _new_key() -> str:
    return secrets.token_urlsafe(18)


class House:
    def __init__(self, settings: Settings) -> None:
        self.settings, plugins = settings, Plugins(settings.plugins)
        for bot in settings.bots:
            make_bot(bot, 0, plugins)
        self.shelf = Shelf(plugins, settings.game, dict.fromkeys([*settings.bots, *BUILT_IN_BOTS]))
        self.store, self.workshop = Store(settings.database), Workshop(settings, plugins)
        self.rooms: dict[int, Room] = {}
        self._opening: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        await self.workshop.close()
        self.store.close()

    async def lay_table(self, order: dict[str, Any]) -> dict[str, Any]:
        """Gives the new table's keys: the only time that they leave the server."""
        self.shelf.check(order)
        seats = order["seats"]
        self._make_room()
        arguments = order["game"], order["mods"], len(seats), order["parameters"]
        rules = await asyncio.to_thread(self.shelf.rules, *arguments)
        box = await self.workshop.box(rules)
        seed = self.settings.seed
        setup = Setup(
            game=order["game"],
            mods=order["mods"],
            names=[seat["name"].strip() for seat in seats],
            bots=[seat["bot"] or None for seat in seats],
            reflexes=[seat["reflex"] for seat in seats],
            seed=secrets.randbits(63) if seed is None else seed,
            folder=str(self.shelf.folder or ""),
        )
        box.game.start(setup.seed)  # a fault in the set-up is told now, and leaves no table
        if set(setup.bots) - {None, "random"}:
            preparing = self.workshop.prepare_for_search(box)
            if box.game._catalog.description.is_timed:  # a race cannot wait for it later
                await asyncio.shield(preparing)
        self._make_room()
        keys = {seat: _new_key() for seat, bot in enumerate(setup.bots) if not bot}
        keys |= {SPECTATOR: _new_key(), OWNER: _new_key()}
        self.store.add(rules.digest, rules.json, setup, {key: seat for seat, key in keys.items()})
        asyncio.get_running_loop().call_later(SECONDS_IN_MEMORY, id, box)  # guests are on the way
        return {
            "seats": [
                {"name": name or f"p{seat + 1}", "key": keys.get(seat)}
                for seat, name in enumerate(setup.names)
            ],
            "spectators": keys[SPECTATOR],
            "owner": keys[OWNER],
        }

    def _make_room(self) -> None:
        if self.store.count() >= self.settings.most_tables:
            unused = [each for each in self.store.forgotten(DAYS_KEPT) if each not in self.rooms]
            if not unused:
                message = (
                    f"This server keeps at most {self.settings.most_tables} tables. Close one."
                )
                raise Refusal("too-many-tables", message, 503)
            self.store.remove(unused[0])

    async def close_table(self, key: str) -> None:
        table, seat = self.store.find(key)
        if seat != OWNER:
            raise Refusal("not-yours", "Only whoever laid a table may close it.", 403)
        async with self._opening[table]:
            self.store.remove(table)
            if room := self.rooms.pop(table, None):
                room.close()
        self._opening.pop(table, None)

    async def enter(self, key: str) -> tuple[Room, int | None]:
        """The table that a key opens, and its seat there: None for a spectator."""
        table, seat = self.store.find(key)
        async with self._opening[table]:
            self.store.find(key)  # it may have been closed meanwhile
            if table not in self.rooms:
                room = await Room.open(table, self.store, self.workshop, self.settings)
                room.is_designers = room.setup.folder == str(self.shelf.folder)
                self.rooms[table] = room
                self._put_away_later(table)
                await self._reload(room)
            return self.rooms[table], seat if seat >= 0 else None

    def _put_away_later(self, table: int) -> None:
        def put_away() -> None:
            if room := self.rooms.get(table):
                if room.guests or self._opening[table].locked():
                    return self._put_away_later(table)
                self.rooms.pop(table).close()

        asyncio.get_running_loop().call_later(SECONDS_IN_MEMORY, put_away)

    def save_scenario(self, room: Room, after: int) -> str:
        """Gives only the new file's name, since the file holds the seed."""
        folder = Path(room.setup.folder)
        names = (f"scenarios/position-{number}.yaml" for number in count(1))
        name = next(name for name in names if not (folder / name).exists())
        state, moves = room.sitting.state_after(after), room.sitting.moves[:after]
        self.settings.save_scenario(folder / name, state, moves)
        return name

    async def follow_the_designer(self, stop: asyncio.Event) -> None:
        from watchfiles import awatch

        try:
            async for _ in awatch(*self.shelf.watched_folders(), stop_event=stop):
                for table in list(self.rooms):
                    async with self._opening[table]:
                        if room := self.rooms.get(table):
                            await self._reload(room)
        except OSError as error:
            self.settings.tell_host(f"Tables will not reload, as files cannot be watched: {error}")

    async def _reload(self, room: Room) -> None:
        """If the files have an error, the table shows it and keeps the rules that it has."""
        if not room.is_designers:
            return
        setup, parameters = room.setup, room.box.rules.parameters
        try:
            arguments = setup.game, setup.mods, len(setup.names), parameters
            rules = await asyncio.to_thread(self.shelf.rules, *arguments)
            if rules != room.box.rules:
                await room.change_rules(await self.workshop.box(rules))
            room.show_problem(None)
        except PlayspecError as error:
            room.show_problem(str(error))
