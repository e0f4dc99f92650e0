"""Files as editors and spreadsheets save them."""

import datetime
import json
import unicodedata
from pathlib import Path

import openpyxl
import pytest

import playspec
from helpers import legal
from playspec.dsl.checker import check
from playspec.engine.blueprint import Blueprint
from playspec.files import guessed_encodings, read_source

HEAD = "playspec: 1\nname: demo\nplayers: 2\n"
GAME = (
    HEAD
    + """\
components:
  Card:
    table: TABLE
    fields: {cost: int, rare: bool, faces: list of int}
phases: {main: choose card from Card}
"""
)
HEADER = ["name", "copies", "cost", "rare", "faces"]
ROWS = [HEADER, ["café", 2, 3, True, "1 2"], ["龙", None, -1, False, 4]]
CARDS = {"café": (2, 3, 1, (1, 2)), "龙": (1, -1, 0, (4,))}


@pytest.fixture
def cards(write):
    """Each item's copies and fields, when the game has this table."""

    def read(table):
        blueprint = Blueprint.find(write("demo/game.yaml", GAME.replace("TABLE", table)))
        kind = check(blueprint.spec, 2, {}, []).kinds["Card"]
        return {
            item.name: (item.copies, *(field.start(item.face) for field in kind.fields.values()))
            for item in kind.items
        }

    return read


@pytest.fixture
def workbook(write):
    def save(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(write("demo/cards.xlsx", ""))

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("name\ncafé\n龙", each) for each in ("utf-16-le", "utf-16-be", "utf-32")),
        *(
            (each, "cp1252")
            for each in ("café", "name\nüber\n", "Größe, “à 5 €” – señor", "opções", "Müller’s")
        ),
        *((each, "gbk") for each in ("name\n龙", "text: 每位玩家抽三张牌，然后弃一张。", "红,蓝")),
        pytest.param(
            GAME * 4 + "# 火球, 冰箭, 治疗, 巨龙\n", "gbk", id="a spec with little Chinese"
        ),
    ],
)
def test_text_reads_alike_in_each_encoding(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_source(tmp_path / "file").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["name\n♠♥♦♣\n", "name\né\n½\nà\n", "name\nace\n"])
def test_unicode_is_read_rightly_however_unlike_writing_it_is(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_source(tmp_path / "file").text == text


@pytest.mark.parametrize(
    "data",
    [
        "card龙".encode("gbk"),
        "колода карт".encode("cp1251"),
        "gałąź".encode("cp1250"),
        "カードを引く".encode("cp932"),
        "카드를 한 장 뽑고 차례를 마칩니다".encode("cp949"),
        "café".encode() + " thé".encode("cp1252"),
        b"ab\x81\n",
    ],
)
def test_an_encoding_that_is_in_doubt_is_not_guessed_silently(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    (warning,) = guessed_encodings([read_source(tmp_path / "file")])
    assert "name its encoding beside 'table'" in warning.message


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"a\x81\n", "encoding is not clear"), (b"PK\x03\x04\x14\x00", "This is a workbook")],
)
def test_what_is_no_text_is_refused(tmp_path, data, words):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(playspec.SpecError, match=words):
        read_source(tmp_path / "file")


def test_validate_says_how_it_read_a_legacy_file(cli, write):
    body = "components: {Card: {items: [café]}}\nphases: {main: choose card from Card}"
    write("demo/game.yaml", "").write_bytes((HEAD + body).encode("cp1252"))
    code, printed = cli("validate", "demo")
    assert code == 0
    assert "game.yaml:4:29: Warning: This file is not UTF-8" in printed
    assert "read as Windows-1252, which gives 'café'" in printed


def test_accents_and_vowel_signs_are_part_of_a_name(make):
    apart = unicodedata.normalize("NFD", "café")
    kind = "components: {K: {items: [café, राजा]}}\n"
    body = f"{kind}phases:\n  main: choose k from [{apart}, राजा]"
    assert legal(make(body).start()) == ["k café", "k राजा"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("phases:\n\u00a0\u00a0main: ''", "5:1: This line is indented with a wide or no-break"),
        ("phases：\n  main: ''", "This is a fullwidth colon. Write a plain ':'"),
        ("phases:\n  main: log “hello”", "Write plain quotes"),
        ("phases:\n  main: win（me）", "fullwidth left parenthesis. Write a plain '('"),
        ("values:\n  v: {is: 1 in [1, 2]}", "in quotes"),
    ],
)
def test_a_lookalike_character_is_named(make, body, words):
    with pytest.raises(playspec.SpecError) as caught:
        make(body)
    assert words in str(caught.value)


def test_an_alias_is_a_copy_and_may_be_merged_in(make, write):
    write("demo/more.yaml", "components: {A: {items: {z: 1}}}")
    body = """
        include: more.yaml
        components:
          A: &kind {items: {x: 1}}
          B: *kind
          C: {<<: *kind, fields: {n: int}}
        phases: {main: choose n from 100 * count(A) + 10 * count(B) + count(C)..211}
    """
    assert legal(make(body).start()) == ["n 211"]


@pytest.mark.parametrize(
    "row", ["café;2,0;3,00;WAHR;1,2", "café;+2;３;yes;1.0 2.0", "café;2.0E+00; 3.0 ;1;[1, 2]"]
)
def test_cells_read_alike_however_a_spreadsheet_spells_them(cards, write, row):
    write("demo/tables/cards.csv", f"sep=;\n{';'.join(HEADER)}\n{row}\n龙;;−1;No;4")
    assert cards("tables\\cards.csv") == CARDS


