"""Which rows of a sheet are cards, and what each column gives."""

import pytest

import playspec
from card_sheets.looking import deck, warnings_of
from helpers import evaluate, legal

in_both_forms = pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx"])

HABITS = {
    "real names": (
        'Name,Cost\nTide Witch,3\n"Ila, of the Reef",5\nCook\'s Knife,1\n"Al ""Oar"" Ney",2\nWhy?',
        ["Tide Witch", "Ila, of the Reef", "Cook's Knife", 'Al "Oar" Ney', "Why?"],
    ),
    "qty": ("Card Name,Qty,Cost\nRaft,3,1\nTall Ship, 2,3", ["Raft"] * 3 + ["Tall Ship"] * 2),
    "hash": ("Name,# Copies,Cost\nrook,2,3\npawn,3,5", ["rook"] * 2 + ["pawn"] * 3),
    "marked and zero": ("Card,Count,Cost\nrook,2x,3\nking,0,9\npawn,x1,5", ["rook"] * 2 + ["pawn"]),
    "unread columns": (
        'Title,Count,Cost,Rules Text,Art,Est. Worth\nLow Sun,2,1,"Wait.\nDraw.",a.png,1.25',
        ["Low Sun"] * 2,
    ),
    "no names": ("Rank,Gem,Cost\n1,Ruby,3\n1,Ruby,3\n2,Onyx,5", ["Card 1", "Card 1", "Card 2"]),
    "dashes": ("Name,Cost,Speed\nGate,-,2\nEcho,—,n/a\nOx,N/A,1", ["Gate", "Echo", "Ox"]),
    "namesakes": ("Name,Cost\nSide Step,0\nSide Step,1", ["Side Step"] * 2),
    "weighted total": ("Name,Copies,Cost\nelk,2,4\nowl,1,5\nTotal,3,13", ["elk", "elk", "owl"]),
    "unlabelled total": ("Name,Copies,Cost\nelk,2,4\nowl,1,5\n,3,", ["elk", "elk", "owl"]),
    "repeated header": ("Name,Cost\nelk,4\nName,Cost\nowl,5", ["elk", "owl"]),
    "title": ("Woods v2,\nnot for print,\n,\nName,Cost\nelk,4\n-,-\nowl,5", ["elk", "owl"]),
    "a card that speaks of totals": (
        "Name,Cost\nelk,4\nTotal War,7\nowl,5",
        ["elk", "Total War", "owl"],
    ),
}


@in_both_forms
@pytest.mark.parametrize("habit", HABITS)
def test_a_usual_habit_gives_the_right_cards_without_a_word(lay_out, habit, file):
    table, cards = HABITS[habit]
    lay_out(table, "fields: {cost: int}", file=file)
    assert (deck(), warnings_of()) == (cards, [])


@in_both_forms
def test_namesakes_differ_and_a_dash_is_an_empty_cell(load, file):
    table = "Name,Cost,Speed\nSide Step,—,n/a\nSide Step,1,2\nOx,3,-\nOx,3,-"
    game = load(table, "fields: {cost: int, speed: int = 7}", file=file)
    assert legal(game.start()) == ["card Side_Step_1", "card Side_Step_2", "card Ox"]
    asked = ["c.cost for c in Card", "c.speed for c in Card"]
    assert evaluate(game, asked) == [[0, 1, 3, 3], [7, 2, 7, 7]]


def test_a_column_that_no_rule_reads_is_kept_as_text(lay_out, cli):
    lay_out("Name,Flavour,Est. Worth\nelk,It came at dawn.,1.25")
    code, printed = cli("show", "demo")
    assert (code, "It came at dawn." in printed, "1.25" in printed) == (0, True, True)
    lay_out(None, rules="phases: {main: ''}\nvalues: {v: elk.flavour}")
    assert "Its column 'Flavour' is only text until" in cli("validate", "demo")[1]


def test_a_workbook_of_one_column_is_never_split(lay_out):
    lay_out("Name\nGo; stop\nUp; down", file="cards.xlsx")
    assert deck() == ["Go; stop", "Up; down"]


def test_a_list_of_one_column_keeps_its_commas(lay_out):
    lay_out('Name\n"Ila, of the Reef"\nStop; go\nOne, two\nElk\nOwl\nOx')
    assert deck() == ["Ila, of the Reef", "Stop; go", "One, two", "Elk", "Owl", "Ox"]


