parameters:
  huts_each: {is: 10, range: 0.., text: Each player's huts.}
  ziggurats_each:
    text: Each player's ziggurats, each of a base, a centre and a roof.
    is: 4
    range: 0..
  well_stock: {is: 4 * count(players), range: 0.., text: The wells in the box.}
  map_columns: {is: 2 + 2 * count(players), range: 1.., text: "The map ends at column f, h or j."}
  food_columns:
    text: The columns of food cards that are laid out each round.
    is: count(players) + 1
    range: 1..

components:
  Crop:
    items: [grape, palm, salt, barley, date]
  Region:
    fields: {points: int, river: bool}
    items:
      outer: {points: 1}
      between: {points: 2}
      north_river: {river: true}
      south_river: {river: true}
  Hex:
    hex: {columns: 10, rows: 7, row_1: top, without: [a7, b7, d7, f7, h7, j7]}
    table: map.csv
    fields:
      crop: Crop
      region: Region
      start_for: {type: list of int, text: The numbers of players for which it is a start hex.}
      hut: optional Player
      fed: {type: bool, resets: expansion}
      ziggurat: optional Player
      height: {type: 0..3, text: "1 is a bare base, 2 has a centre, and 3 has a roof."}
      built_on: {type: bool, resets: round}
  Corner:
    corners_of: Hex
    fields: {well: bool}

  Food:
    table: food.csv
    fields:
      crop: {type: optional Crop, text: A wild card has none.}
      size: int
      price: int
  Column:
    track: 1..5                                 # from the left
    fields:
      cards: pile of Food
      taken_by: {type: optional Player, resets: sowing}
  Expansion:
    table: expansion.csv
    fields: {value: int}
  Dignitary:
    table: dignitaries.csv
    fields:
      price: int
      seats: int
      influence: int
      huts: {type: list of Player, capacity: 12, text: "Their owners, from the top seat down."}

  Player:                                       # AS-1
    fields:
      huts: {type: int = huts_each, text: Those in supply.}
      hand: zone of Food
      plow: bool = true
      camels: int
      offering: int
      points: int
  Table:
    fields:
      order: list of Player
      reign: int
      round_number: int
      food_deck: {type: pile of Food, visible: nobody, refills_from: discards}      # AS-7
      drawn: pile of Food
      discards: zone of Food
      expansion_deck: {type: pile of Expansion, visible: nobody}
      reign_cards: {type: pile of Expansion, text: This round's card is on top.}
      box: zone of Expansion
      wells_left: int = well_stock
      starved: {type: int, text: "Huts lost to famine so far, for reports."}

effects:
  gain_camels:
    text: AS-18. Camels over the limit are lost, wherever they came from.
    args: {camels_due: int}
    do: me.camels = min(me.camels + camels_due, most_camels)
  return_hut:
    text: A hut leaves the map for its owner's supply.
    args: {hex: Hex}
    do: |
      hex.hut.huts += 1
      hex.hut = none

values:
  on_map:
    args: {hex: Hex}
    is: hex.column <= map_columns
  start_hexes: Hex where count(players) in it.start_for
  food_in_hands: sum(count(player.hand) for player in players)
  my_huts: Hex where it.hut == me
  my_ziggurats: Hex where it.ziggurat == me
  ziggurat_pieces: sum(hex.height for hex in my_ziggurats)
