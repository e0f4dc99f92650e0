"""Counting repeated positions: `times_seen`, `remember` and `forget`."""

import random
from collections import Counter

import pytest

import playspec
from helpers import BUILDS, fields, play

SHUFFLING = """
components:
  Cell: {grid: {columns: 3, rows: 2}, fields: {stone: optional Player, height: int}}
  Coin: {items: {gold: 2, tin: 1}}
  Player: {fields: {purse: zone of Coin}}
  Table: {fields: {stack: pile of Coin, times: int}}
values:
  seen: times_seen(Cell.stone, Cell.height, Player.purse, stack, me)
phases:
  main: {steps: [setup, play]}
  setup: move Coin to stack
  play: {turns: players, repeat: 300}
actions:
  flip: {in: play, do: a1.stone = none if a1.stone else me}
  dig: {in: play, do: c2.height = -1 - c2.height}
  take: {in: play, do: move 1 from stack to me.purse}
  give: {in: play, args: {coin: me.purse}, do: move coin to back of stack}
  wipe: {in: play, if: times > 2, do: forget(seen)}
triggers:
  flipped: {after: flip, do: note()}
  dug: {after: dig, do: note()}
  taken: {after: take, do: note()}
  given: {after: give, do: note()}
effects:
  note: |
    remember(seen)
    times = seen
"""


@pytest.mark.parametrize("build", BUILDS)
def test_the_count_is_that_of_equal_views(make, build):
    state, pick = make(SHUFFLING, build=build).start(1), random.Random(1).choice
    met, counts = Counter(), Counter()
    while not state.is_over:
        mover, action = state.player, pick(state.legal_actions())
        state.apply(action)
        now = fields(state)
        if state.describe(action) == "wipe":
            met.clear()
            continue
        times, position = now.pop("times"), (mover, str(now))
        met[position] += 1
        assert times == met[position]
        counts[times] += 1
    assert counts[1] > 100 and counts[3] > 3


def counting(value, do="remember(seen)", table="n: int"):
    return f"""
    components: {{Card: {{items: [a]}}, Table: {{fields: {{{table}}}}}}}
    values:
      seen: {value}
    phases: {{main: {{repeat: 9}}}}
    actions:
      go:
        in: main
        do: {do}
    """


def test_a_full_memory_is_a_fault_that_says_what_to_write(make):
    state = play(make(counting("times_seen(n, capacity=2)")).start(1), "p1 go", "p1 go")
    with pytest.raises(playspec.Fault, match=r"game.yaml:11:9: Only 2 positions .* capacity=4"):
        play(state, "p1 go")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (counting("1", "n = times_seen(n)"), "11:13: times_seen needs a value of its own"),
        (counting("1"), "11:9: remember takes the name of a value that uses times_seen"),
        (counting("times_seen(n)", "forget()"), "11:9: forget takes the name of a value"),
        (counting("times_seen(capacity=3)"), "6:9: Say what makes up the position"),
        (counting("times_seen(n, capacity=0)"), "6:23: A capacity is from 1 to 100,000"),
        (counting("times_seen(Card.rank)"), "6:25: Card has no field 'rank'"),
        (
            counting("times_seen(deck)", table="deck: {type: pile of Card, visible: nobody}"),
            "6:20: This uses deck, which is secret, so it cannot be part of the position",
        ),
    ],
)
def test_a_slip_gets_a_located_error(make, body, message):
    with pytest.raises(playspec.SpecError, match=message):
        make(body)


def test_a_spec_keeps_its_own_effect_of_such_a_name(make):
    game = make(counting("1", "forget(4)") + "effects: {forget: {args: {k: int}, do: n = k}}")
    assert fields(play(game.start(1), "p1 go"))["n"] == 4