FULL = "Elk,2,4\nOwl,3,5\n"
STRAYS = {
    "sections": ("Beasts,,\nElk,2,4\nBirds,,\nOwl,3,5", ["Beasts", "Birds"], []),
    "decorated": (f"-- Woods --,,\n{FULL}", ["-- Woods --"], []),
    "a note": (f"{FULL}\nNote: too dear,,", ["Note: too dear"], []),
    "subtotal": (f"{FULL}Woods total,5,", ["Woods total"], []),
    "total on top": (f"Total,5,\n{FULL}", ["Total"], []),
    "stale, with a colon": (f"{FULL}Total:,9,", ["Total:"], []),
    "one section": (f"Beasts,,\n{FULL}", [], ["Beasts"]),
    "stale": (f"{FULL}Total,9,", [], ["Total"]),
    "a count": (f"{FULL}Deck size,5,", [], ["Deck size"]),
    "a section with its count": (f"Beasts,5,\n{FULL}", [], ["Beasts"]),
}


@in_both_forms
@pytest.mark.parametrize("habit", STRAYS)
def test_a_heading_or_a_total_never_becomes_a_card_silently(lay_out, habit, file):
    rows, left_out, kept = STRAYS[habit]
    lay_out(f"Name,Copies,Cost\n{rows}", file=file)
    assert set(deck()) == {"Elk", "Owl", *kept}
    said = [each.split("'")[1] for each in warnings_of()]
    assert said == left_out + kept
    for verdict, cards in ("null", []), ("{}", said):
        settled = ", ".join(f'"{name}": {verdict}' for name in said)
        lay_out(None, f"items: {{{settled}}}", file=file)
        assert (set(deck()), warnings_of()) == ({"Elk", "Owl", *cards}, [])


def test_a_heading_may_have_a_note(lay_out):
    lay_out("Name,Copies,Cost,Text\nBeasts,,,These stay\nElk,1,3,\nBirds,,,One use\nOwl,1,5,")
    assert (deck(), len(warnings_of())) == (["Elk", "Owl"], 2)


def test_a_card_that_only_looks_like_a_total_is_asked_about_and_can_be_kept(lay_out):
    lay_out("Name,Cost\nAdd,1\nMinus,4\nSum,2\nTimes,3")
    assert "'Sum' looks like a total" in warnings_of()[0]
    lay_out("Name,Cost\nAdd,1\nMinus,4\nSum,5", "items: {Sum: {}}")
    assert deck() == ["Add", "Minus", "Sum"]


def test_code_that_never_runs_and_a_stray_plural_are_noticed(lay_out):
    card = "fields: {sort: Sort}"
    game = lay_out("Name,Sort,When won\nElk,Beast,me.life += 1\nOwl,Beasts,", card)
    game.write_text(game.read_text().replace("  Card:", "  Sort: {words_of: Card.sort}\n  Card:"))
    said = " ".join(warnings_of())
    assert "'When won' looks like code" in said and "'Beasts' and 'Beast'" in said


@pytest.mark.parametrize(
    ("when", "code", "words"),
    [
        ("after rest if me != owner", "me.life += 1", ["it is they who gain"]),
        ("after rest if me != owner", "owner.life += 1", []),
        ("after rest", "me.life += 1", ["even if a rival holds the card"]),
        ("after rest if me == owner", "me.life += 1", []),
    ],
)
def test_a_card_that_pays_another_than_its_holder_is_noticed(lay_out, when, code, words):
    card = "triggers: {power: {active_in: Player.played}}"
    rules = "phases: {main: {turns: players}}\nactions: {rest: {in: main}}"
    lay_out(f"Name,Power.when,Power\nElk,{when},{code}", card, rules)
    assert all(each in said for each, said in zip(words, warnings_of(), strict=True))


@pytest.mark.parametrize(
    ("word", "items", "count"), [("Fod", "", 1), ("Wood", "", 0), ("Fod", ", items: [Fod]", 0)]
)
def test_a_lone_word_that_is_a_letter_from_another_is_noticed(lay_out, word, items, count):
    game = lay_out(f"Name,Sort\nPie,Food\nBun,Food\nJam,{word}", "fields: {sort: Sort}")
    kind = f"  Sort: {{words_of: Card.sort{items}}}\n  Card:"
    game.write_text(game.read_text().replace("  Card:", kind))
    assert sum("'Fod' and 'Food' count as" in each for each in warnings_of()) == count
    assert len(warnings_of()) == count


def test_a_second_row_of_headings_is_no_card(lay_out):
    lay_out(f"Name,Copies,Cost\n,(each),(gold)\n{FULL}")
    assert (set(deck()), len(warnings_of())) == ({"Elk", "Owl"}, 1)


def test_a_heading_is_noticed_beside_a_column_that_was_filled_down(lay_out):
    lay_out("Row,Name,Copies,Cost\n1,Beasts,,\n2,Elk,2,4\n3,Birds,,\n4,Owl,3,5")
    assert [each.split("'")[1] for each in warnings_of()] == ["Beasts", "Birds"]


