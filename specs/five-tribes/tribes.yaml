# What each tribe does.

phases:
  tribe_action:
    text: FT-21, FT-22, FT-23, FT-24. Keep Viziers and Elders. The others act, from the bag.
    do: |
      if tribe in [vizier, elder]:
        for meeple in hand: keep(meeple)
      else: move hand to bag
      if tribe == merchant: move gathered from card_row to me.cards
      if tribe == builder: run building
      if tribe == assassin: run killing
  building:
    prompt: Your Builders earn coins for the blue tiles around ◉. Add Fakirs to earn more?
  killing:
    prompt: Your Assassins kill one meeple. Each Fakir that you add reaches one tile further.

actions:
  build:
    text: FT-23. Each Builder and each Fakir you add earns 1 coin per blue tile in the block.
    in: building
    args: {fakirs: 0..my_fakirs}
    do: |
      spend_fakirs(fakirs)
      earn_wages((gathered + fakirs) * blue_tiles(here))
  kill_on_tile:
    text: FT-24, FT-25. Each Assassin and each Fakir you add gives one step of range.
    in: killing
    args: {fakirs: 0..my_fakirs, tile: in_range(gathered + fakirs), victim: tile.meeples}
    do: |
      spend_fakirs(fakirs)
      kill(victim, tile)
  kill_held:
    text: FT-24. Or kill a Vizier or Elder that an opponent holds.
    in: killing
    args: {opponent: exposed_opponents, victim: opponent.meeples}
    do: kill(victim, none)
  spare:
    text: FT-26. You may skip the kill only if there is no target without Fakirs.
    in: killing
    if: not in_range(gathered) and not exposed_opponents

effects:
  keep:
    text: FT-21. Put a Vizier or Elder in front of you.
    args: {meeple: Meeple}
    do: move meeple to me.meeples
  earn_wages:
    text: FT-23. Take what your Builders earn.
    args: {wages: int}
    do: me.coins += wages
  kill:
    text: FT-24, FT-27. The victim goes to the bag, and a tile that this empties is claimed.
    args: {victim: Meeple, tile: optional Tile}
    do: |
      move victim to bag
      if tile and not tile.meeples: claim(tile)
  spend_fakirs:
    text: FT-32. Spent Fakirs are discarded.
    args: {fakirs: int}
    do: move fakirs from me.cards[fakir] to discards

values:
  opponents: Player - [me]
  exposed_opponents: opponents where it.meeples
  my_fakirs: count(me.cards[fakir])
  blue_tiles:
    text: FT-23. The number of blue tiles in a tile's block.
    args: {tile: Tile}
    is: count([tile] + around(tile) where it.face.blue)
  in_range:
    text: FT-25. The tiles with meeples within so many steps of the final tile, itself included.
    args: {steps: int}
    is: Tile where it.meeples and distance(here, it) <= steps
