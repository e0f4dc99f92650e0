phases:
  setup:
    steps: [seating, landscape, first_market]
  seating:
    text: CC-1. The first order is random.
    do: |
      while players - order: order += [random(players - order)]
      move Character to cast
  landscape:
    text: CC-2, CC-3. Roll for the town centre, which has roads all round, and for the mountains.
    do: |
      roll_for(house)
      let centre = first(Parcel where it.tile == house)
      for side in touching(centre, Side): side.road = true
      repeat mountains: roll_for(mountain)
  first_market:
    text: CC-4. The market opens with two ranches, two mines and three buildings from the bag.
    do: |
      move Tile where it.is_building to bag
      for space in market where it.starts_with:
        move 1 from bag[space.starts_with] to space.building
      for space in reversed(market) where not it.building: move 1 from bag to space.building
  first_claims:
    text: CC-5. Each player takes a parcel in order, and another in reverse order.
    turns: order + reversed(order)
    steps: [claiming]
  claiming:
    prompt: Claim a parcel of land, for nothing.

actions:
  claim:
    text: CC-5. Take an unowned parcel for nothing.
    in: claiming
    args: {parcel: Parcel where is_available(it)}
    if: has_marker
    do: parcel.owner = me

effects:
  roll_for:
    text: CC-2, CC-3. Two dice pick an inner parcel for a tile. If it is taken, roll again.
    args: {tile: Tile}
    do: |
      let column = roll(6) + 1
      let row = roll(6) + 1
      let parcel = Parcel[column, row]
      if is_vacant(parcel): put(tile, parcel)
      else: roll_for(tile)
  put:
    text: Put a spare house or mountain on the map.
    args: {tile: Tile, parcel: Parcel}
    do: move first(Tile[tile] where not place_of(it)) to parcel.tile
