"""Rules that run as another player, and the use of another item's action."""

import pytest

from helpers import BUILDS, fields, legal, play

GAME = """
components:
  Card: {items: [ace, king]}
  Relic:
    active_in: Player.relics
    items:
      purse:
        actions:
          invoke: {in: acting, limit: 1 per main, args: {n: 1..2}, if: n <= me.coins, do: pay(n)}
      stone: {}
      gift:
        actions:
          invoke:
            in: acting
            do: |
              as me + 1:
                me.coins -= 1
                owner.coins += 1
      mimic:
        actions:
          invoke: {in: acting, args: {other: Relic}, if: can(other.invoke), do: other.invoke()}
  Player:
    fields: {coins: int, relics: zone of Relic, hand: {type: zone of Card, visible: owner}}
  Table:
    fields: {seen: int, paid: int}
values:
  held: me.hand
  times: {args: {n: int}, is: n * me.coins}
effects:
  pay: {args: {n: int}, do: me.coins -= n}
triggers:
  noted: {after: purse.invoke, do: paid += n}
phases:
  main: {steps: [setup, acting]}
  setup: |
    p1.coins = 1
    p2.coins = 5
    move [mimic, gift] to p1.relics
    move [purse, stone] to p2.relics
    move Card to p2.hand
  acting: {turns: players, repeat: forever}
actions:
  look: {in: acting, do: seen = 100 * p2.wealth + p2.times(me.coins + 1)}
  tax: {in: acting, do: p2.pay(me.coins)}
  grab: {in: acting, args: {card: p2.held}}
  force: {in: acting, do: stone.invoke()}
  levy:
    in: acting
    do: |
      as players:
        choose n from 0..1
        pay(n)
      me.coins += 10
scoring:
  lines: {wealth: me.coins}
"""


@pytest.fixture(params=BUILDS[::2])
def state(make, request):
    return make(GAME, build=request.param).start(seed=0)


def coins(state):
    return [fields(state)[f"p{n}.coins"] for n in (1, 2)]


def test_a_value_and_a_score_line_are_read_for_another_with_my_arguments(state):
    assert fields(play(state, "p1 look"))["seen"] == 510


def test_an_effect_runs_for_another_with_my_arguments(state):
    assert coins(play(state, "p1 tax")) == [1, 4]


def test_a_block_asks_each_player_and_then_gives_me_back(state):
    assert coins(play(state, "p1 levy", "p1 n 0", "p2 n 1")) == [11, 4]


def test_the_owner_of_an_action_stays_who_it_was(state):
    assert coins(play(state, "p1 invoke gift")) == [2, 4]


def test_anothers_hand_stays_hidden_behind_their_value(state):
    assert [each for each in legal(state) if each.startswith("grab")] == ["grab ?"]


def test_a_mimic_takes_the_action_on_its_own_terms(state):
    copied = [each for each in legal(state) if each.startswith("invoke mimic")]
    assert copied == ["invoke mimic purse", "invoke mimic gift"]
    assert legal(play(state, "p1 invoke mimic purse")) == ["invoke purse 1"]
    assert (coins(play(state, "p1 invoke purse 1")), fields(state)["paid"]) == ([0, 5], 1)
    assert coins(play(state, "p2 invoke purse 2", "p1 look")) == [0, 3]
    assert "invoke purse 1" not in legal(state)


def test_an_item_without_the_action_does_nothing(state):
    assert play(state, "p1 force").player == 1
