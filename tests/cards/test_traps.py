"""The warnings about twins, offers and the last player left."""

import json

import pytest

GAME = """
playspec: 1
name: demo
players: 2
components:
  Card:
    fields: {{power: int}}
    active_in: Player.den
    items:
      wolf:
        copies: 2
        triggers:
          bite: {{after: act, if: "{when}", offer: {{n: "{options}"}}, do: "{price}"}}
  Player: {{fields: {{den: zone of Card, coins: int}}}}
values: {{spare: "0..min(3, me.coins)"}}
effects:
  pay: {{args: {{n: int}}, do: me.coins -= n}}
phases:
  main: {{steps: [setup, acting]}}
  setup: move Card to me.den
  acting: {{turns: players}}
actions:
  act:
    in: acting
    args: {{card: me.den}}
    do: |
      card.power += count(spare)
      pay(1)
      {line}
scoring: {{{scoring}}}
"""
USUAL = {"when": "me == owner", "options": "spare", "price": "pay(n)", "line": "", "scoring": ""}


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({}, []),
        ({"line": "pay(count(me.den where it != card))"}, ["twins"]),
        ({"line": "pay(count(me.den - [card]))"}, ["twins"]),
        ({"line": "pay(count(me.den where it not in [card]))"}, ["twins"]),
        ({"line": "pay(count(me.den where it in [wolf, name_of(card)]))"}, []),
        ({"when": "card == this"}, ["twins"]),
        ({"line": "pay(count(me.den where it is not card))"}, []),
        ({"line": "pay(count(me.den where it == name_of(card) or it == wolf))"}, []),
        ({"when": "me != owner"}, ["wrong-player"] * 2),
        ({"when": "me != owner", "options": "owner.spare", "price": "owner.pay(n)"}, []),
        ({"when": "me != owner", "options": "me.spare", "price": "me.pay(n)"}, []),
        ({"line": "lose me"}, ["lone-survivor"]),
        ({"line": "lose me", "scoring": "last_standing: false"}, []),
        ({"line": "lose players"}, []),
        ({"line": "if count(players) > 1: lose me"}, []),
    ],
)
def test_a_trap_is_named_and_its_cure_is_not(write, cli, changes, codes):
    path = write("demo/game.yaml", GAME.format(**USUAL | changes))
    code, printed = cli("validate", path, "--json")
    assert (code, [each["code"] for each in json.loads(printed)["warnings"]]) == (0, codes)
