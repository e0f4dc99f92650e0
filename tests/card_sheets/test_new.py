"""`new --from-table`, on sheets as their authors keep them."""

import re
from pathlib import Path

import pytest

from card_sheets.looking import deck, warnings_of

SAMPLES = Path(__file__).with_name("samples")
CARDS = {
    "Night Market v0.4.csv": 4 + 2 + 1 + 3 + 2,
    "duel.csv": 4 + 2 + 3 + 2 + 1,
    "oiseaux.csv": 3 + 1 + 2 + 4,
    "yama.tsv": 3 + 1 + 2 + 2,
    "gems.csv": 6,
    "prompts.csv": 5,
}


@pytest.fixture
def new(cli, save):
    """What `new` prints of a sheet, with single spaces."""

    def run(table, file="cards.csv", *arguments):
        save(file, table)
        code, printed = cli("new", "demo", "--from-table", file, *arguments)
        assert code == 0, printed
        return " ".join(printed.split())

    return run


@pytest.mark.parametrize("sample", CARDS)
def test_a_sheet_becomes_a_game_that_is_tested_and_simulated(write, cli, sample):
    code, printed = cli("new", "demo", "--from-table", SAMPLES / sample)
    assert (code, f"has {CARDS[sample]} cards" in printed) == (0, True), printed
    assert Path("demo", sample).read_bytes() == (SAMPLES / sample).read_bytes()
    assert len(deck()) == CARDS[sample]
    assert [each for each in warnings_of() if "not UTF-8" not in each] == []
    assert "is never used" not in cli("validate", "demo", "--players", 2)[1]
    code, printed = cli("test", "demo", "--players", 2, "--games", 3)
    assert (code, "leaves your hand" in printed) == (0, True), printed
    code, printed = cli("simulate", "demo", "--games", 50, "--jobs", 1)
    assert code == 0, printed


def test_it_says_what_it_took_each_column_for(new):
    printed = new((SAMPLES / "duel.csv").read_text(encoding="utf-8"), "duel.xlsx")
    for line in (
        "Name the card's name",
        "Qty how many copies",
        "School a word, which makes the kind School: card.school",
        "Requires code that says when the card may be played: card.requires",
        "On play code that runs when the card is played: card.on_play",
        "Trigger when the card's trigger fires",
        "The cards call damage, gain. So far each only logs",
    ):
        assert line in printed


def test_a_column_that_is_half_code_has_its_slips_named(new):
    printed = new(
        "Name,On play,Each turn,At the end\n"
        "Pie,gain 2 coins,,me.coins / 3\n"
        "Owl,Draw(2),me.coins += 1,2 * count(me.played)\n"
    )
    for words in "write 'gain(2)'", "Did you mean 'draw'?", "write '//'", "no rule runs yet":
        assert words in printed


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Name,At the end\nHall,me.coins / 2\nFish,\n", "write '//'"),
        ("Name,On play\nHall,me.coins += 2\nFish,me.coin += 1\n", "Did you mean 'coins'?"),
        ("Name,On play\nA,draw_card()\nB,draw_cards(2)\n", "The cards call draw_card, draw_cards."),
        ("Name,Text\nA,Gain a coin.\nB,Worth me.coins at the end\n", "Text the card's text"),
        ("Name,On play\nFish,me.debt += 1\n", "has debt, from 0. So far each counts as points"),
        ("Name,Cost,Points,Size,On play\nElk,1,2,3,draw(this.size)\n", "No rule uses cost yet."),
    ],
)
def test_it_says_what_it_could_not_read_or_only_guessed(new, sheet, words):
    assert words in new(sheet)


