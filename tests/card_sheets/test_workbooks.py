import datetime
import zipfile

import openpyxl
import pytest

import playspec
from card_sheets.looking import deck
from playspec.engine.blueprint import Blueprint

CARDS = [["Name", "Qty", "Text"], ["Red Elk", 2, "Run._x000D_\nHide."], ["Owl", 1, "Hoot."]]
DECK = ["Red Elk", "Red Elk", "Owl"]


@pytest.fixture
def workbook(write, lay_out):
    def save(keys="", hidden=(), **sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "veryHidden" if title in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(path := write("demo/cards.xlsx", ""))
        lay_out(None, keys, file="cards.xlsx")
        return path

    return save


def test_an_escaped_carriage_return_is_a_line_break(workbook):
    workbook(Cards=CARDS)
    (table,) = Blueprint.find("demo").sources.attachments
    assert '"Run.\nHide."' in table.text


def test_a_hidden_sheet_is_no_rival(workbook, lay_out):
    workbook(hidden=["Old"], Old=[["name"], ["mole"]], Cards=CARDS)
    assert deck() == DECK
    lay_out(None, file="cards.xlsx#Old")
    assert deck() == ["mole"]


def test_strict_open_xml_reads_alike(workbook):
    with zipfile.ZipFile(path := workbook(Cards=CARDS)) as usual:
        parts = {name: usual.read(name) for name in usual.namelist()}
    with zipfile.ZipFile(path, "w") as strict:
        for name, data in parts.items():
            for space in b"spreadsheetml", b"officeDocument":
                data = data.replace(
                    b"schemas.openxmlformats.org/%s/2006/" % space,
                    b"purl.oclc.org/ooxml/%s/" % space,
                )
            strict.writestr(name, data)
    assert deck() == DECK


def test_a_spoilt_cell_matters_only_where_it_is_read(workbook):
    rows = [
        ["Name", "Edited", "Ratio", "Sum"],
        ["Owl", datetime.date(2024, 1, 2), "#DIV/0!", "=1+2"],
    ]
    workbook(Cards=rows)
    assert deck() == ["Owl"]
    workbook("fields: {edited: int, ratio: int, sum: int}", Cards=rows)
    with pytest.raises(playspec.SpecError) as caught:
        deck()
    places = [str(each).splitlines()[-1] for each in caught.value.problems]
    assert places == [f"This is cell {column}2 of 'Cards'." for column in "BCD"]