def test_sections_are_noticed_in_a_table_of_two_columns(lay_out):
    lay_out("Name,Cost\nBeasts,\nElk,4\nBirds,\nOwl,5")
    assert [each.split("'")[1] for each in warnings_of()] == ["Beasts", "Birds"]


def test_a_warning_about_a_table_reaches_every_way_in(lay_out, cli):
    game = lay_out("Name,Amount\nelk,4\nowl,2")
    for command in ("validate",), ("run",), ("show",), ("simulate", "--games", 2):
        code, printed = cli(command[0], "demo", *command[1:])
        assert (code, printed.count("'Amount' looks like a quantity")) == (0, 1)
    with pytest.warns(Warning, match="'Amount' looks like a quantity"):
        playspec.load(game)


@pytest.mark.parametrize("heading", ["#", "How many", "Per deck", "item-count", "Number", "24"])
def test_a_left_out_column_that_looks_like_a_quantity_is_asked_about(lay_out, heading):
    lay_out(f"Name,{heading}\nelk,3\nowl,1")
    assert [f"'{heading}' looks like a quantity" in each for each in warnings_of()] == [True]
    for meaning, cards in ("copies", 4), ("none", 2):
        lay_out(None, f'columns: {{"{heading}": {meaning}}}')
        assert (len(deck()), warnings_of()) == (cards, [])


def test_a_column_that_numbers_the_rows_is_no_quantity(lay_out):
    lay_out("#,Name,No.,⚔️\n1,elk,31,2\n2,owl,17,2\n3,ox,40,5")
    assert (deck(), warnings_of()) == (["elk", "owl", "ox"], [])


def test_columns_maps_any_heading_and_a_column_of_words_makes_a_kind(load):
    game = load(
        "Beast,Herd,Price ($),Sort,Marks\n"
        'Red Elk,2,4,Big Game,"Swift, Night Eyes"\nOwl,1,5,bird,Night Eyes\nTit,1,1,Bird,none',
        """
        columns: {Beast: name, Herd: copies, Price ($): cost, Sort: type}
        fields: {cost: int, type: Type, marks: list of Mark}
        """,
        "  Type: {words_of: Card.type}\n  Mark: {words_of: Card.marks}\nphases: {main: ''}",
    )
    asked = ["Type", "sum(c.cost for c in Card)", "Card where night_eyes in it.marks", "Tit.type"]
    assert evaluate(game, asked) == [["Big_Game", "bird"], 14, ["Red_Elk"] * 2 + ["Owl"], "bird"]


@pytest.mark.parametrize(
    ("table", "keys", "words"),
    [
        ("Name,Qty,Count\nelk,1,2", "", "1:10: The columns 'Qty' and 'Count' could both give"),
        ("Name,Herd\nelk,1", "columns: {Hred: copies}", "no column 'Hred'. Did you mean 'Herd'?"),
        ("Name,Herd\nelk,1", "columns: {Herd: copys}", "'copys'. Did you mean 'copies'?"),
        ("Name,Qty\nelk,?", "", "2:5: Row 2, column 'Qty': '?' is not a whole number"),
        ("Name,Qty\nelk,-1", "", "2:5: Row 2, column 'Qty': The number of copies cannot be"),
        ("Name,Qty\nelk,3¹", "", "'3¹' has a raised or circled digit"),
        ("Name,Qty\nelk,2-4", "", "'2-4' looks like a range"),
        ('Name,Cost\nelk,"1,000"', "fields: {cost: list of int}", "has a thousands mark"),
        ("Name\nelk", "encoding: big6", "There is no encoding 'big6'"),
        ("Name\nelk", "encoding: hex", "There is no encoding 'hex'"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_way_out(load, table, keys, words):
    with pytest.raises(playspec.SpecError) as caught:
        load(table, keys)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Żółta łódź", "cp1250"), ("Işığın Kılıcı", "cp1254"), ("飛龍在天", "big5")],
)
def test_any_encoding_can_be_named(lay_out, write, name, encoding):
    write("demo/cards.csv", "").write_bytes(f"Name,Qty\n{name},2".encode(encoding))
    lay_out(None, f"encoding: {encoding}")
    assert (deck(), warnings_of()) == ([name] * 2, [])
    write("demo/cards.csv", f"\ufeffName,Qty\n{name},1")  # as it is later saved again
    assert (deck(), warnings_of()) == ([name], [])


def test_a_table_that_is_not_in_its_named_encoding_is_refused(load, write):
    write("demo/cards.csv", "").write_bytes("Name\nélan".encode("cp1252"))
    with pytest.raises(playspec.SpecError, match=r"cards\.csv:1:1: This is not ascii text"):
        load(None, "encoding: ascii")
