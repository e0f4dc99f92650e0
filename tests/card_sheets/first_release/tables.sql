PRAGMA application_id = 1349280121;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE links (
        key TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        role TEXT NOT NULL,
        seat INTEGER
    );
INSERT INTO "links" VALUES('yj6pHOPifpbmoSY5zIBdQZuM',1,'player',0);
INSERT INTO "links" VALUES('R5OrjRFLTUe16xOGpfDkKQZz',1,'player',1);
INSERT INTO "links" VALUES('vllJWXn7f3kMjqBGQxc_oqvA',1,'spectator',NULL);
INSERT INTO "links" VALUES('PMzA577nlvHjvl6YO2PgrDu_',1,'owner',NULL);
CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,  -- none for a timeout
        text TEXT NOT NULL,
        time INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,0,'take Beasts',0);
INSERT INTO "moves" VALUES(1,1,1,'take Total',0);
CREATE TABLE seats (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        bot TEXT,
        reflex TEXT NOT NULL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'',NULL,'average');
INSERT INTO "seats" VALUES(1,1,'',NULL,'average');
CREATE TABLE specs (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "specs" VALUES('3b9e96d670c7a672cef92de5b81be51298f4bf97de2c0cc06140f4fbe0f5e1eb','{"attachments": [{"name": "woods/game.yaml:cards.csv", "text": "Name,# Copies,Cost\nBeasts,,\nelk,3,4\nBirds,,\nowl,2,5\nTotal,5,22\n"}], "mods": [], "parameters": {}, "players": 2, "sources": [{"name": "woods/game.yaml", "text": "playspec: 1\nname: woods\nplayers: 2\ncomponents:\n  Card: {table: cards.csv, fields: {cost: int}}\n  Player: {fields: {hand: zone of Card}}\n  Table: {fields: {deck: pile of Card}}\nphases:\n  main: {steps: [deal, turn]}\n  deal: |\n    move Card to deck\n    shuffle deck\n  turn: {turns: players, until: not deck}\nactions:\n  take: {in: turn, args: {card: deck}, do: move card to me.hand}\nscoring: {lines: {cards: count(me.hand), costs: sum(c.cost for c in me.hand)}}\n"}]}');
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
INSERT INTO "tables" VALUES(1,'3b9e96d670c7a672cef92de5b81be51298f4bf97de2c0cc06140f4fbe0f5e1eb','woods','[]','FOLDER',1,0,1.79858795192509055135e+09);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
