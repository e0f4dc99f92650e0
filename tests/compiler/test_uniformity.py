import math

import pytest

from playspec.engine.game import blueprint_of

GAME = """
    components:
      Card: {items: {fish: 3, gold: 1, silk: 1}}
      Cell: {grid: {columns: 3, rows: 3}, fields: {taken: bool}}
      Table: {fields: {hand: zone of Card}}
    phases:
      main: "move Card to hand\\nb2.taken = true\\nrun play"
      play: {}
    actions:
      rest: {in: play, do: win p1}
      step:
        in: play
        args: {cell: Cell where not it.taken}
        if: cell.row == 2
        do: win p1 + 1 + (cell == c2)
      lay:
        in: play
        args: {card: hand}
        do: win p4 + count(distinct(hand) where it < card)
      pair:
        in: play
        args: {cards: 2 from hand}
        do: "win p7 + (cards == [fish, gold]) + 2 * (cards == [fish, silk]) + 3 * (fish not in cards)"
"""  # noqa: E501


# The moves of these are counted, not listed. Each has ten, and gives each a number from 0 to 9.
COUNTED = """
    components:
      Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 0..4}]}
      Cell: {track: 0..11, fields: {taken: bool}}
      Table: {fields: {hand: zone of Card}}
    phases:
      main: "move Card to hand\\nfor cell in Cell[10:]: cell.taken = true\\nrun play"
      play: {}
    actions:
      act:
        in: play
"""
MOVES = {
    "one of a set": """
        args: {cell: Cell where not it.taken}
        do: win p1 + cell.number
    """,
    "several of a set": """
        args: {cards: 2 from hand}
        do: win p1 + cards[0].rank + cards[1].rank * (cards[1].rank - 1) // 2
    """,
    "a step": """
        args:
          origin: Cell where it.number > 4
          target: neighbours(origin) where not it.taken
        do: win p1 + (origin.number - 5 if target < origin else origin.number + 1)
    """,
}


def assert_each_seat_wins_a_tenth(game):
    games = 200_000
    wins = game.playouts(games, seed=1).wins
    assert sum(wins) == games
    assert max(abs(won - games / 10) for won in wins) < 4 * math.sqrt(games * 0.1 * 0.9)


def test_a_playout_picks_uniformly_among_the_legal_moves(make):
    """Each of the ten moves makes a different seat win, however many copies stand behind it."""
    assert_each_seat_wins_a_tenth(make(GAME, seats=10))


@pytest.mark.parametrize("shape", MOVES)
def test_so_it_does_where_it_only_counts_them(make, shape):
    game = make(COUNTED + MOVES[shape].strip("\n").rstrip(), seats=10)
    assert "@f.pick" in blueprint_of(game).program.llvm("fast")
    assert_each_seat_wins_a_tenth(game)
