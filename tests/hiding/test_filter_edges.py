"""Games at the edges of what the history filter expects."""

import pytest

from helpers import finish
from playspec.engine.internals import is_guess, runner_of, snapshot
from playspec.engine.sampling import belief
from playspec.engine.sampling.ledgers import blank_ledger
from playspec.runtime.filtering import changes

TWO_KINDS = """
components:
  Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 1..4}]}
  Gem: {fields: {rank: int}, items: [{name: "g{rank}", rank: 1..60}]}
  Pawn: {items: [red, blue]}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      bag: {type: pile of Gem, visible: nobody}
phases:
  main: {steps: [deal, turns, showing, turns]}
  deal: |
    move Card to deck
    shuffle deck
    move Gem to bag
    shuffle bag
  turns: {turns: players, repeat: 8}
  showing: |
    if last(bag).rank > 30: reveal first(deck)
    reveal first(bag)
    reveal red if last(deck).rank > 2 else blue
    if last(bag).rank <= 30: reveal first(deck)
actions:
  wait: {in: turns}
"""


def test_only_secret_pieces_of_one_kind_change_places(make):
    """The game would look for the other among its own kind's pieces, far outside their tables."""
    game = make(TWO_KINDS)
    catalog = runner_of(game.start(0)).catalog
    m = blank_ledger(catalog).m
    card, gem, pawn = (m.kind_first[catalog.kinds[k].number] for k in ("Card", "Gem", "Pawn"))
    assert changes.can_swap(m, card, card + 1)
    assert not changes.can_swap(m, card, gem)
    assert not changes.can_swap(m, pawn, pawn + 1)
    for seed in range(8):
        state = finish(game.start(seed))
        assert not is_guess(sample := state.sample(0, seed))
        assert sample.information_state(0) == state.information_state(0)


def test_a_sample_of_a_game_with_no_moves_owes_nothing_to_other_games(make):
    game = make("""
    components: {Table: {fields: {prize: {type: int, visible: nobody}}}}
    phases:
      main: |
        prize = roll(1000)
        if roll(2) == 1: choose n from 1..2
    scoring: {lines: {all: 0}}
    """)
    states = [game.start(seed) for seed in range(8)]
    over, waiting = (next(s for s in states if s.is_over == wanted) for wanted in (True, False))
    for seed in range(8):
        waiting.sample(0, 0)
        after_another = snapshot(over.sample(0, seed)).data
        for runner in game._runners.values():
            runner.local.context.cells.count = 0
        assert snapshot(over.sample(0, seed)).data == after_another


KEEPING = """
components:
  Player: {fields: {hits: int, purse: {type: int, visible: VISIBLE}}}
effects:
  quiz:
    args: {answer: int}
    do: |
      choose guess from 1..4
      me.hits += guess == answer
phases:
  main: |
    me.purse = 1
    SCRIPT
scoring: {lines: {all: me.hits + me.purse}}
"""
CALLING = ["let n = random(1..4)", "choose guess from 1..4", "me.hits += guess == n"]


def keeping(script, visible="owner"):
    return KEEPING.replace("SCRIPT", "\n    ".join(script)).replace("VISIBLE", visible)


@pytest.mark.parametrize(
    "script",
    [
        CALLING,
        ["quiz(random(1..4))"],
        ["repeat random(1..4):", "  choose guess from 1..4", "  me.hits += 1"],
    ],
)
def test_a_sample_does_not_know_a_pick_that_the_rules_keep_in_mind(make, script):
    def hits(state):
        while not state.is_over:
            state.apply(state.parse("guess 1"))
        return state.view(0)["fields"]["p1.hits"]

    game = make(keeping(script))
    one, *others = ([hits(game.start(n).sample(0, seed)) for seed in range(12)] for n in range(4))
    assert len(set(one)) > 1
    assert others == [one] * 3


@pytest.mark.parametrize(
    ("script", "is_warned"),
    [
        (CALLING, True),
        ([CALLING[0], "reveal n", *CALLING[1:]], False),
        ([CALLING[0], "choose guess from 0..n", CALLING[2]], False),
    ],
)
def test_a_game_that_hides_no_field_is_warned_of_such_a_pick(write, cli, script, is_warned):
    write("demo/game.yaml", "playspec: 1\nname: demo\nplayers: 2" + keeping(script, "everyone"))
    assert ("yet bots know it" in cli("validate", "demo")[1]) == is_warned


def test_a_large_game_gives_up_after_fewer_moves(make, monkeypatch):
    """Each move costs a look at every space, so the usual number of them would take minutes."""
    state = make("""
    components:
      Cell: {grid: {columns: 50, rows: 50}, fields: {mark: int}}
      Table: {fields: {code: {type: int, visible: nobody}}}
    phases:
      main: |
        code = roll(1000000000)
        reveal code
        choose n from 1..2
        Cell[1, 1].mark = n
    """).start(1)
    efforts = []
    monkeypatch.setattr(belief.Belief, "_work", lambda _, request, effort: efforts.append(effort))
    assert is_guess(state.sample(0, 1))
    assert 0 < sum(efforts) < belief.BUDGET / 5
