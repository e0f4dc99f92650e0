"""The first release read every row as an item, and left out `# Copies`. What it stored still opens.

It wrote the files in `first_release/`: a record, and a tables database, which is kept as its dump.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from card_sheets.looking import deck
from playspec.dsl.kinds import INT
from playspec.dsl.table_cells import plain_cell, words_in
from playspec.errors import Cell, Location, Source
from playspec.spec.nodes import Text
from table.browser.visiting import Server, Visitor

STORED = Path(__file__).with_name("first_release")


@pytest.fixture
def woods(write):
    """The game's folder, made again from the record."""
    record = json.loads((STORED / "woods.json").read_text(encoding="utf-8"))
    write("woods/cards.csv", record["attachments"][0]["text"])
    return write("woods/game.yaml", record["sources"][0]["text"]).parent


def test_its_record_replays_though_the_sheet_now_reads_otherwise(woods, cli):
    assert deck("woods") == ["elk"] * 3 + ["owl"] * 2
    code, printed = cli("replay", STORED / "woods.json")
    assert (code, "p1 take Beasts" in printed, "is verified" in printed) == (0, True, True)
    assert cli("run", "woods", "--record", "new.json")[0] == 0
    assert cli("replay", "new.json")[0] == 0


def test_cells_that_are_now_refused_as_ambiguous_keep_their_reading():
    def cell(text):
        source = Source("cards.csv", "cards.csv", text, is_of_revision_1=True)
        return Text(text, Location(source, 0, len(text), Cell(2, 0)))

    assert [plain_cell(cell(each), INT) for each in ("3¹", "2-4")] == ["31", "2-4"]
    assert [*words_in(cell("1,000"), None)] == ["1", "000"]


@pytest.mark.parametrize("folder", ["woods", "gone"])
def test_its_stored_table_goes_on(woods, tmp_path, folder):
    with closing(sqlite3.connect(path := tmp_path / "tables.sqlite")) as database:
        database.executescript((STORED / "tables.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE tables SET folder = ?", [str(tmp_path / folder)])
        ((key,),) = database.execute("SELECT key FROM links WHERE seat = 0")
        database.commit()
    with Server(path, "woods") as server, closing(Visitor(server, key)) as visitor:
        assert visitor.move("take Birds") == {"type": "done"}
        visitor.after(3)
        assert [line["text"] for line in visitor.log] == [
            "p1 take Beasts",
            "p2 take Total",
            "p1 take Birds",
        ]
