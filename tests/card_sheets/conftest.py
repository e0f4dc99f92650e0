import csv
import io
import re
import textwrap

import openpyxl
import pytest

import playspec

GAME = """\
playspec: 1
name: demo
players: 2
components:
  Player:
    fields: {life: int, hand: zone of Card, played: zone of Card}
  Table:
    fields: {deck: pile of Card}
  Card:
"""
PICKING = "phases: {main: choose card from Card}"


@pytest.fixture
def save(write):
    """Writes CSV text to a file, or to a workbook in which numbers are numbers."""

    def save_table(name, text):
        path = write(name, text)
        if path.suffix == ".xlsx":
            book = openpyxl.Workbook()
            book.active.title = "Cards"
            for row in csv.reader(io.StringIO(path.read_text(encoding="utf-8"))):
                book.active.append(
                    [int(c) if re.fullmatch(r" *-?[0-9]+", c) else c or None for c in row]
                )
            book.save(path)
        return path

    return save_table


@pytest.fixture
def lay_out(write, save):
    """Writes the game `demo`. `card` has the keys of the kind Card, and `rules` all the rest."""

    def write_game(table, card="", rules=PICKING, file="cards.csv"):
        if table is not None:
            save(f"demo/{file.partition('#')[0]}", table)
        keys = textwrap.indent(f"table: {file}\n{textwrap.dedent(card)}", "    ")
        return write("demo/game.yaml", f"{GAME}{keys}\n{textwrap.dedent(rules)}")

    return write_game


@pytest.fixture
def load(lay_out):
    def load_game(table, card="", rules=PICKING, file="cards.csv", **options):
        return playspec.load(lay_out(table, card, rules, file), **options)

    return load_game
