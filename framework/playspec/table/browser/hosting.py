"""Lays new tables and rematches, and lists a host's. No other code hands out a table's keys."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from playspec.engine.naming import seat_name
from playspec.engine.series import moved_on, new_series, next_blueprint, seed_of_next
from playspec.engine.spec_copy import SpecCopy
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.database import Database
from playspec.table.browser.live_table import LiveTable
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.seating import Link, Seating, Setup, is_given_up, links_for, new_key
from playspec.table.browser.settings import Settings
from playspec.table.browser.tables import SECONDS_IN_MEMORY, Tables

_DAYS_KEPT = 30  # a full server makes room by closing a table that nobody has opened for so long


class Hosting:
    def __init__(
        self, settings: Settings, lobby: Lobby, tables: Tables, database: Database
    ) -> None:
        self._settings, self._lobby = settings, lobby
        self._tables, self._database = tables, database

    async def lay(self, order: dict[str, Any]) -> dict[str, Any]:
        self._lobby.check(order)
        self._table_to_replace()  # a full server refuses before it compiles
        game, mods, seats = order["game"], order["mods"], [*map(_seating, order["seats"])]
        decks = [seat.get("deck", "") for seat in order["seats"]]
        spec = await self._lobby.spec(game, mods, len(seats), order["parameters"], decks)
        compiled = await self._tables.compiler.compile(spec)
        series = new_series(compiled.game, order.get("series"), order.get("until"))
        setup = Setup(game, mods, self._tables.folder, self._seed_for(compiled), seats, series)
        if {seating.bot for seating in seats} - {None, "random"}:
            preparing = self._tables.bots.prepare(compiled)
            if compiled.is_timed:  # a race cannot wait for it later
                await preparing
        return self._summary(self._add(compiled, setup, spec)) | {
            "warnings": compiled.deck_warnings
        }

    def lay_rematch(self, table: LiveTable) -> None:
        """Once for each table. Each link of the old one then leads on to its like at the new.

        In a series it is the next game, with each player a seat further on; or a new series.
        """
        if not table.is_over:
            raise Refusal("not-over", "A rematch waits for the end of this game.")
        if table.rematch is not None:
            return
        seats = [each._replace(stand_in=None, has_resigned=False) for each in table.setup.seats]
        setup = replace(table.setup, seed=self._seed_for(table.compiled), seats=seats)
        spec = table.compiled.spec
        if series := table.series:
            series = series._replace(results=()) if series.is_over else series
            seed = (
                seed_of_next(table.setup.seed, series)
                if self._settings.seed is not None
                else setup.seed
            )
            setup = replace(setup, seed=seed, seats=moved_on(seats), series=series)
            if rules := next_blueprint(table.compiled.game):
                spec = SpecCopy.of(rules.sources, len(seats), dict(rules.parameters))
        table.rematch = self._add(table.compiled, setup, spec, after=table.id)
        table.changed()

    def key_of_rematch(self, table: LiveTable, link: Link) -> str | None:
        if table.rematch is None:
            return None
        if table.setup.series and link.seat is not None:
            link = link._replace(seat=(link.seat - 1) % len(table.setup.seats))
        return self._database.keys(table.rematch).get(link)

    def listing(self, host: str, owners: Sequence[str]) -> list[dict[str, Any]]:
        """Newest first: the tables of these owners with their rematches, or all for the host."""
        is_host = secrets.compare_digest(host.encode(), self._database.host_key.encode())
        return [self._summary(each) for each in self._database.owned(None if is_host else owners)]

    def _summary(self, id_: int) -> dict[str, Any]:
        """It has no key that a guest took."""
        about, keys = self._database.about(id_), self._database.keys(id_)
        seats = about.setup.seats
        return {
            "game": about.setup.game,
            "mods": about.setup.mods,
            "laid": int(1000 * about.laid),
            "made": about.made,
            "is_over": about.is_over or is_given_up(seats),
            "seats": [
                {
                    "name": each.name or seat_name(seat),
                    "bot": each.bot,
                    "is_open": each.is_open,
                    "key": keys.get(Link("player", seat)) if each.holder == "host" else None,
                }
                for seat, each in enumerate(seats)
            ],
            "invitation": keys.get(Link("invitation")),
            "spectators": keys[Link("spectator")],
            "owner": keys[Link("owner")],
        }

    def _seed_for(self, compiled: CompiledGame) -> int:
        seed = secrets.randbits(63) if self._settings.seed is None else self._settings.seed
        compiled.game.start(seed)  # a fault in the set-up is told now, and leaves no table
        return seed

    def _add(
        self, compiled: CompiledGame, setup: Setup, spec: SpecCopy, after: int | None = None
    ) -> int:
        if (old := self._table_to_replace()) is not None:
            self._database.remove(old)
        links = {new_key(): link for link in links_for(setup.seats)}
        id_ = self._database.add(spec, setup, links, after)
        # Nothing else holds the compiled game until somebody follows a link.
        asyncio.get_running_loop().call_later(SECONDS_IN_MEMORY, lambda: compiled)
        return id_

    def _table_to_replace(self) -> int | None:
        """None if there is room for another as it is."""
        most = self._settings.most_tables
        if self._database.count() < most:
            return None
        for id_ in self._database.unopened_for(_DAYS_KEPT):
            if not self._tables.is_in_memory(id_):
                return id_
        message = f"This server keeps at most {most} tables. Close one."
        raise Refusal("too-many-tables", message, 503)


def _seating(ordered: dict[str, Any]) -> Seating:
    seating = Seating(ordered["name"].strip(), ordered["bot"] or None, ordered["reflex"])
    return seating._replace(holder="nobody") if ordered.get("is_open") else seating
