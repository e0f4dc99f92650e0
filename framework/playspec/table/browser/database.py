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
from typing import Any, Literal, NamedTuple

from playspec.engine.observation import Decision
from playspec.engine.spec_copy import SpecCopy
from playspec.errors import PlayspecError
from playspec.table.browser.refusals import Refusal

# Script n takes a database from format n to n + 1; an empty file is in format 0. To change the
# format, add a script at the end. One that has been released is never edited.
MIGRATIONS = [
    """
    CREATE TABLE specs (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        spec TEXT NOT NULL REFERENCES specs,
        game TEXT NOT NULL,
        mods TEXT NOT NULL,  -- a JSON list of names
        folder TEXT,  -- a designer's
        seed INTEGER NOT NULL,
        edition INTEGER NOT NULL,
        opened REAL NOT NULL  -- in seconds since 1970
    );
    CREATE TABLE seats (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        bot TEXT,
        reflex TEXT NOT NULL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE links (
        key TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        role TEXT NOT NULL,
        seat INTEGER
    );
    CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,  -- none for a timeout
        text TEXT NOT NULL,
        time INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    """
]
DURABLY = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"

_APPLICATION = int.from_bytes(b"Play")
_DAY = 24 * 3600


class Seating(NamedTuple):
    name: str
    bot: str | None  # None for a person
    reflex: str


class Link(NamedTuple):
    """What a key allows at its table."""

    role: Literal["player", "spectator", "owner"]
    seat: int | None = None


@dataclass(frozen=True)
class Setup:
    """How a table was laid."""

    game: str
    mods: list[str]
    folder: str | None  # a designer's
    seed: int
    seats: list[Seating]


@dataclass(frozen=True)
class StoredTable:
    """`edition` counts undos and reloads, after which the same prompt can come round again."""

    id: int
    spec: SpecCopy
    setup: Setup
    edition: int
    moves: list[Decision]


class Database:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds every seed and every link
            self._db = sqlite3.connect(path, timeout=1)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise
        except (OSError, sqlite3.Error) as error:
            is_busy = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
            reason = "another server is using it" if is_busy else getattr(error, "strerror", error)
            message = f"{path}: cannot keep tables here: {reason}. Choose a file with --database."
            raise PlayspecError(message) from None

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

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM tables")[0][0])

    def add(self, spec: SpecCopy, setup: Setup, links: Mapping[str, Link]) -> None:
        with self._writing() as db:
            self._keep(spec)
            row = spec.digest, setup.game, json.dumps(setup.mods), setup.folder, setup.seed
            query = "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, 0, ?)"
            table = db.execute(query, (*row, time.time())).lastrowid
            seats = [(table, seat, *seating) for seat, seating in enumerate(setup.seats)]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", seats)
            keys = [(key, table, *link) for key, link in links.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", keys)

    def find(self, key: str) -> tuple[int, Link]:
        """The table that a key opens."""
        query = "SELECT table_id, role, seat FROM links WHERE key = ?"
        for table, role, seat in self._read(query, key):
            return table, Link(role, seat)
        raise Refusal("no-table", "This link leads to no table. It may have been closed.", 404)

    def open(self, table: int) -> StoredTable:
        with suppress(Refusal), self._writing() as db:  # a full disk need not stop anyone looking
            db.execute("UPDATE tables SET opened = ? WHERE id = ?", (time.time(), table))
        ((spec, game, mods, folder, seed, edition),) = self._read(
            "SELECT json, game, mods, folder, seed, edition"
            " FROM tables JOIN specs ON digest = spec WHERE id = ?",
            table,
        )
        query = "SELECT name, bot, reflex FROM seats WHERE table_id = ? ORDER BY seat"
        seats = [Seating(*row) for row in self._read(query, table)]
        setup = Setup(game, json.loads(mods), folder, seed, seats)
        return StoredTable(table, SpecCopy(spec), setup, edition, self.moves(table))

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
