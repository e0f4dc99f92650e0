import math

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


def test_a_playout_picks_uniformly_among_the_legal_moves(make):
    """Each of the ten moves makes a different seat win, however many copies stand behind it."""
    games = 200_000
    wins = make(GAME, seats=10).playouts(games, seed=1).wins
    assert sum(wins) == games
    assert max(abs(won - games / 10) for won in wins) < 4 * math.sqrt(games * 0.1 * 0.9)
