import pytest

import playspec
from helpers import evaluate

GAME = """
    components:
      Card:
        table: cards.csv
        fields: {build_cost: int, rare: bool, faces: list of int, beats: optional Card}
    phases: {main: ""}
"""
ROWS = [
    ["name", "copies", "build_cost", "rare", "faces", "beats"],
    ["café", "2", "3", "true", "1 2", ""],
    ["龙", "", "-1", "false", "", "café"],
]


def joined(rows, delimiter=",", newline="\n"):
    return "".join(delimiter.join(row) + newline for row in rows)


FORMS = {
    "plain": joined(ROWS).encode(),
    "byte-order mark": joined(ROWS).encode("utf-8-sig"),
    "utf-16 with tabs": joined(ROWS, "\t", "\r\n").encode("utf-16"),
    "semicolons": joined(ROWS, ";").encode(),
    "quoted": joined([[f'"{cell}"' for cell in row] for row in ROWS]).encode(),
    "title and gaps": joined([["My cards"], [], ROWS[0], ["", ""], *ROWS[1:], []]).encode(),
    "loose header": joined([[" Name", "COPIES", "Build cost", *ROWS[0][3:]], *ROWS[1:]]).encode(),
    "spreadsheet": joined(
        [ROWS[0], ["café", "2.0", "3.0", "TRUE", '"1, 2"', ""], ROWS[2]]
    ).encode(),
    "spare columns": joined([[*row, "", ""] for row in ROWS]).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_loads_alike_in_every_ordinary_form(make, write, form):
    write("demo/cards.csv", "").write_bytes(FORMS[form])
    asked = ["Card", "café.build_cost", "café.rare", "café.faces", "龙.build_cost", "龙.beats"]
    assert evaluate(make(GAME), asked) == [["café", "café", "龙"], 3, True, [1, 2], -1, "café"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("build_cost", "bild_cost", "cards.csv:1:13: Row 1 lacks the column 'build_cost'"),
        (",3,", ",three,", "cards.csv:2:8: Row 2, column 'build_cost': Unknown name 'three'"),
        (",3,", ",3.5,", "cards.csv:2:8: Row 2, column 'build_cost': There are no fractions"),
        (",true,", ",2,", "Row 2, column 'rare': Expected bool"),
        (",café\n", ",cafe\n", "Row 3, column 'beats': Unknown name 'cafe'. Did you mean 'café'?"),
        ("龙", "café", "Row 3, column 'beats': Several items are named 'café'"),
        ("1 2,", "1,2,3", "In row 2, column 7 has no heading"),
        ("1 2", '"1 2', "cards.csv:2:1: This row cannot be read"),
        ("rare", "copies", "The column 'copies' is given twice"),
    ],
)
def test_a_bad_table_is_an_error_with_file_row_and_column(make, write, old, new, words):
    write("demo/cards.csv", joined(ROWS).replace(old, new))
    with pytest.raises(playspec.SpecError) as caught:
        make(GAME)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("name,size\nrome,1\nrome,2", "Row 3, column 'name': 'rome' is also in row 2"),
        ("name,size\nrome,1\n,2", "Row 3 has nothing in the column 'name'"),
        ("town,size\nrome,1", "needs a header row with the column 'name'"),
    ],
)
def test_each_row_of_a_board_needs_a_name_of_its_own(make, write, table, words):
    write("demo/map.csv", table)
    with pytest.raises(playspec.SpecError, match=words):
        make("components: {City: {graph: true, table: map.csv}}\nphases: {main: ''}")


def test_a_card_that_lacks_its_name_is_warned_of(make, write):
    write("demo/cards.csv", joined(ROWS).replace("龙", ""))
    with pytest.warns(Warning, match="This row has nothing in the column 'name'"):
        assert evaluate(make(GAME), ["Card"]) == [["café", "café", "Card_1"]]


def test_a_field_by_a_kind_may_have_a_column_for_each_entry(make, write):
    write("demo/cards.csv", "name,Cost.Stone,cost.wood\nhut,,2\nwall,3,1")
    game = make("""
        components:
          Good: {items: [wood, clay, stone]}
          Card: {table: cards.csv, fields: {cost: int by Good = 7}}
        phases: {main: ""}
    """)
    assert evaluate(game, ["hut.cost", "wall.cost"]) == [[2, 7, 7], [1, 7, 3]]


def test_a_missing_column_is_an_error(make, write):
    write("demo/cards.csv", joined([row[:2] + row[3:] for row in ROWS]))
    with pytest.raises(playspec.SpecError, match="csv:1:1: Row 1 lacks the column 'build_cost'"):
        make(GAME)


def test_a_missing_table_offers_the_nearest_file(make, write):
    write("demo/card.csv", joined(ROWS))
    with pytest.raises(playspec.SpecError, match=r"game.yaml:6:12: .* Did you mean 'card.csv'"):
        make(GAME)


def test_a_link_to_no_item_is_an_error(make, write):
    write("demo/map.csv", "name,links\nrome,paris\nparis,rome londn\nlondon,")
    with pytest.raises(
        playspec.SpecError, match=r"map.csv:3:12: Row 3, column 'links': This links"
    ):
        make("components: {City: {graph: true, table: map.csv}}\nphases: {main: ''}")


def test_a_mod_replaces_a_table_and_keeps_the_rules_of_its_items(make, write):
    write("demo/cards.csv", "name,worth\nace,1")
    write("mine/cards.csv", "name,worth\nace,11")
    mod = "playspec: 1\nmod: mine\nextends: demo\ncomponents: {Card: {table: cards.csv}}"
    body = """
        components:
          Card:
            table: cards.csv
            fields: {worth: int}
            items:
              ace: {triggers: {t: {modifies: bonus, is: this.worth}}}
        values: {bonus: 0}
        phases: {main: ""}
    """
    assert evaluate(make(body), ["bonus"]) == [1]
    assert evaluate(make(body, mods=[write("mine/mine.yaml", mod)]), ["bonus"]) == [11]
