"""`validate` warns of a secret that shows, and `test` names the rule through which it does."""

import pytest

import playspec
from helpers import fields, moves_in, play

GAME = """
playspec: 1
name: demo
players: 3
components:
  Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 1..6}]}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      coins: {type: 0..9, visible: owner}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      open: zone of Card
      said: int
phases:
  main: {steps: [deal, waiting, slip, waiting]}
  deal: |
    move Card to deck
    shuffle deck
    for p in players:
      move 1 from deck to p.hand
      p.coins = roll(4)
  waiting: {turns: p1}
  slip: |
    SLIP
actions:
  wait: {in: waiting}
scoring: {lines: {all: said + count(open) + me.coins + sum(c.rank for c in me.hand)}}
"""
LINE = "demo/game.yaml:25:"


@pytest.fixture
def game(write):
    return lambda *script: write("demo/game.yaml", GAME.replace("SLIP", "\n    ".join(script)))


@pytest.mark.parametrize(
    ("script", "warning", "failure"),
    [
        ('log "{p2.coins} left"', "Everyone reads this line", "The log tells"),
        ('log "{first(p2.hand).rank} is held"', "secret Player.hand", "The log tells"),
        ('if p2.coins > 2: log "rich"', "whether that line is logged", "The log tells"),
        ("if p2.coins > 2: p2 choose n from 1..2", "who is asked", "Who is asked tells"),
        ("max(players by it.coins) choose n from 1..2", "who is asked", "Who is asked tells"),
        ("choose n from 0..p2.coins", "These options tell the chooser", "depend on a secret"),
    ],
)
def test_a_slip_is_warned_of_and_caught_at_its_line(game, cli, script, warning, failure):
    game(script)
    warned = cli("validate", "demo")[1]
    assert LINE in warned
    assert warning in warned
    code, printed = cli("test", "demo")
    assert code == 1
    assert failure in printed
    assert LINE in printed.partition(failure)[2]


@pytest.mark.parametrize(
    "script",
    [
        ("reveal p2.coins", 'log "{p2.coins} left"', "if p2.coins > 2: p2 choose n from 1..2"),
        ("let c = first(deck)", "move c to open", 'log "{c.rank} turns up, and {p2.hand} is held"'),
        ("if p2.coins > 2:", "  said = 1", '  log "rich"', "choose n from 0..me.coins"),
    ],
)
def test_what_is_told_on_purpose_is_left_alone(game, cli, script):
    game(*script)
    assert "secret" not in cli("validate", "demo")[1]
    assert cli("test", "demo")[0] == 0


def test_a_choice_that_is_kept_secret_and_also_used_in_public_is_warned_of(game, cli):
    game("choose n from 0..3", "me.coins = n", "said += n")
    assert "'n' goes into the secret Player.coins, but is also used" in cli("validate", "demo")[1]


def test_a_secret_vote_by_two_actions_is_warned_of(write, cli):
    votes = "  aye: {in: waiting, do: me.coins = 1}\n  nay: {in: waiting, do: me.coins = 0}\n"
    write("demo/game.yaml", GAME.replace("SLIP", "return").replace("scoring:", votes + "scoring:"))
    assert "whether a move is 'aye' or 'nay'" in cli("validate", "demo")[1]


@pytest.mark.parametrize(
    ("script", "others_read"),
    [
        (("me.coins = n",), "p1 n ?"),
        (("let half = n // 2", "me.coins = half"), "p1 n ?"),
        (("if n > 1: me.coins = 9",), "p1 n ?"),
        (("me.coins = n", "if n == 0: said = 1"), "p1 n ?"),
        (("me.coins = n", "said = n"), "p1 n 2"),
        (("if n > 1:", "  me.coins = 9", "  said = 1"), "p1 n 2"),
        (("said = n",), "p1 n 2"),
    ],
)
def test_a_choice_is_secret_if_it_goes_only_into_secrets(game, script, others_read):
    state = playspec.load(game("choose n from 0..3", *script)).start(1)
    play(state, "p1 wait", "p1 n 2")
    assert [moves_in(state.log(seat))[-1] for seat in (0, 1)] == ["p1 n 2", others_read]
    assert [line for line in state.log(1) if "roll" in line or "d4" in line] == [
        f"A roll for p2's coins gives {fields(state)['p2.coins']}"
    ]


def test_a_card_that_was_seen_stays_known_while_a_field_names_it(write):
    script = "\n    ".join(["last = first(deck)", "reveal last to p2", "shuffle deck"])
    spec = GAME.replace("SLIP", script).replace("said: int", "said: int\n      last: optional Card")
    state = play(playspec.load(write("demo/game.yaml", spec)).start(1), "p1 wait")
    card = fields(state)["last"]
    assert [fields(state, seat)["last"] for seat in range(3)] == ["?", card, "?"]
    assert fields(state, 1)["deck"] == ["?"] * 3
    samples = [fields(state.sample(1, seed)) for seed in range(30)]
    assert {each["last"] for each in samples} == {card}
    assert {each["deck"].index(card) for each in samples} == {0, 1, 2}


@pytest.mark.parametrize(
    ("action", "script", "is_slip"),
    [
        ("args: {c: deck}, if: c.rank > 3", "return", True),
        ("args: {a: deck, b: deck}, if: a != b", "return", False),
        ("args: {c: p2.hand}, if: c.rank > 3", "return", False),
        ("args: {n: (c.rank for c in p2.hand)}", "return", True),
        ("args: {n: (c.rank for c in p2.hand)}", "reveal p2.hand to p1", False),
        ("args: {n: (c.rank for c in me.hand), m: 0..count(deck)}", "return", False),
    ],
)
def test_options_that_tell_of_unseen_pieces_are_warned_of(write, cli, action, script, is_slip):
    spec = GAME.replace("SLIP", script).replace("{in: waiting}", f"{{in: waiting, {action}}}")
    code, printed = cli("validate", write("demo/game.yaml", spec))
    assert (code, "These options tell the chooser" in printed) == (0, is_slip)
