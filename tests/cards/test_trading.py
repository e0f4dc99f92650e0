"""Offers of each sort of goods."""

import pytest

import playspec
from helpers import ROOT, fields, legal, play
from playspec.engine.observation import Observation

GAME = """
components:
  Good: {items: [ore, wool]}
  Card: {items: {ace: 2, king: 1}}
  Mule: {items: {mule: 2}, fields: {load: int}}
  Player:
    fields:
      stock: int by Good = 1
      hand: {type: zone of Card, visible: owner}
      team: zone of Mule
      coins: 0..99 = 7
  Table: {fields: {deals: int}}
trading: {goods: [stock, hand, team, coins], most_goods: 2, gifts: true}
triggers:
  counted: {after: exchange, do: deals += 1}
phases:
  main: {steps: [setup, market]}
  setup: |
    move Card[ace] to p1.hand
    move king to p2.hand
    move Mule to p2.team
    last(p2.team).load = 5
  market: {repeat: forever}
actions:
  trade: {in: market, do: run haggle(p2)}
scoring:
  lines: {carried: sum(mule.load for mule in me.team)}
"""


@pytest.fixture
def state(make):
    return play(make(GAME).start(0), "p1 trade")


def test_the_steps_are_few_and_tell_no_secret(state):
    assert set(legal(state)) == {
        *("withdraw", "give ore", "give wool", "ask ore", "ask wool"),
        *("give_hand ace", "ask_hand ace", "ask_hand king", "ask_team mule", "ask_team mule@2"),
        *(f"{verb}_coins {n}" for verb in ("give", "ask") for n in (1, 2, 5)),
    }


def test_every_sort_of_goods_changes_hands(state):
    given = "p1 give ore", "p1 give_hand ace", "p1 give_coins 5", "p1 give_coins 1"
    play(state, *given, "p1 ask_hand king", "p1 ask_team mule@2")
    assert legal(state) == ["propose", "withdraw", "give_coins 1"]
    found = fields(play(state, "p1 propose", "p2 accept"))
    assert (found["p1.stock"], found["p2.stock"]) == ({"ore": 0, "wool": 1}, {"ore": 2, "wool": 1})
    assert (found["p1.hand"], found["p2.hand"]) == (["ace", "king"], ["ace"])
    assert (found["p1.coins"], found["p2.coins"], found["deals"]) == (1, 13, 1)
    assert Observation(state, 0).scores[0].total == 5
    assert (legal(state), found["p1.offered_hand"], found["proposer"]) == (["trade"], [], None)


def test_one_cannot_offer_or_accept_more_than_one_has(state):
    assert "give ore" not in legal(play(state, "p1 give ore"))
    play(state, "p1 ask_hand king", "p1 ask_hand king", "p1 propose")
    assert legal(state) == ["refuse", "counter"]


def test_counter_offers_run_out(state):
    play(state, "p1 give ore", "p1 propose", "p2 counter", "p2 give wool", "p2 propose")
    assert (state.player, legal(state)) == (0, ["accept", "refuse"])
    assert fields(play(state, "p1 refuse"))["deals"] == 0


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("coins: 0..99 = 7", "coins: list of 1..6", "Goods are a zone, a pile, a number"),
        ("goods: [stock,", "goods: [stok,", r"game.yaml:15:\d+: Player has no field 'stok'"),
        ("visible: owner", "visible: nobody", "which their owner sees"),
        ("  trade:", "  accept:", "'trading' has its own 'accept'"),
        (
            "most_goods: 2",
            "most_goods: me.coins",
            r"game.yaml:15:\d+: This is not known before play",
        ),
    ],
)
def test_a_slip_is_shown_in_the_authors_file(make, old, new, complaint):
    with pytest.raises(playspec.SpecError, match=complaint):
        make(GAME.replace(old, new))


@pytest.mark.parametrize(("name", "players"), [("lantern-duel", 2), ("river-market", 6)])
def test_the_examples_keep_their_states_small(name, players):
    game = playspec.load(ROOT / "examples" / name, players)
    assert len(game.start(0)._data) < 32 * 1024
