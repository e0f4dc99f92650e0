playspec: 1
name: five-tribes-solo
extends: five-tribes
players: 1

parameters: {starting_coins: 25, starting_camels: 11, markers_each: 0}

phases:
  rounds:
    steps: [dice, both_turns, clean_up]                 # FS-4, FS-9, FS-37
  dice:
    do: |
      white_die = roll(6)
      black_die = roll(6)
  both_turns: {turns: you}
  your_turn: {turns: you, steps: [turn]}                # FS-8
  yazids_turn:
    turns: yazid
    do: |
      aim()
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
  aim:
    text: FS-10 to FS-16. Fix all of Yazid's targets, then strike them in order.
    do: |
      let column = occupied where it.column == white_die
      let targets = column where it.row == black_die                          # FS-10
      if black_die < 6 and not targets and occupied:                          # FS-11
        you choose target from column or occupied
        targets = [target]
      elif black_die == 6 and count(column) >= 2:                             # FS-12
        targets = [max(column by it.row), min(column by it.row)]
      elif black_die == 6 and occupied:
        targets = column                                                      # FS-13
        if not column:                                                        # FS-14
          you choose target from (occupied where column_mates(it)) or occupied
          targets = [target]
        if count(occupied) >= 2:                                              # FS-15
          you choose target from column_mates(first(targets)) or occupied - targets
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
    args: {colour: Meeple, tile: Tile}
    do: |
      let caught = tile.meeples[colour]
      if colour in [vizier, elder]: move caught to yazid.meeples              # FS-19
      elif colour == assassin:
        move caught to yazids_assassins
        if count(yazids_assassins) >= 7: lose you "Yazid has 7 Assassins"     # FS-32
      elif colour == merchant:                                                # FS-20
        move caught to bag
        for card in card_row[:count(caught)]:
          if card == fakir: move card to yazid.cards
          else: move card to discards
      else:                                                                   # FS-21, FS-22
        move caught to bag
        let bill = count(caught) * blue_tiles(tile)
        if you.coins < bill: lose you "You cannot pay his Builders"           # FS-34
        you.coins -= bill
  buy_djinn:
    text: FS-24 to FS-26, FS-33. He buys the leftmost djinn if he can, with a Fakir if he has one.
    if: djinn_row and cost_xx
    do: |
      pay(elder_and_fakir if fakir in yazid.cards else two_elders)
      gain_djinn(first(djinn_row))
      if count(yazid.djinns) >= 6: lose you "Yazid has 6 djinns"

values:
  you: p1
  occupied: Tile where it.meeples
  column_mates:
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
  titles:
    0: Arabian Trickster
    191: Young Jafar
    221: Ambitious Harun al-Rashid
    251: Illustrious Saladin

components:
  Player:
    items: [yazid]                                      # a dummy: no seat and no score
  Table:
    fields: {white_die: 1..6, black_die: 1..6, yazids_assassins: zone of Meeple}
  Djinn:
    active_in: p1.djinns                                # FS-25, FS-30: his djinns do nothing
    items:                                              # FS-27 to FS-29; Ba'al needs no change
      marid:
        triggers:
          earn_from_yazid: {before: strike, if: tile.camel == owner, do: reward(owner)}
      nekir:
        triggers:
          earn_from_yazid: {after: capture, if: colour == assassin, do: reward(owner)}
