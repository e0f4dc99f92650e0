playspec: 1
mod: as-reviewed
extends: five-tribes-solo
text: >-
  You also lose when Yazid's Builders take your last coin. A double strike aims at rows 5 and 1, and
  if just one of those has meeples, you pick his second target in another column.

triggers:
  out_of_coins:
    text: FS-34. A bill that leaves you with nothing is a loss too.
    after: charge
    if: bill > 0 and you.coins == 0
    do: lose you "His Builders took your last coin"
  one_end_is_empty:
    text: FS-12, FS-13. He strikes the end that has meeples, and a tile of another column.
    prompt: Yazid strikes twice, but one end of his column is empty. Pick a tile in another column.
    instead_of: double_strike
    if: count(occupied_ends) == 1
    do: |
      let targets = occupied_ends
      if occupied - rolled_column:                      # FS-15
        you choose target from occupied - rolled_column
        targets += [target]
      for tile in targets: strike(tile)

values:
  occupied_ends: rolled_column where it.row in [1, 5]
