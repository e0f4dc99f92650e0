parameters:
  base_price: {is: 6, range: 0.., text: The camels that a ziggurat's base costs.}
  centre_price: {is: 3, range: 0.., text: The camels that its centre costs.}
  roof_price: {is: 2, range: 0.., text: The camels that its roof costs.}
  plow_price: {is: 2, range: 0.., text: The camels that a plow costs.}

phases:
  action_phase:
    text: AS-20. Each player has one turn, of as many actions as they care to pay for.
    turns: order
    steps: [spending]
  spending:
    prompt: Spend your {camels} camels on as many actions as you like. Pass to end your turn.
    optional: true
    repeat: forever
  clean_up:
    text: AS-28. Discard the food that nobody bought.
    do: move for_sale to discards

actions:
  found:
    text: AS-21. A base replaces a hut of yours that is on no river and beside no well.
    in: spending
    if: me.camels >= base_price and count(my_ziggurats) < ziggurats_each
    args: {hex: my_huts where not it.region.river and not has_well(it)}
    do: |
      return_hut(hex)
      hex.ziggurat = me
      add_piece(hex, base_price)
  add_centre:
    text: AS-22. Put a centre on a bare base.
    in: spending
    if: me.camels >= centre_price
    args: {hex: extendable where it.height == 1}
    do: add_piece(hex, centre_price)
  add_roof:
    text: AS-22. Put a roof on a centre.
    in: spending
    if: me.camels >= roof_price
    args: {hex: extendable where it.height == 2}
    do: add_piece(hex, roof_price)
  seat:
    text: AS-24. Pay a dignitary, and put a hut from your supply on the top empty seat.
    in: spending
    args: {dignitary: Dignitary where count(it.huts) < it.seats}
    if: me.huts > 0 and me.camels >= dignitary.price
    do: |
      me.camels -= dignitary.price
      me.huts -= 1
      dignitary.huts += [me]
  offer:
    text: AS-25. Give a camel to go one step up the offering track, while there is one.
    in: spending
    if: me.camels >= 1 and me.offering < count(multipliers) - 1
    limit: 3 per round
    do: |
      me.camels -= 1
      me.offering += 1
  buy_food:
    text: AS-26. Buy a card of the column that nobody took. It is not replaced.
    in: spending
    args: {card: distinct(for_sale) where it.price <= me.camels}
    limit: 1 per round
    do: |
      me.camels -= card.price
      move card to me.hand
  buy_plow:
    text: AS-27. Buy a plow, if you have none.
    in: spending
    if: me.camels >= plow_price and not me.plow
    do: |
      me.camels -= plow_price
      me.plow = true

effects:
  add_piece:
    text: AS-21, AS-22. Pay for a ziggurat's next piece.
    args: {hex: Hex, price: int}
    do: |
      me.camels -= price
      hex.height += 1
      hex.built_on = true

values:
  has_well:
    args: {hex: Hex}
    is: any(corner.well for corner in touching(hex, Corner))
  extendable:
    text: AS-23. A ziggurat gains at most one piece in a round. Setup is not part of round 1.
    is: my_ziggurats where not it.built_on
  for_sale: card for column in Column for card in column.cards
