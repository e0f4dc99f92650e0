import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

MM = 72 / 25.4
GAME = """
    playspec: 1
    name: deck
    players: 2
    components:
      Card: {table: cards.csv, fields: {cost: int}}
      Player: {fields: {coins: int, hand: {type: zone of Card, visible: owner}}}
    phases: {main: {turns: players, text: Take turns to bow.}}
    actions: {bow: {in: main, do: me.coins += 1}}
"""
CARDS = """
    name,copies,cost,text,art
    Wolf,8,3,Bite a sheep.,wolf.png
    Дракон,2,7,{nb} **x** <b>y</b>,
"""


@pytest.fixture
def deck(write):
    write("deck/game.yaml", GAME), write("deck/cards.csv", CARDS)
    Image.effect_noise((300, 200), 60).save("deck/wolf.png")


def pages(file="deck.pdf"):
    return [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(file)]


def spots(page, word):
    """The middle of each, in millimetres from the left."""
    text = page.get_textpage()
    found = (each.span() for each in re.finditer(word, text.get_text_range()))
    return [(text.get_charbox(a)[0] + text.get_charbox(b - 1)[2]) / 2 / MM for a, b in found]


def test_each_copy_has_its_name_figures_and_text_and_a_picture_is_embedded_once(cli, deck):
    assert cli("print", "deck")[0] == 0
    first, _, second, _, *rest = pages()
    assert (first.count("Bite a sheep."), first.count("Cost"), second.count("Дракон")) == (8, 9, 1)
    assert "{nb} **x** <b>y</b>" in second and "Take turns to bow." in rest[-1]
    assert Path("deck.pdf").read_bytes().count(b"/Width 300") == 1


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cards_are_poker_size_and_their_backs_lie_behind_them(cli, deck, paper, size):
    cli("print", "deck", "--paper", paper)
    document = pypdfium2.PdfDocument("deck.pdf")
    assert [each / MM for each in document[0].get_size()] == pytest.approx(size, abs=0.1)
    left, middle, right = spots(document[0], "Wolf")[:3]
    assert (middle - left, right - middle) == pytest.approx((63, 63), abs=0.1)
    # The last card is alone, at the left. Turning the sheet over puts that at the right.
    assert spots(document[3], "deck") == pytest.approx([size[0] / 2 + 63], abs=0.5)


def test_saving_ink_uses_under_half_as_much(cli, deck):
    def ink(*options):
        cli("print", "deck", *options)
        images = [
            each.render(0.3).to_pil().convert("L") for each in pypdfium2.PdfDocument("deck.pdf")
        ]
        return sum((255 - shade) * n for each in images for shade, n in enumerate(each.histogram()))

    assert ink("--save-ink") < ink() / 2


def test_what_cannot_be_printed_whole_is_named_with_its_item(cli, deck, write):
    rows = f"Lost,1,1,,gone.png\nWordy,1,1,{'and more ' * 500},\nOdd,1,1,\U00013440\U000f1234,\n"
    write("deck/cards.csv", f"name,copies,cost,text,art\n{rows}Huge,1,1,,huge.png\n")
    Image.new("1", (8000, 8000)).save("deck/huge.png")
    code, said = cli("print", "deck")
    assert code == 1 and "does not fit)" in pages()[0]
    for line, words in enumerate(["'Lost': the picture", "does not fit", "no font here", "pixels"]):
        assert re.search(rf"cards.csv:{line + 2}:1: .*{words}", said)


def test_only_what_changed_is_printed_again(cli, deck, write):
    cli("pack", "deck"), cli("run", "deck", "--record", "old.json")
    assert "Nothing to print" in cli("print", "deck", "--changed-since", "deck.zip")[1]
    write("deck/cards.csv", CARDS.replace("8,3", "9,3").replace("2,7", "2,6"))
    for earlier in ("deck.zip", "old.json"):
        assert "2 of Дракон" in cli("print", "deck", "--changed-since", earlier)[1]
        assert (pages()[0].count("Wolf"), pages()[0].count("Дракон")) == (1, 2)
    Image.new("RGB", (9, 9)).save("deck/wolf.png")
    cli("print", "deck", "--changed-since", "deck.zip")
    assert pages()[0].count("Wolf") == 9


def test_deck_sheets_are_ten_across_and_end_with_a_back(cli, deck, write):
    write("deck/cards.csv", CARDS.replace("8,3", "70,3"))
    assert "69 of Card, 10 across and 7 down" in cli("print", "deck", "--out", "t.png")[1]
    sheet, back = Image.open("t.png").convert("RGB"), Image.open("t-back.png").convert("RGB")
    assert sheet.width / sheet.height == pytest.approx(630 / 616, abs=0.01) and sheet.width <= 4096
    last = sheet.getpixel((int(sheet.width * 0.95), int(sheet.height * 6.15 / 7)))
    assert last == back.getpixel((back.width // 2, back.height // 7)) and Path("t-2.png").exists()
    assert "own pictures" in cli("print", "deck", "--out", "deck/wolf.png")[1]


def test_five_tribes_has_what_its_box_has(cli, write):
    assert cli("print", "five-tribes", "--no-backs", "--out", "f.pdf")[0] == 0
    text = pages("f.pdf")
    count = next(each for each in text if "vizier" in each).count
    assert [*map(count, ("vizier", "elder", "merchant", "assassin"))] == [16, 20, 18, 18]
    assert count("camel") >= 11 + 11 + 8 + 8 and count("palms") >= 12 and count("palaces") >= 10
    board = " ".join(each for each in text if "The Sultanate, part" in each)
    assert len({*re.findall(r"\b[a-f][1-5]\b", board)}) == 30


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--out", "x.doc"], "ends in .pdf or .png"), (["--font", "No Such"], "No font named")],
)
def test_a_wrong_option_is_refused(cli, deck, options, words):
    code, said = cli("print", "deck", *options)
    assert code and words in said


def test_a_figure_that_play_changes_is_printed_and_a_reprint_keeps_its_back(cli, write):
    def game(health):
        write(
            "deck/game.yaml",
            f"""
            playspec: 1
            name: deck
            players: 1
            components:
              Card: {{items: {{ace: {{text: One.}}}}}}
              Beast: {{fields: {{health: int}}, items: {{ogre: {{health: {health}, text: Big.}}}}}}
              Table: {{fields: {{deck: pile of Card, wild: zone of Beast}}}}
            phases: {{main: "for each in wild: each.health -= 1"}}""",
        )

    def colour(page):
        image = pypdfium2.PdfDocument("deck.pdf")[page].render(1).to_pil()
        return image.getpixel((round(168 * MM), round(25 * MM)))

    game(7), cli("pack", "deck"), cli("print", "deck")
    assert "7" in pages()[2] and colour(1) != (back := colour(3))
    game(9), cli("print", "deck", "--changed-since", "deck.zip")
    assert "9" in pages()[0] and colour(1) == back


def test_a_card_that_depends_on_the_players_says_which_it_is_for(cli, write):
    items = "items: {quest: {cost: 'max(3, count(players))'}, orc: {cost: 1}}"
    game = GAME.replace("players: 2", "players: 2..4").replace("table: cards.csv", items)
    write("deck/game.yaml", game)
    said = " ".join(cli("print", "deck")[1].split())
    cards = " ".join(pages()[0].split())
    assert "Card (2, and 1 for fewer players)" in said and cards.count("For") == 2
    assert "Cost 3 · For 2 or 3 players" in cards and "Cost 4 · For 4 players" in cards
