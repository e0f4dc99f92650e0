"""Keeps tables in SQLite. A move is acknowledged only once it is on the disk."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from playspec.engine.narration import Decision
from playspec.errors import PlayspecError
from playspec.table.browser.guard import Refusal

FORMAT = 1
SPECTATOR, OWNER = -1, -2  # in place of a seat, for a key
PRAGMAS = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"

_APPLICATION = int.from_bytes(b"Play")
_DAY = 24 * 3600
_SCHEMA = f"""
BEGIN;
CREATE TABLE rules (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, rules TEXT NOT NULL REFERENCES rules,
    setup TEXT NOT NULL, edition INTEGER NOT NULL, opened REAL NOT NULL
);
CREATE TABLE keys (
    key TEXT PRIMARY KEY, at_table INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL
);
CREATE TABLE moves (
    at_table INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
    seat INTEGER, text TEXT NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (at_table, number)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Setup:
    """How a table was laid. `bots` has None for a person; `folder` is a designer's, or empty."""

    game: str
    mods: list[str]
    names: list[str]
    bots: list[str | None]
    reflexes: list[str]
    seed: int
    folder: str


@dataclass(frozen=True)
class Saved:
    """`edition` counts undos and reloads, after which the same prompt can come round again."""

    rules: str
    setup: Setup
    edition: int
    moves: list[Decision]


class Store:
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
        is_new = not self._number("SELECT count(*) FROM sqlite_master")
        if not is_new and self._number("PRAGMA application_id") != _APPLICATION:
            raise sqlite3.Error("it is some other program's database")
        if not is_new and (found := self._number("PRAGMA user_version")) != FORMAT:
            raise sqlite3.Error(f"it is in format {found}, and this Playspec reads format {FORMAT}")
        self._db.executescript(f"{PRAGMAS} PRAGMA foreign_keys = ON; {_SCHEMA * is_new}")
        self._db.executescript("BEGIN EXCLUSIVE; COMMIT;")  # takes the lock, which is then kept

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        return self._number("SELECT count(*) FROM tables")

    def add(self, digest: str, rules: str, setup: Setup, keys: dict[str, int]) -> int:
        with self._writing() as db:
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (digest, rules))
            row = digest, json.dumps(astuple(setup)), time.time()
            table = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, 0, ?)", row).lastrowid
            rows = [(key, table, seat) for key, seat in keys.items()]
            db.executemany("INSERT INTO keys VALUES (?, ?, ?)", rows)
        assert table
        return table

    def find(self, key: str) -> tuple[int, int]:
        """The table and the seat that a link's key opens."""
        row = self._db.execute("SELECT at_table, seat FROM keys WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise Refusal("no-table", "This link leads to no table. It may have been closed.", 404)
        return row[0], row[1]

    def open(self, table: int) -> Saved:
        with self._writing() as db:
            db.execute("UPDATE tables SET opened = ? WHERE id = ?", (time.time(), table))
        query = "SELECT json, setup, edition FROM tables JOIN rules ON digest = rules WHERE id = ?"
        rules, setup, edition = self._db.execute(query, (table,)).fetchone()
        return Saved(rules, Setup(*json.loads(setup)), edition, self.moves(table))

    def moves(self, table: int) -> list[Decision]:
        query = "SELECT seat, text, time FROM moves WHERE at_table = ? ORDER BY number"
        return [Decision(*row) for row in self._db.execute(query, (table,))]

    def write_moves(
        self, table: int, first: int, moves: Sequence[Decision], edition: int | None = None
    ) -> None:
        """These take the place of all moves from number `first` on."""
        rows = [(table, n, m.seat, m.text, m.time) for n, m in enumerate(moves, first)]
        with self._writing() as db:
            db.execute("DELETE FROM moves WHERE at_table = ? AND number >= ?", (table, first))
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
            if edition is not None:
                db.execute("UPDATE tables SET edition = ? WHERE id = ?", (edition, table))

    def change_rules(self, table: int, digest: str, rules: str, edition: int) -> None:
        with self._writing() as db:
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (digest, rules))
            row = digest, edition, table
            db.execute("UPDATE tables SET rules = ?, edition = ? WHERE id = ?", row)
            self._drop_unused_rules()

    def remove(self, table: int) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table,))
            self._drop_unused_rules()

    def forgotten(self, days: int) -> list[int]:
        """The tables that nobody has opened for so long, oldest first."""
        query = "SELECT id FROM tables WHERE opened < ? ORDER BY opened"
        return [table for (table,) in self._db.execute(query, (time.time() - days * _DAY,))]

    def _drop_unused_rules(self) -> None:
        self._db.execute("DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM tables)")

    def _number(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            message = f"The server could not save this, so it did not happen: {error}."
            raise Refusal("not-saved", message, 503) from None