def test_notes_and_a_row_of_totals_are_no_items(cards, write):
    rows = "café,2,3,true,1 2,too dear,x\n龙,,-1,false,4,,\n"
    write("demo/cards.csv", f"{','.join(HEADER)},Notes,# art\n{rows}Total,2,2")
    assert cards("cards.csv") == CARDS
    write("demo/cards.csv", f"{','.join(HEADER)},Notes,# art\n{rows}Total,2,9")
    assert cards("cards.csv") == CARDS | {"Total": (2, 9, 0, ())}


def test_a_list_that_ends_in_zero_is_no_decimal(cards, write):
    write("demo/cards.csv", f'{",".join(HEADER)}\n3.0,1,1,true,"1,0"')
    assert cards("cards.csv") == {"3": (1, 1, 1, (1, 0))}


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("1.000", "a decimal or a thousands mark"),
        ("1,200", "a decimal or a thousands mark"),
        ("(3)", "may be a negative number"),
        ("2024-01-02", "is a date"),
        ("2-Jan", "is a date"),
        ("?", "is not a whole number"),
        ("#REF!", "'#REF!' is a spreadsheet's error"),
    ],
)
def test_a_cell_that_could_mean_two_things_is_refused(cards, write, cell, words):
    write("demo/cards.csv", f"{';'.join(HEADER)}\nace;1;{cell};true;")
    with pytest.raises(playspec.SpecError, match=f"cards.csv:2:7: Row 2, column 'cost': .*{words}"):
        cards("cards.csv")


def test_a_workbook_gives_the_same_items(cards, workbook):
    workbook(Notes=[["Read me"]], Cards=[["My cards"], [], *ROWS[:2], [], ROWS[2]])
    assert cards("cards.xlsx") == CARDS


def test_one_of_several_sheets_is_named(cards, workbook):
    workbook(Tiles=[HEADER, ["wall"]], Cards=ROWS)
    with pytest.raises(playspec.SpecError, match=r"Tiles, Cards. Say which, as in 'cards.xlsx#"):
        cards("cards.xlsx")
    with pytest.raises(playspec.SpecError, match=r"no sheet 'Card'. Did you mean 'Cards'"):
        cards("cards.xlsx#Card")
    assert cards("cards.xlsx#Cards") == CARDS


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        ("=1+2", "This formula was never worked out"),
        ("#REF!", "'#REF!' is a spreadsheet's error"),
        (datetime.date(2024, 1, 2), "is a date"),
        (2.5, "There are no fractions"),
    ],
)
def test_a_bad_cell_in_a_workbook_is_named(cards, workbook, cost, words):
    workbook(Cards=[HEADER, [], ["ace", 1, cost]])
    with pytest.raises(playspec.SpecError, match=f"xlsx:3:7: Row 3, column 'cost': .*{words}") as e:
        cards("cards.xlsx")
    assert "This is cell C3 of 'Cards'." in str(e.value)


def test_a_file_that_is_no_workbook_is_refused(cards, write):
    write("demo/cards.xlsx", "name\nace")
    with pytest.raises(playspec.SpecError, match=r"game.yaml:6:12: cards.xlsx is damaged"):
        cards("cards.xlsx")


def test_a_record_carries_a_workbook_as_text_and_replays_however_it_is_saved(
    cli, cards, workbook, tmp_path
):
    workbook(Cards=ROWS)
    cards("cards.xlsx")
    assert cli("run", "demo", "--seed", 1, "--record", "game.json")[0] == 0
    (tmp_path / "demo" / "cards.xlsx").unlink()
    text = (tmp_path / "game.json").read_text(encoding="utf-8")
    (table,) = json.loads(text)["attachments"]
    assert table["text"].splitlines()[1:] == ["café,2,3,True,1 2", "龙,,-1,False,4"]
    expected = cli("replay", "game.json")
    assert expected[0] == 0
    for encoding in ("utf-8-sig", "utf-16", "gbk"):
        (tmp_path / "game.json").write_text(text, encoding=encoding, newline="\r\n")
        assert cli("replay", "game.json") == expected


def test_a_record_replays_after_another_program_has_rewritten_it(cli, write):
    write(
        "demo/game.yaml", HEAD + "components: {K: {items: [🐉]}}\nphases: {main: choose k from K}"
    )
    assert cli("run", "demo", "--seed", 1, "--record", "game.json")[0] == 0
    expected = cli("replay", "game.json")
    assert expected[0] == 0
    record = json.loads(read_source(Path("game.json")).text, parse_int=float)
    for indent in (None, "\t"):
        write("game.json", json.dumps(record, indent=indent, sort_keys=True))
        assert cli("replay", "game.json") == expected


def test_yaml_takes_truths_and_numbers_that_were_pasted_from_a_spreadsheet(cards, write):
    items = "items: {café: {copies: 2.0, cost: 3.00, rare: TRUE, faces: [1.0, 2]}}"
    write("demo/cards.csv", f"{','.join(HEADER)}\n龙,,-1,false,4")
    assert cards(f"cards.csv\n    {items}") == CARDS


def test_a_required_mod_cannot_be_a_link_out_of_the_folder(make, write):
    mod = "playspec: 1\nmod: {}\nextends: demo\n"
    secret = write("secret.yaml", mod.format("inner"))
    write("demo/mods/outer.yaml", mod.format("outer") + "require: inner")
    (secret.parent / "demo" / "mods" / "inner.yaml").symlink_to(secret)
    with pytest.raises(playspec.SpecError, match="only files in its own folder"):
        make("phases: {main: ''}", mods=["outer"])
