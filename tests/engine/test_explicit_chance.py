"""The expected odds are worked out by hand."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import playspec
from helpers import fields

TABLE = """
components:
  Card: {items: {red: 2, blue: 1}}
  Table:
    fields:
      n: int
      deck: {type: pile of Card, visible: nobody}
      bag: {type: zone of Card, visible: nobody}
      out: pile of Card
phases:
  main: |
    SCRIPT
"""


def start(make, *script):
    return make(TABLE.replace("SCRIPT", "\n    ".join(script))).start(explicit_chance=True)


def odds(state, label):
    """Of each way that a field can end, if every decision is the first on offer."""
    if state.is_over:
        return Counter({str(fields(state)[label]): Fraction(1)})
    total = Counter()
    for action, chance in state.chance_outcomes() or [(state.legal_actions()[0], 1)]:
        (child := state.clone()).apply(action)
        share = Fraction(chance).limit_denominator(100)
        total += {value: share * each for value, each in odds(child, label).items()}
    return total


THIRDS = {"['red']": Fraction(2, 3), "['blue']": Fraction(1, 3)}


@pytest.mark.parametrize(
    "script",
    [
        ["move Card to deck", "shuffle deck", "move 1 from deck to out"],
        ["move Card to bag", "move 1 from bag to out"],
        ["move 1 from Card to out"],
        ["move Card to bag", "move random(bag) to out"],
        ["move Card to bag", "choose card from bag", "move card to out"],
    ],
    ids=["shuffle", "draw", "some", "random", "blind pick"],
)
def test_every_way_to_draw_is_explicit(make, script):
    assert odds(start(make, *script), "out") == THIRDS


def test_a_blind_pick_is_drawn_among_the_pieces_that_its_condition_allows(make):
    rules = TABLE.replace("main: |\n    SCRIPT", "main: {steps: [deal, go]}\n  go: {turns: p1}")
    rules += "  deal: move Card to bag\nactions:\n  take: {in: go, args: {c: bag}, if: c == red}"
    state = make(rules).start(explicit_chance=True)
    state.apply(state.parse("take ?"))
    assert state.chance_outcomes() == [(0, 1 / 2), (1, 1 / 2)]


def test_one_roll_may_depend_on_another(make):
    state = start(make, "n = roll(roll(2) * 2)")
    assert odds(state, "n") == {"1": 3 / 8, "2": 3 / 8, "3": 1 / 8, "4": 1 / 8}


def test_a_plugins_roll_is_explicit(make, write):
    source = """
        import playspec

        @playspec.writes("n")
        def gamble(table: playspec.Table) -> None:
            table.n = table.roll(2)

        @playspec.hookimpl
        def playspec_effects():
            return [gamble]
    """
    game = make(TABLE.replace("SCRIPT", "gamble()"), plugins=[write("luck.py", source)])
    assert odds(game.start(explicit_chance=True), "n") == {"1": 1 / 2, "2": 1 / 2}


def test_an_outcome_has_a_text_and_no_seat_moves(make):
    state = start(make, "move Card to bag", "move 1 from bag to out")
    texts = ["draw red", "draw red@2", "draw blue"]
    assert [*map(state.describe, state.legal_actions())] == texts
    assert (state.player, state.actors, state.is_over) == (None, [], False)
    assert (state.legal_actions(0), state.view(0)["fields"]["bag"]) == ([], ["?"] * 3)
    for wrong in (
        lambda: state.apply(3),
        lambda: state.apply("red"),
        lambda: state.apply(0, 0),
        lambda: state.parse("draw green"),
    ):
        with pytest.raises(playspec.IllegalMove):
            wrong()
    with pytest.raises(playspec.UsageError):
        state.sample(0, 1)
    state.apply(state.parse("draw blue"))
    assert (state.is_chance, state.chance_outcomes(), fields(state)["out"]) == (False, [], ["blue"])


def test_only_the_outcome_that_faults_raises_and_it_changes_nothing(make):
    state = start(make, "n = 6 // (roll(2) - 1)")
    with pytest.raises(playspec.Fault):
        state.apply(state.parse("roll 1"))
    state.apply(state.parse("roll 2"))
    assert fields(state)["n"] == 6


def test_a_bots_sample_rolls_its_own_dice_and_the_callers_does_not():
    state = playspec.load("pig").start(explicit_chance=True)
    for sample, stops in (state.sample(0, 1), True), (state.seat(0).sample(1), False):
        sample.apply(sample.parse("roll"))
        assert sample.is_chance == stops


@pytest.mark.parametrize("name", ["hearts", "big-points", "super-circles"])
def test_a_whole_game_can_be_played_so(name):
    state, pick = playspec.load(name).start(1, explicit_chance=True), random.Random(1).choice
    bot, chances = playspec.bot("greedy", seed=1), 0
    while not state.is_over:
        if state.is_chance:
            chances += 1
            state.apply(pick(state.legal_actions()))
        else:
            state.apply(bot.choose(state.seat(state.player)))
    assert chances > 30
