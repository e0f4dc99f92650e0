# Yazid's turn: his strikes, what he captures, and his djinns.

phases:
  yazids_turn:
    text: FS-25, FS-26. He strikes, and then buys at most one djinn.
    turns: yazid
    do: |
      if black_die == 6: double_strike()
      else: single_strike()
      buy_djinn()

effects:
  single_strike:
    text: FS-10, FS-11. If the rolled tile is empty you choose another, in its column if you can.
    prompt: The rolled tile is empty. Pick the tile that Yazid strips.
    if: occupied                                        # FS-15
    do: |
      let rolled = first(rolled_column where it.row == black_die)
      if rolled: strike(rolled)
      else:
        you choose target from rolled_column or occupied
        strike(target)
  double_strike:
    text: FS-16. Both targets are fixed first, and then struck in order.
    prompt: Yazid strikes twice. Pick a tile for him to strip.
    if: occupied                                        # FS-15
    do: |
      let targets = rolled_column
      if count(targets) >= 2:                           # FS-12
        targets = [max(targets by it.row), min(targets by it.row)]
      if not targets:                                   # FS-14
        you choose target from (occupied where column_mates(it)) or occupied
        targets = [target]
      if count(targets) == 1 and count(occupied) >= 2:  # FS-13, FS-14, FS-15
        you choose target from column_mates(targets[0]) or occupied - targets
        targets += [target]
      for tile in targets: strike(tile)
  strike:
    text: FS-17, FS-18, FS-23. He captures each colour in this order, then claims the tile.
    args: {tile: Tile}
    do: |
      log "Yazid strikes {tile}"
      for colour in [vizier, elder, merchant, builder, assassin]:
        if colour in tile.meeples: capture(colour, tile)
      claim(tile)
  capture:
    text: FS-19. Viziers, Elders and Assassins stay with him. The others act, from the bag.
    args: {colour: Meeple, tile: Tile}
    do: |
      let caught = tile.meeples[colour]
      if colour in [vizier, elder]: move caught to yazid.meeples
      elif colour == assassin: move caught to yazids_assassins
      else: move caught to bag
      if colour == merchant: seize_cards(count(caught))
      if colour == builder: charge(count(caught) * blue_tiles(tile))
      if count(yazids_assassins) >= 7: lose you "Yazid has 7 Assassins"       # FS-32, FS-35
  seize_cards:
    text: FS-20. He takes a card for each Merchant, and keeps only the Fakirs.
    args: {merchants: int}
    do: |
      for card in card_row[:merchants]:
        move card to (yazid.cards if card == fakir else discards)
  charge:
    text: FS-21, FS-22, FS-34, FS-35. Pay the bank for his Builders in full, or lose.
    args: {bill: int}
    do: |
      log "His Builders charge {bill} coins"
      if you.coins < bill: lose you "You cannot pay his Builders"
      you.coins -= bill
  buy_djinn:
    text: FS-3, FS-24, FS-26. He buys the front djinn if he can, with a Fakir if he has one.
    if: djinn_row and cost_xx
    do: |
      pay(elder_and_fakir if fakir in yazid.cards else two_elders)
      gain_djinn(first(djinn_row))
      if count(yazid.djinns) >= 6: lose you "Yazid has 6 djinns"              # FS-33, FS-35

values:
  occupied: Tile where it.meeples
  rolled_column: occupied where it.column == white_die
  column_mates:
    text: The other occupied tiles in a tile's column.
    args: {tile: Tile}
    is: occupied where it.column == tile.column and it != tile
