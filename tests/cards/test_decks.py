"""Deck lists: as people write them, and wherever a game goes."""

import json
from collections import Counter
from pathlib import Path

import pytest

import playspec
from helpers import fields
from playspec.engine.game import Game
from playspec.engine.shelf import Shelf
from playspec.errors import Source
from playspec.hooks.registry import Plugins
from playspec.spec.deck_lists import DeckReader
from playspec.spelling import Spellings

NAMES = ["Wolf", "Ila, the Bold", "3 Wishes", "Agent 7", "Éowyn's Cub", "Wolf // Ram", "Wolf #A"]
WANTED = {"Wolf": 3, "Ila, the Bold": 1, "3 Wishes": 2, "Agent 7": 12}

GAME = """
decks:
  in: Player.deck
  size: 3..6
  most_copies: 4
  lists:
    forest: {Wolf: 3, Cave Bear: 1}
    caves: {Cave Bear: 3}
components:
  Card: {items: [Wolf, Cave Bear, Owl]}
  Player:
    fields: {deck: {type: pile of Card, visible: nobody}}
phases: {main: {turns: players}}
actions:
  wait: {in: main}
"""


def read(text):
    find = Spellings((name, name) for name in NAMES).find
    reader, deck = DeckReader(find, NAMES), Counter()
    for name, copies in reader.read(Source("d", "d", text)):
        deck[(find(name) or [f"unknown {name}"])[0]] += 1 if copies is None else copies
    return deck, len(reader.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "3 Wolf\n1 Ila, the Bold\n2 3 Wishes\n12 Agent 7\n",
        "3x Wolf\nIla, the Bold\n2X 3 wishes\n12 x AGENT 7",
        "Wolf x3\nIla the Bold x1\n3 Wishes \u00d72\nAgent 7 (12)",
        "# mine\n\nDeck\n- 2 Wolf (ABC) 12\n  Wolf // one more\n3 Wishes\n3 Wishes\n"
        "1\tIla, the Bold\nAgent 7: 12\nTotal: 18",
        'Wolf,3\n"Ila, the Bold",1\n3 Wishes,2.0\nAgent 7,12,,',
        '3;Wolf\n1;Ila, the Bold\n"2";"3 Wishes"\n12;Agent 7',
        'Mine,,\nQty,Card,Cost\n3,Wolf,2\n1,"Ila, the Bold",5\n2x,3 Wishes,1\n12,Agent 7,0\n18,,',
        "Name;Anzahl\nWolf;3\nIla, the Bold;1\n3 Wishes;2\nAgent 7;12\nTotal;18",
    ],
)
def test_a_list_is_read_however_it_is_typed(text):
    assert read(text) == (WANTED, 0)


def test_a_name_may_look_like_a_comment():
    assert read("3 Wolf // Ram\n2 x Wolf #A")[0] == {"Wolf // Ram": 3, "Wolf #A": 2}


def test_headings_and_a_sideboard_are_left_out_with_a_warning():
    text = "Beasts (3)\n3 Wolf\nPeople:\n1 Agent 7\nSideboard\n2 Wolf"
    assert read(text) == ({"Wolf": 3, "Agent 7": 1}, 3)


@pytest.mark.parametrize("line", ["Wolff", "-3 Wolf", "Wolf,-3", "2.5 Wolf", "2. Wolf", "2 Newt"])
def test_a_doubtful_line_is_never_taken_for_a_card(line):
    deck, warnings = read(f"1 Agent 7\n{line}")
    assert "Wolf" not in deck and len(deck) == 2 and not warnings


@pytest.mark.parametrize("cell", ["n/a", "-", ""])
def test_a_row_without_its_number_is_refused(cell):
    with pytest.raises(
        playspec.SpecError, match=r"d:3:1: .* This row does not say how many of 'Wolf'"
    ):
        read(f"Name,Qty\nAgent 7,2\nWolf,{cell}")


def decks_of(game):
    found = fields(game.start(seed=1))
    return [Counter(found[f"p{seat + 1}.deck"]) for seat in range(game.players)]


def test_seats_take_the_lists_in_order_unless_given_their_own(make, write):
    forest, caves = {"Wolf": 3, "Cave_Bear": 1}, {"Cave_Bear": 3}
    assert decks_of(make(GAME, seats=3)) == [forest, caves, forest]
    given = {"p1": "caves", 1: write("mine.txt", "4 owl"), "p3": {"Owl": 2, "Wolf": 1}}
    assert decks_of(make(GAME, seats=3, decks=given)) == [caves, {"Owl": 4}, {"Owl": 2, "Wolf": 1}]


def test_a_deck_is_shuffled(make):
    game = make(GAME)
    assert len({tuple(fields(game.start(seed))["p1.deck"]) for seed in range(40)}) == 4


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "2 Wolf\n2 Cave Baer",
            "mine.txt:2:3: There is no Card 'Cave Baer'. Did you mean 'Cave Bear'",
        ),
        ("2 Wolf", "mine.txt:1:1: This deck has 2, and the game needs 3 to 6."),
        ("3 Wolf\n2 wolf", "mine.txt:2:3: A deck may hold 4 of Wolf, and not 5."),
        ("Name,Qty\nWolf,3\nOwl,", "mine.txt:3:1: .*does not say how many of 'Owl'"),
        ("Name,Qty\nWolf,some", "mine.txt:2:6: .*Expected a number of copies"),
    ],
)
def test_a_wrong_list_is_refused_at_its_line(make, write, text, complaint):
    with pytest.raises(playspec.SpecError, match=complaint):
        make(GAME, decks={"p1": write("mine.txt", text)})


def test_a_wrong_flag_is_explained(make, cli):
    make(GAME)
    for flag, complaint in {
        "p1=forrest": "no deck list or file 'forrest'. Did you mean 'forest'?",
        "p1=gone.txt": "gone.txt: cannot read this file",
        "p3=caves": "a deck for p3, but only 2 play",
        "bob=caves": "not for 'bob'",
        "caves": "--deck takes SEAT=FILE",
    }.items():
        code, printed = cli("run", "demo", "--deck", flag)
        assert code and complaint in printed
    assert "takes no deck lists" in cli("run", "pig", "--deck", "p1=caves")[1]


def test_the_lobby_takes_a_pasted_list_but_never_a_path(make, write):
    make(GAME)
    game, shelf = Path("demo/game.yaml"), Shelf(Plugins())
    assert shelf.choices(game, []).decks == ["forest", "caves"]
    copy = shelf.copy(game, [], 2, {}, ["caves", "3x Owl\r\n"])
    assert decks_of(Game(copy.blueprint(Plugins()))) == [{"Cave_Bear": 3}, {"Owl": 3}]
    assert shelf.copy(game, [], 2, {}, copy.decks) == copy
    write("mine.txt", "4 Owl")
    with pytest.raises(playspec.SpecError, match="There is no Card"):
        Game(shelf.copy(game, [], 2, {}, ["mine.txt", ""]).blueprint(Plugins()))


def test_a_record_and_its_scenario_carry_the_list(make, write, cli):
    make(GAME)
    mine = write("mine.txt", "4 Owl")
    assert cli("run", "demo", "--deck", "p2=mine.txt", "--record", "game.json")[0] == 0
    mine.unlink()
    code, printed = cli("replay", "game.json", "--json")
    assert (code, json.loads(printed)["decks"]) == (0, {"p2": "mine.txt"})
    assert cli("replay", "game.json", "--scenario", "saved.yaml")[0] == 0
    assert "Owl: 4" in mine.with_name("saved.yaml").read_text()
    assert cli("test", "demo", "saved.yaml")[0] == 0
