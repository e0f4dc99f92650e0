# What the final tile does, and the sale of goods.

parameters:
  palm_supply: {is: 12, range: 0.., text: The palm trees in the box.}
  palace_supply: {is: 10, range: 0.., text: The palaces in the box.}
  set_prices:
    text: What a set of 0, 1, 2... different goods is worth.
    is: [0, 1, 3, 7, 13, 21, 30, 40, 50, 60]
    length: 2..

phases:
  tile_action:
    text: FT-28, FT-30, FT-31. The final tile acts, whoever owns it.
    do: |
      if here.face == oasis: place_palm(here)
      elif here.face == village: place_palace(here)
      else: run shopping
  shopping:
    prompt: You may use the tile that you ended on, or pass.
    optional: true
  sale:
    prompt: You may sell a set of different goods for coins. Pass to keep them for the end.
    optional: true
    repeat: forever

actions:
  buy_one:
    text: FT-30. Pay 3 for one of the first 3 cards.
    in: shopping
    if: here.face == small_market and me.coins >= 3
    args:
      card: card_row[:3]
    do: |
      me.coins -= 3
      move card to me.cards
  buy_two:
    text: FT-30. Pay 6 for two of the first 6 cards, or for the only one left.
    in: shopping
    if: here.face == large_market and me.coins >= 6 and card_row
    args:
      cards: min(2, count(card_row)) from card_row[:6]
    do: |
      me.coins -= 6
      move cards to me.cards
  summon:
    text: FT-31. At a Sacred Place, pay 2 Elders, or an Elder and a Fakir, for a djinn in the row.
    in: shopping
    if: here.face.sacred
    args: {djinn: djinn_row, cost: cost_xx}
    do: |
      pay(cost)
      gain_djinn(djinn)
  sell:
    text: FT-33. Sell a set of different goods.
    in: sale
    args: {cards: 1..9 from distinct(my_goods)}
    do: |
      me.coins += set_prices[count(cards)]
      move cards to discards

effects:
  place_palm:
    text: FT-28, FT-29. Add a palm to a tile, while any are left.
    args: {tile: Tile}
    if: palms_left > 0
    do: tile.palms += 1
  place_palace:
    text: FT-28, FT-29. Add a palace to a tile, while any are left.
    args: {tile: Tile}
    if: palaces_left > 0
    do: tile.palaces += 1

values:
  palms_left: palm_supply - sum(tile.palms for tile in Tile)
  palaces_left: palace_supply - sum(tile.palaces for tile in Tile)
  my_goods: me.cards where it != fakir