def test_a_second_type_in_a_cell_is_not_silently_a_third(new, cli):
    new("Name,Type\nCod,Fish\nEel,Fish\nMace,Spice\n")
    (sheet,) = Path("demo").glob("*.csv")
    sheet.write_text(sheet.read_text("utf-8") + 'Curry,"Fish, Spice"\n', "utf-8")
    assert "'Fish, Spice' counts as one word" in cli("validate", "demo")[1]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("count(Fish)", "'me.hand where it.type == Fish'"),
        ("count(me.hand[Fish])", "'me.hand where it.type == Fish'"),
        ("me.hand > 2", "write count(me.hand)"),
    ],
)
def test_a_first_try_at_counting_is_told_the_way(new, cli, code, words):
    new("Name,Type\nCod,Fish\nEel,Fish\n")
    with Path("demo/game.yaml").open("a", encoding="utf-8") as game:
        game.write(f"    tried: {code}\n")
    assert words in cli("validate", "demo")[1]


def test_the_rulebook_has_the_starting_figures_and_no_note_of_the_designer(new, cli):
    new("Name,Flavour,Design notes,On play\nElk,It is shy.,Far too strong.,me.coins += 1\n")
    game = Path("demo/game.yaml")
    game.write_text(game.read_text("utf-8").replace("coins: int", "coins: int = 3"), "utf-8")
    shown = cli("show", "demo")[1]
    assert "It is shy." in shown and "too strong" not in shown
    assert "Each player starts with: coins 3." in shown


def test_the_rulebook_tells_of_ties_and_of_steps_that_have_no_text(new, cli):
    new("Name,On play\nElk,me.coins += 1\n")
    game = Path("demo/game.yaml")
    text = game.read_text("utf-8").replace("Put a card from your hand on the discards.", "''")
    game.write_text(text + "  ties: [me.coins, -count(me.hand)]\n", "utf-8")
    shown = cli("show", "demo")[1]
    for words in (
        "Drawing: Draw.",
        "It changes discards.",
        "by the most coins, then the least in hand.",
    ):
        assert words in shown


def test_the_cards_do_what_their_cells_say(new, write, cli):
    new(
        "Name,Copies,Needs,Effect,When,Reaction\n"
        "Pinch,1,,target.life -= 2,,\n"
        "Greed,1,me.life < 0,draw(1),,\n"
        "Tithe,1,,,after draw,owner.life += 10\n"
    )
    scenario = """
        playspec: 1
        scenario: Greed needs a wound, and draws
        start: choice
        given: {p1.hand: [Pinch], p2.hand: [Greed], p1.played: [Tithe], deck: []}
        steps:
          - {move: p1 play Pinch p2, expect: {p2.life: -2, p1.life: 10}}
          - {move: p2 play Greed p1, expect: {p1.life: 100}}  # Greed's draw, and 8 more turns
    """
    unhurt = scenario.split("steps")[0].replace("[Pinch], p2.hand: [Greed]", "[Greed]")
    files = (
        write("a.yaml", scenario),
        write("b.yaml", unhurt + "steps: [refused: p1 play Greed p2]"),
    )
    code, printed = cli("test", "demo", *files)
    assert (code, "2 passed" in printed) == (0, True), printed


