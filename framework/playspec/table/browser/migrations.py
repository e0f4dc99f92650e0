"""The formats of the tables database."""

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
    """,
    """
    ALTER TABLE tables ADD laid REAL NOT NULL DEFAULT 0;
    UPDATE tables SET laid = opened;
    ALTER TABLE tables ADD is_over INTEGER NOT NULL DEFAULT 0;  -- as of when it was last open
    ALTER TABLE tables ADD rematch INTEGER REFERENCES tables ON DELETE SET NULL;
    ALTER TABLE tables ADD series TEXT;  -- as JSON, and as it stood before this game
    ALTER TABLE seats ADD holder TEXT NOT NULL DEFAULT 'host';
    ALTER TABLE seats ADD stand_in TEXT;
    ALTER TABLE seats ADD has_resigned INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX links_by_table ON links (table_id);
    CREATE TABLE host (key TEXT NOT NULL);
    """,
]
