"""Keeps tables in SQLite. A move is acknowledged only once it is on the disk.

Every later release must open this file whole. So it holds only what the spec's format keeps
stable: the files, the seed, and the moves as text. States are rebuilt from those.
"""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from playspec.engine.observation import Decision
from playspec.engine.spec_copy import SpecCopy
from playspec.errors import PlayspecError
from playspec.model.series import Series
from playspec.table.browser.migrations import MIGRATIONS
from playspec.table.browser.refusals import Refusal
from playspec.table.browser.seating import Link, Seating, Setup, new_key

DURABLY = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"

_APPLICATION = int.from_bytes(b"Play")
_DAY = 24 * 3600
_SEAT = "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_LINK = "INSERT INTO links VALUES (?, ?, ?, ?)"


class DatabaseInUse(PlayspecError):
    """Another server has it."""


class About(NamedTuple):
    """What a list of tables says of one."""

    setup: Setup
    laid: float  # in seconds since 1970
    made: int
    is_over: bool


@dataclass(frozen=True)
class StoredTable:
    """`edition` counts undos and reloads, after which the same prompt can come round again."""

    id: int
    spec: SpecCopy
    setup: Setup
    edition: int
    moves: list[Decision]
    is_over: bool
    invitation: str | None  # its key
    rematch: int | None  # the table that was laid after it


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds every seed and every link
            self._db = sqlite3.connect(path, timeout=1)
            try:
                self._prepare()
                self.host_key = self._host_key()
            except BaseException:
                self._db.close()
                raise
        except (OSError, sqlite3.Error) as error:
            is_busy = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
            reason = "another server is using it" if is_busy else getattr(error, "strerror", error)
            message = f"{path}: cannot keep tables here: {reason}. Choose a file with --database."
            raise (DatabaseInUse if is_busy else PlayspecError)(message) from None

    def _prepare(self) -> None:
        """Writes nothing until the file is known to be ours, and no newer than we are."""
        db, newest = self._db, len(MIGRATIONS)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # before any read, or WAL shares memory
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if application != _APPLICATION and (
            application or found or db.execute("SELECT 1 FROM sqlite_master").fetchall()
        ):
            raise sqlite3.Error("it is some other program's database")
        if found > newest:
            formats = f"it is in format {found}, and this Playspec reads up to {newest}"
            raise sqlite3.Error(f"{formats}. A newer release wrote it, so upgrade to open it")
        stamp = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {newest};"
        steps = ";".join([*MIGRATIONS[found:], stamp]) if found < newest else ""
        # This takes the lock, which is then kept. A migration that fails changes nothing.
        db.executescript(f"{DURABLY} BEGIN EXCLUSIVE; {steps} COMMIT; PRAGMA foreign_keys = ON;")

    def _host_key(self) -> str:
        """Made once, so that a bookmark of the host's lobby lasts."""
        with self._db as db:
            query = "INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)"
            db.execute(query, [new_key()])
            return str(db.execute("SELECT key FROM host").fetchone()[0])

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM tables")[0][0])

    def add(
        self, spec: SpecCopy, setup: Setup, links: Mapping[str, Link], after: int | None = None
    ) -> int:
        """`after` is the table whose rematch it is."""
        with self._writing() as db:
            self._keep(spec)
            row = spec.digest, setup.game, json.dumps(setup.mods), setup.folder, setup.seed
            query = "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, 0, ?, ?, 0, NULL, ?)"
            series = setup.series and json.dumps(setup.series.as_data())
            table = db.execute(query, (*row, now := time.time(), now, series)).lastrowid or 0
            db.executemany(_SEAT, [(table, seat, *each) for seat, each in enumerate(setup.seats)])
            db.executemany(_LINK, [(key, table, *link) for key, link in links.items()])
            db.execute("UPDATE tables SET rematch = ? WHERE id = ?", (table, after))
        return table

    def reseat(self, table: int, seat: int, seating: Seating, key: str | None) -> None:
        """`key` is a new link to the seat."""
        with self._writing() as db:
            db.execute(_SEAT, (table, seat, *seating))
            if key:
                db.execute(_LINK, (key, table, *Link("player", seat)))

    def mark_over(self, table: int, *, is_over: bool) -> None:
        with suppress(Refusal), self._writing() as db:  # it only labels the table in a list
            db.execute("UPDATE tables SET is_over = ? WHERE id = ?", (is_over, table))

    def keys(self, table: int) -> dict[Link, str]:
        rows = self._read("SELECT role, seat, key FROM links WHERE table_id = ?", table)
        return {Link(role, seat): key for role, seat, key in rows}

    def owned(self, owners: Sequence[str] | None) -> list[int]:
        """Newest first: the tables of these owners' keys and their rematches; or with None, all."""
        query = """
            WITH RECURSIVE found(id) AS (
                SELECT table_id FROM links
                WHERE role = 'owner' AND (? OR key IN (SELECT value FROM json_each(?)))
                UNION SELECT rematch FROM tables JOIN found USING (id) WHERE rematch NOT NULL
            ) SELECT id FROM found ORDER BY id DESC
        """
        return [table for (table,) in self._read(query, owners is None, json.dumps(owners))]

    def about(self, table: int) -> About:
        ((game, mods, folder, seed, series, laid, is_over, made),) = self._read(
            "SELECT game, mods, folder, seed, series, laid, is_over,"
            " (SELECT count(*) FROM moves WHERE table_id = id) FROM tables WHERE id = ?",
            table,
        )
        query = f"SELECT {', '.join(Seating._fields)} FROM seats WHERE table_id = ? ORDER BY seat"
        rows = (Seating(*row) for row in self._read(query, table))
        seats = [each._replace(has_resigned=bool(each.has_resigned)) for each in rows]
        series = series and Series.from_data(json.loads(series), len(seats))
        setup = Setup(game, json.loads(mods), folder, seed, seats, series)
        return About(setup, laid, made, bool(is_over))

    def find(self, key: str) -> tuple[int, Link]:
        """The table that a key opens."""
        query = "SELECT table_id, role, seat FROM links WHERE key = ?"
        for table, role, seat in self._read(query, key):
            return table, Link(role, seat)
        raise Refusal("no-table", "This link leads to no table. It may have been closed.", 404)

    def open(self, table: int) -> StoredTable:
        with suppress(Refusal), self._writing() as db:  # a full disk need not stop anyone looking
            db.execute("UPDATE tables SET opened = ? WHERE id = ?", (time.time(), table))
        query = "SELECT json, edition, rematch FROM tables JOIN specs ON digest = spec WHERE id = ?"
        ((spec, edition, rematch),) = self._read(query, table)
        about, invitation = self.about(table), self.keys(table).get(Link("invitation"))
        played = edition, self.moves(table), about.is_over
        return StoredTable(table, SpecCopy(spec), about.setup, *played, invitation, rematch)

    def moves(self, table: int) -> list[Decision]:
        query = "SELECT seat, text, time FROM moves WHERE table_id = ? ORDER BY number"
        return [Decision(*row) for row in self._read(query, table)]

    def write_moves(
        self, table: int, first: int, moves: Sequence[Decision], edition: int | None = None
    ) -> None:
        """These take the place of all moves from number `first` on."""
        rows = [(table, n, m.seat, m.text, m.time) for n, m in enumerate(moves, first)]
        with self._writing() as db:
            db.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", (table, first))
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
            if edition is not None:
                db.execute("UPDATE tables SET edition = ? WHERE id = ?", (edition, table))

    def change_spec(self, table: int, spec: SpecCopy, edition: int) -> None:
        with self._writing() as db:
            self._keep(spec)
            row = spec.digest, edition, table
            db.execute("UPDATE tables SET spec = ?, edition = ? WHERE id = ?", row)
            self._drop_unused_specs()

    def remove(self, table: int) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table,))
            self._drop_unused_specs()

    def unopened_for(self, days: int) -> list[int]:
        """The tables that nobody has opened for so long, oldest first."""
        query = "SELECT id FROM tables WHERE opened < ? ORDER BY opened"
        return [table for (table,) in self._read(query, time.time() - days * _DAY)]

    def _keep(self, spec: SpecCopy) -> None:
        self._db.execute("INSERT OR IGNORE INTO specs VALUES (?, ?)", (spec.digest, spec.json))

    def _drop_unused_specs(self) -> None:
        self._db.execute("DELETE FROM specs WHERE digest NOT IN (SELECT spec FROM tables)")

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            message = f"The server could not read its database: {error}."
            raise Refusal("not-read", message, 503) from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            message = f"The server could not save this, so it did not happen: {error}."
            raise Refusal("not-saved", message, 503) from None
