playspec: 1
name: five-tribes-solo
extends: five-tribes
text: Five Tribes for one, against Sultan Yazid, who strips tiles at the roll of two dice.
players: 1
include: [layout.yaml]

parameters:                                             # FS-1
  starting_coins: 25
  starting_camels: 11
  markers_each: 0

phases:
  rounds:
    text: FS-4, FS-9, FS-36, FS-37. The round in which the end is triggered is played out.
    steps: [dice, both_turns, clean_up]
  dice:
    text: FS-4. The white die names a column, and the black die a row or a double strike.
    do: |
      white_die = roll(6)
      black_die = roll(6)
  both_turns:
    text: FS-7. You settle who goes first before any target is chosen.
    turns: you
  your_turn:
    text: FS-8. A turn of the base game.
    turns: you
    steps: [turn]
  yazids_turn:
    text: FS-25, FS-26. He strikes, and then buys at most one djinn.
    turns: yazid
    do: |
      if black_die == 6: double_strike()
      else: single_strike()
      buy_djinn()

actions:
  wait:
    text: FS-5. Yazid goes first, with this roll.
    in: both_turns
    do: |
      run yazids_turn
      run your_turn
  outbid:
    text: FS-6, FS-7. Pay the sum of the dice to go first. Yazid then rolls again.
    in: both_turns
    if: you.coins >= white_die + black_die
    do: |
      you.coins -= white_die + black_die
      run your_turn
      run dice
      run yazids_turn

effects:
  single_strike:
    text: FS-10, FS-11. If the rolled tile is empty you choose another, in its column if you can.
    if: occupied                                        # FS-15
    do: |
      let rolled = first(rolled_column where it.row == black_die)
      if rolled: strike(rolled)
      else:
        you choose target from rolled_column or occupied
        strike(target)
  double_strike:
    text: FS-16. Both targets are fixed first, and then struck in order.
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
        if card == fakir: move card to yazid.cards
        else: move card to discards
  charge:
    text: FS-21, FS-22, FS-34, FS-35. Pay the bank for his Builders in full, or lose.
    args: {bill: int}
    do: |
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
  you: p1
  occupied: Tile where it.meeples
  rolled_column: occupied where it.column == white_die
  column_mates:
    text: The other occupied tiles in a tile's column.
    args: {tile: Tile}
    is: occupied where it.column == tile.column and it != tile

triggers:
  viziers_decide:
    text: FS-38, FS-39. You win only with more Viziers than Yazid.
    after: rounds
    do: |
      if count(you.meeples[vizier]) > count(yazid.meeples[vizier]): win you
      else: lose you "Yazid has at least as many Viziers"

scoring:
  text: FS-39. A winner scores as in the base game, with Yazid as the one opponent.
  titles:
    0: Arabian Trickster
    191: Young Jafar
    221: Ambitious Harun al-Rashid
    251: Illustrious Saladin

invariants:
  yazid_has_no_coins: yazid.coins == 0
  yazid_keeps_only_fakirs: all(card == fakir for card in yazid.cards)
  play_stops_at_a_loss: not players or (count(yazids_assassins) < 7 and count(yazid.djinns) < 6)

metrics:
  yazid_viziers: count(yazid.meeples[vizier])
  yazid_assassins: count(yazids_assassins)
  yazid_djinns: count(yazid.djinns)

components:
  Player:
    items:
      yazid:
        text: FS-2, FS-30. An opponent with no seat, coins, score or secrets.
        coins: 0
  Table:
    fields:
      white_die: 1..6
      black_die: 1..6
      yazids_assassins: zone of Meeple                  # FS-30: out of your Assassins' reach
  Djinn:
    text: |
      FS-25, FS-30. Only your djinns work.
      FS-27, FS-29, FS-31. Ba'al, Boaz and Kumarbi need no change, nor does your own turn.
    active_in: p1.djinns
    items:
      marid:
        triggers:
          earn_from_yazid:
            text: FS-18, FS-27, FS-28. Earn first, when he strikes a tile of yours.
            before: strike
            if: tile.camel == owner
            do: reward(owner)
      nekir:
        triggers:
          earn_from_yazid:
            text: FS-27, FS-28. Earn for each tile on which he captures Assassins.
            after: capture
            if: colour == assassin
            do: reward(owner)
