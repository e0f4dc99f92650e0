import json
import math

import pytest

import playspec
from helpers import ROOT
from playspec.errors import SpecError
from playspec.table.scenery import Scenery
from playspec.table.sitting import Sitting
from playspec.table.terminal.pieces import PieceWriter
from playspec.table.terminal.screen import Screen

GAMES = sorted(path.parent.name for path in (ROOT / "specs").glob("*/game.yaml"))

BOARDS = """
    components:
      Cell: {grid: {columns: 3, rows: 2}, fields: {mark: optional Player}}
      Wall: {sides_of: Cell, fields: {built: bool}}
      Hex: {hex: {columns: 2, rows: 2, row_1: top}, fields: {trees: int}}
      Well: {corners_of: Hex, fields: {dug: bool}}
      Step: {track: 1..5}
      Town: {graph: true, items: {north: {links: [south]}, south: {}}}
      Road: {sides_of: Town, fields: {paved: bool}}
      Pawn: {items: [red], fields: {at: Step = 1}}
    phases:
      main: {turns: players}
    actions:
      work:
        in: main
        args: {wall: Wall}
        do: |
          wall.built = true
          Cell.c1.mark = me
          red.at = Step."4"
          for hex in Hex: hex.trees += 2
          for well in Well: well.dug = true
          for road in Road: road.paved = true
    layout:
      components:
        Step: {columns: 3}
"""

SECRETS = """
    components:
      Card:
        fields: {worth: int}
        items:
          fish: {copies: 3, worth: 1, text: It smells.}
          gold: {copies: 3, worth: 5}
      Player:
        fields:
          hand: {type: zone of Card, visible: owner}
          coins: {type: int = 7, visible: owner, countable: true}
          fame: int = 2
      Table:
        fields:
          deck: {type: pile of Card, visible: nobody}
    phases:
      main: {steps: [deal, play]}
      deal: |
        move Card to deck
        shuffle deck
        for player in players: move 2 from deck to player.hand
      play: {turns: players}
    actions:
      bury: {in: play, args: {card: me.hand}, do: move card to deck}
    values:
      treasure: sum(card.worth for card in me.hand)
    scoring:
      lines:
        renown: me.fame
        cards: treasure
        lead: me.coins - max(player.coins for player in players - [me])
"""


def by_id(things):
    return {each["id"]: each for each in things}


def test_spaces_sides_and_corners_lie_where_the_spec_says(make):
    game = make(BOARDS)
    scenery, sitting = Scenery(game), Sitting(game, 1)
    move = next(m for m in scenery.moves(sitting.state, 0) if m["text"] == "work a1-b1")
    assert [word["space"] for word in move["words"]] == ["Wall:a1-b1"]
    sitting.move(0, move["text"])
    boards = by_id(scenery.scene(sitting.state, 0)["boards"])

    marked = by_id(boards["Cell"]["spaces"])["Cell:c1"]
    assert (marked["x"], marked["y"]) == (2.5, 1.5)  # row 1 is at the bottom
    assert [entry["pieces"] for entry in marked["entries"]] == [["Player:p1"]]
    assert [side["points"] for side in boards["Cell"]["sides"] if side["entries"]] == [
        [(1, 1), (1, 2)]
    ]

    hexes, well = by_id(boards["Hex"]["spaces"]), by_id(boards["Hex"]["corners"])["Well:a1-b1-a2"]
    assert hexes["Hex:b1"]["y"] > hexes["Hex:a1"]["y"]
    for name in ("Hex:a1", "Hex:b1", "Hex:a2"):
        centre = hexes[name]["x"], hexes[name]["y"]
        assert math.dist(centre, well["points"][0]) == pytest.approx(0.5, abs=0.01)

    steps = boards["Step"]["spaces"]
    assert [(s["column"], s["row"]) for s in steps] == [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1)]
    assert [[v["item"] for v in s["markers"]] for s in steps] == [[], [], [], ["Pawn:red"], []]

    towns = boards["Town"]
    assert towns["sides"][0]["points"] == [(town["x"], town["y"]) for town in towns["spaces"]]


def test_countable_fields_and_telling_lines_are_concealed_until_the_end(make):
    game = make(SECRETS)
    scenery, sitting = Scenery(game), Sitting(game, 1)
    scene = scenery.scene(sitting.state, 0)
    mine, theirs = (by_id(area["entries"]) for area in scene["players"])
    assert (mine["p1.coins"]["value"], theirs["p2.coins"]["value"]) == (7, None)
    assert theirs["p2.hand"]["pieces"] == ["Card:?", "Card:?"]
    worth = sum({"Card:fish": 1, "Card:gold": 5}[card] for card in mine["p1.hand"]["pieces"])
    assert [score["lines"] for score in scene["scores"]] == [
        {"renown": 2, "cards": worth, "lead": None},
        {"renown": 2, "cards": None, "lead": None},
    ]
    assert scenery.scene(sitting.state, None)["scores"][0]["lines"]["cards"] is None
    assert scene["items"]["Card:fish"]["text"] == "It smells."
    assert scene["items"]["Card:gold"]["data"] == {"worth": 5}
    for seat in (0, 1):
        sitting.move(seat, scenery.moves(sitting.state, seat)[0]["text"])
    end = scenery.scene(sitting.state, 0)
    assert by_id(end["players"][1]["entries"])["p2.coins"]["value"] == 7
    assert end["scores"][1]["lines"]["lead"] == 0