@pytest.mark.parametrize(
    ("table", "cards", "words"),
    [
        ("Name\nLonely Oak", 1, "has 1 card."),
        ("Name,Amount\nelk,4\nowl,2", 6, "Amount how many copies; if it is not"),
        ("Label,Cards per deck\nRed Elk,4\nOwl,1", 5, "Label the card's name"),
        ("Name,Qty,Count\nelk,4,9\nowl,2,9", 6, "Count a number: card.count"),
        ("Colour,Number\nRed,7\nRed,7\nBlue,2", 3, "The column 'Number' looks like a quantity"),
        ("Name,Cost\nBeasts,\nElk,4\nBirds,\nOwl,5", 2, "Row 4, 'Birds', is left out as a heading"),
        ("Name,Qty,Cost\nElk,2,4\nOwl,3,5\nTotal,9,", 5, "Row 4, 'Total', is left out as a total"),
        ("Name,Hand,Move,End\nif,1,2,3\nme,1,2,3\nnone,1,2,3\nCard,1,2,3", 4, "card.card_move"),
        ("Name,Cost,Cost %,⚔️,🛡️\nelk,1,5,2,3", 1, "Cost % a number: card.card_cost"),
        ("Name,Text,Text\nelk,Run.,Flee.", 1, "another column has the same heading"),
        ("Name,Effect\nelk,win the game\nowl,lose 2 life", 2, "Effect the card's text"),
        ("Name,When,Effect\nelk,on play,me.life += 1", 1, "it fires no trigger, as 'on play'"),
        ("Name,Qty,Text\nRogue,2,Rob.\nGuard,2,Stop.\nCoin,4,", 8, "but it is read as an item"),
        ("Name,Qty\nKing,\nPawn,8\nQueen,\nRook,2", 12, "but it is read as an item"),
        ("Name,Text\nSerfs,\nKnight,Go.\nWolves,\nMage,Zap.", 4, "but it is read as an item"),
        ("Name,Qty\nElk,2\nOwl,3\nTotal,=SUM(B2:B3)", 5, "'Total', is left out as a total"),
        ("Name,X,Y\nelk,4,1\nowl,2,1", 2, "X a number: card.x"),
        ("Name,Effect\na,foe.life -= 1\nb,target.life -= 2\nc,None\nd,none", 4, "is played"),
        ("Name,Effect\na,for q in players: q.gold += 1\nb,move this to discard", 2, "is played"),
        ('Name,Effect\na,"gain(gold, 1)"\nb,"gain(""wood"", 2)"', 2, "The cards call gain."),
        ("Name,Power,Effect\nelk,2,me.life += power", 1, "own field is 'this.power'"),
        ("Name,On death\nelk,me.life -= 1", 1, "code that no rule runs yet"),
        ("Name,Effect\nelk,discard(1)\nowl,play()", 2, "The cards call discard, play."),
        ("Name,Effect\nelk,me.life += foo\nowl,me.life += 1", 2, "Unknown name 'foo'"),
    ],
)
def test_an_odd_sheet_gives_its_cards_and_says_how(new, table, cards, words):
    assert words in new(table)
    assert len(deck()) == cards


def test_a_sheet_cannot_take_the_place_of_the_games_own_file(cli, write):
    code, printed = cli("new", "demo", "--from-table", write("game.yaml", "Name\nElk"))
    assert (code, "needs another name" in printed) == (2, True)


def test_a_sheet_and_an_encoding_may_be_named(cli, write, save):
    save("box.xlsx", "Name\nElk")
    assert cli("new", "one", "--from-table", "box.xlsx#Cards")[0] == 0
    write("pl.csv", "").write_bytes("Nazwa;Ilość\nŻółw;2".encode("cp1250"))
    assert cli("new", "two", "--from-table", "pl.csv", "--encoding", "cp1250")[0] == 0
    assert (deck("one"), deck("two")) == (["Elk"], ["Żółw", "Żółw"])


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("Name,Cost", "cards.csv:1:1: This table has a header and no cards"),
        ("Elk,1,4\nOwl,2,5", "cards.csv:1:1: This row looks like a card"),
        ("Name,Qty\nElk,?\nOwl,TBD", "cards.csv:2:5: Row 2, column 'Qty'.*cards.csv:3:5: Row 3"),
    ],
)
def test_a_sheet_that_cannot_be_read_writes_nothing(cli, save, table, words):
    save("cards.csv", table)
    code, printed = cli("new", "demo", "--from-table", "cards.csv")
    assert (code, Path("demo").exists()) == (1, False)
    assert re.search(words, printed, re.DOTALL), printed


def test_sentences_under_any_heading_are_the_text_and_a_total_may_go_stale(new, write):
    table = "Name,Qty,Notes,Wording\nElk,2,It is too dear.,Draw a card.\nOwl,3,,\nTotal,5,,"
    assert "Wording the card's text" in new(table)
    write("demo/cards.csv", table.replace("Elk,2", "Elk,1"))
    assert (len(deck()), warnings_of()) == (4, [])
