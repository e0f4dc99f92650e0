"""Which twin a move means, as a player and a scenario's author meet it."""

import json

import pytest

from helpers import BUILDS, fields, play
from playspec.table.scenery import Scenery
from playspec.table.terminal.menu import Menu

DENS = """
components:
  Card: {fields: {wounds: int}, items: {wolf: 5}}
  Player: {fields: {den: zone of Card, hand: {type: zone of Card, visible: owner}}}
phases:
  main: {steps: [setup, acting]}
  setup: |
    move 3 from Card to p1.den
    move 1 from Card where not place_of(it) to p2.den
    p1.den[1].wounds = 1
    p1.den[2].wounds = 2
  acting: {repeat: forever}
actions:
  heal: {in: acting, args: {beast: me.den where it.wounds}, do: beast.wounds -= 1}
  bite: {in: acting, args: {beast: p2.den + p1.den}, do: beast.wounds += 5}
"""


@pytest.mark.parametrize("build", BUILDS)
def test_each_move_says_which_twin_it_means(make, build):
    game = make(DENS, build=build)
    scenery, state = Scenery(game), game.start(3)
    moves = scenery.moves(state, 0)
    words = {move["text"]: move["words"][0] for move in moves}
    assert {text: (w["places"], w["copy"], w.get("mark")) for text, w in words.items()} == {
        "heal wolf": (["p1.den"], 2, "wounds 1"),
        "heal wolf@2": (["p1.den"], 3, "wounds 2"),
        "bite wolf": (["p2.den"], 1, "p2.den"),
        "bite wolf@2": (["p1.den"], 1, "p1.den"),
        "bite wolf@3": (["p1.den"], 2, "p1.den, wounds 1"),
        "bite wolf@4": (["p1.den"], 3, "p1.den, wounds 2"),
    }
    listed = " ".join(line.plain for line in Menu(moves, scenery.items).lines(moves, 100))
    assert "heal wolf@2 (wounds 2)" in listed
    assert fields(play(state, "p1 bite wolf@3"))["wolf.wounds"] == [0, 0, 0, 2, 6]


def test_a_scenario_counts_the_copies_that_it_has_placed(write, make, cli):
    make(DENS + "  breed: {in: acting, do: make wolf in me.den}")
    scenario = """
    playspec: 1
    scenario: The second wolf is the one that is listed second
    start: acting
    given: {p2.hand: [wolf], p1.hand: [wolf], wolf@N.wounds: 7}
    steps:
      - expect: {"p1.hand[0].wounds": 7, "p2.hand[0].wounds": 0}
    """
    assert cli("test", "demo", write("a.yaml", scenario.replace("@N", "@2")))[0] == 0
    code, printed = cli("test", "demo", write("b.yaml", scenario.replace("@N", "@99")))
    assert code == 1 and "There is no 'wolf@99'" in printed


@pytest.mark.parametrize(
    ("args", "is_warned"),
    [
        ("beast: me.den + (me + 1).den", True),
        ("beast: each for player in players for each in player.den", True),
        ("beast: me.den + me.kennel", False),
        ("side: players, beast: side.den", False),
    ],
)
def test_twins_of_two_players_that_would_be_one_option_draw_a_warning(make, cli, args, is_warned):
    make(f"""
    components:
      Card: {{items: {{wolf: 2}}}}
      Player: {{fields: {{den: zone of Card, kennel: zone of Card}}}}
    phases: {{main: {{optional: true}}}}
    actions:
      cage: {{in: main, args: {{{args}}}, do: move beast to me.kennel}}
    """)
    warnings = json.loads(cli("validate", "demo", "--json")[1])["warnings"]
    assert [each["code"] for each in warnings if each["code"] != "unused-name"] == [
        "twins"
    ] * is_warned
