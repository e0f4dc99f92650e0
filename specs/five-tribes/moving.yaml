# Lifting meeples, sowing them, and taking control of the final tile.

phases:
  lifting:
    text: FT-12, FT-46. With no legal move you trigger the end, and may only use powers and sell.
    prompt: Pick a tile, and lift all of its meeples. You will drop them one by one along a path.
    if_stuck: |
      last_round = true
      end full_move
  sowing:
    prompt: >-
      Drop a meeple on a tile next to ◉. The last must land on its own colour, which you collect.
    until: not hand
  control:
    text: FT-18, FT-19. Pick up the last meeple's tribe, and claim the tile if that empties it.
    do: |
      move here.meeples[tribe] to hand
      gathered = count(hand)
      if not here.meeples: claim(here)

actions:
  lift:
    text: FT-12, FT-17, FT-20. Pick up all of a tile's meeples. This does not claim it.
    in: lifting
    args: {tile: Tile where can_lift(it)}
    do: |
      move tile.meeples to hand
      here = tile
  drop:
    text: >-
      FT-13, FT-14, FT-15, FT-16. Drop any meeple on an adjacent tile, but not the one you came
      from. The last must land on a tile that has its colour already.
    in: sowing
    args:
      meeple: hand
      tile: neighbours(here) - [came_from]
    if: can_drop(meeple, tile)
    do: |
      move meeple to tile.meeples
      tribe = meeple
      came_from = here
      here = tile

effects:
  claim:
    text: FT-19, FT-45. Put a camel on an unowned tile. Your last camel triggers the end.
    args: {tile: Tile}
    if: not tile.camel and me.camels > 0
    do: |
      tile.camel = me
      me.camels -= 1
      if me.camels == 0: last_round = true

values:
  can_lift:
    args: {tile: Tile}
    is: can_finish(tile.meeples, count(tile.meeples), tile, previous=none, emptied=tile)
  can_drop:
    args: {meeple: Meeple, tile: Tile}
    is: |
      let rest = hand - [meeple]
      if not rest: return meeple in tile.meeples              # FT-16
      if count(rest) == 4 and meeple in rest: return true     # round a square, back to this one
      return can_finish(rest, count(rest), tile, previous=here, emptied=none)

  # FT-17 looks at most 5 steps ahead. The shortest loop is a square, 4 steps, and there is room
  # for one everywhere. So with 5 or more meeples and two alike you can always finish: drop one,
  # walk round a square, end on it with the other. Any 6 meeples include two alike. In every
  # other case no later drop can help the last one, and a short walk over the board decides.
  can_finish:
    text: FT-16, FT-17. Whether a walk of this many steps can end on a colour that is carried.
    args:
      carried: list of Meeple
      steps: int
      tile: Tile
      previous: optional Tile
      emptied: optional Tile
    is: |
      if steps >= 5 and count(distinct(carried)) < count(carried): return true
      if steps == 0: return tile != emptied and any(meeple in tile.meeples for meeple in carried)
      return any(can_finish(carried, steps - 1, next, tile, emptied)
                 for next in neighbours(tile) - [previous])