def test_totals_add_up_only_what_can_be_seen(make):
    game = make(SECRETS + "    layout: {totals: {worth: [hand]}}\n")
    mine, theirs = Scenery(game).scene(game.start(1), 0)["players"]
    cards = by_id(mine["entries"])["p1.hand"]["pieces"]
    assert mine["entries"][-1]["value"] == 2 + 4 * cards.count("Card:gold")
    assert theirs["entries"][-1]["value"] is None


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        ("components: {Crad: {title: x}}", "There is no component 'Crad'. Did you mean 'Card'?"),
        ("components: {Card: {items: {fsh: {icon: x}}}}", "Card has no item 'fsh'."),
        ('components: {Card: {label: "{wroth}"}}', "Card has no data field 'wroth'."),
        ("components: {Card: {look_of: worth}}", "'look_of' needs a field that holds one item."),
        ("components: {Card: {colour: mauve}}", "'colour' is not valid."),
        ("fields: {hand: {icon: x}}", "There is no field 'hand'."),
        ("totals: {weight: [hand]}", "What 'hand' holds has no number 'weight'."),
        ('components: {Card: {items: {fish: {label: "{wroth}"}}}}', "no data field 'wroth'."),
        ("fields: {Player.fame: {display: cards}}", "'cards' needs a field that changes, and"),
        ("fields: {deck: {display: ground}}", "'ground' needs a field of a space."),
        ("passes: [rest]", "There is no action 'rest'."),
    ],
)
def test_a_hint_that_names_nothing_is_located(make, hint, message):
    with pytest.raises(SpecError) as error:
        Scenery(make(f"{SECRETS}    layout:\n      {hint}\n"))
    assert f"game.yaml:{SECRETS.count(chr(10)) + 4}:" in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize("hint", ["columns: 2", "items: {a1: {at: [2, 2]}}"])
def test_a_grid_cannot_be_rearranged(make, hint):
    with pytest.raises(SpecError, match=r"'(columns|at)' needs a"):
        Scenery(make(f"{BOARDS}        Cell: {{{hint}}}\n"))


def test_a_mod_may_remove_a_hint_or_the_item_that_one_names(make, write):
    layout = "    layout: {title: Old, components: {Card: {items: {fish: {icon: f}}}}}\n"
    mod = "playspec: 1\nmod: dry\nextends: demo\ncomponents: {Card: {items: {fish: null}}}\n"
    path = write("dry.yaml", mod + "layout: {title: null}\n")
    scenery = Scenery(make(SECRETS + layout, mods=[path]))
    assert (scenery.title, "Card:fish" in scenery.items) == ("demo", False)


@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_table_tells_no_secret_and_fits_a_terminal(name):
    game = playspec.load(name)
    scenery, state, bot = Scenery(game), game.start(seed=2), playspec.bot("random", seed=2)
    assert (ROOT / "specs" / name / "layout.yaml").exists()
    for _ in range(24):
        before = state.clone()
        state.apply(bot.choose(state.seat(state.player)))
        if state.is_over:
            state = before
            break
    seat = state.player
    scene, other = scenery.scene(state, seat), state.sample(seat, seed=9)
    assert json.dumps(scenery.scene(other, seat)) == json.dumps(scene)
    moves = scenery.moves(state, seat)
    assert {m["text"] for m in moves} == set(map(state.describe, state.legal_actions(seat)))
    assert all(w["item"] or w["text"].isdigit() for move in moves for w in move["words"])
    lines = Screen(scene, None, [""] * game.players).lines(80)
    assert 0 < max(line.cell_len for line in lines) <= 80


def test_a_label_quotes_the_label_of_an_item_that_is_declared_later(make):
    game = make("""
        components:
          Card: {fields: {suit: Suit}, items: {ace: {suit: hearts}}}
          Suit: {items: [hearts]}
        phases: {main: end game}
        layout:
          components:
            Card: {label: "Ace of {suit}"}
            Suit: {items: {hearts: {label: Herz}}}
    """)
    assert Scenery(game).items["Card:ace"]["label"] == "Ace of Herz"


def test_items_that_share_a_label_are_named_with_their_captions():
    writer = PieceWriter(Scenery(playspec.load("tarantel-tango")).items)
    names = [writer.name(f"Card:{card}").plain for card in ("dog", "dog2", "dogP")]
    assert names == ["dog", "dog spiders 2", "dog pair"]
    assert writer.card("Card:dogP").plain == "dog pair"
