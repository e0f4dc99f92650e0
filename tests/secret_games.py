"""A game with a secret of each sort, and two ways to play it that p1 cannot tell apart."""

from typing import NamedTuple

from helpers import fields

VAULTS = """
components:
  Good: {items: [wood, ore]}
  Cell:
    grid: {columns: 3, rows: 2}
    fields:
      keeper: optional Player
      is_mined: {type: bool, visible: this.keeper}
  Player:
    fields:
      purse: {type: int, visible: owner}
      stock: {type: int by Good, visible: owner}
      route: {type: list of Cell, visible: owner}
      lair: {type: optional Cell, visible: owner}
      brow: {type: int, visible: others}
  Table:
    fields:
      prize: {type: int, visible: nobody}
phases:
  main: {steps: [setup, play]}
  setup: |
    prize = roll(9)
    p1.brow = roll(9)
    p2.purse = 100 + roll(9)
  play: {turns: players, repeat: 3}
actions:
  claim:
    in: play
    args: {cell: Cell where not it.keeper, mined: "[true, false]"}
    do: |
      cell.keeper = me
      cell.is_mined = mined
  hide:
    in: play
    args: {good: Good, home: Cell, path: 1..2 from Cell}
    do: |
      me.stock[good] += roll(9)
      me.lair = home
      me.route = path
      reveal prize to p2
  rob:
    in: play
    args: {sum: 1..3}
    if: p2.purse < sum
scoring:
  lines:
    wealth: me.purse + sum(me.stock)
"""
P1_MOVES = "claim a1 true", "claim a2 false"


class World(NamedTuple):
    seed: int
    p2_moves: tuple[str, str]

    @property
    def moves(self):
        """With their seats, up to p1's last turn."""
        pairs = zip(P1_MOVES, self.p2_moves, strict=True)
        return [f"p{seat} {text}" for pair in pairs for seat, text in enumerate(pair, 1)]


def two_worlds(game):
    """They differ in each opening roll, and in each secret argument of p2's."""

    def rolls(seed):
        return [fields(game.start(seed))[name] for name in ("prize", "p1.brow", "p2.purse")]

    other = next(s for s in range(2, 99) if all(map(int.__ne__, rolls(1), rolls(s))))
    return [
        World(1, ("claim b1 true", "hide wood c1 a1")),
        World(other, ("claim b1 false", "hide ore b2 b1 c2")),
    ]
