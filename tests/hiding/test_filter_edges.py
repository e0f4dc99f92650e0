"""Games at the edges of what the history filter expects."""

from helpers import finish
from playspec.engine.internals import is_guess, runner_of, snapshot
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
