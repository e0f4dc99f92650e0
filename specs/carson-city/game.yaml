playspec: 1
name: carson-city
text: Send cowboys to buy land, build a town and duel for its actions, over four rounds.
players: 2..5
include: [setup.yaml, characters.yaml, cowboys.yaml, actions.yaml, building.yaml, income.yaml,
          ending.yaml, layout.yaml]

parameters:
  mountains: {is: 9, range: 0..35, text: How many of the inner parcels get a mountain.}
  most_parcels: {is: 12, range: 0.., text: The most parcels that a player may own.}
  captains_fees: {is: [1, 4, 9], range: 0.., text: "What the Captain pays for 1, 2 and 3 cowboys."}
  recruits:
    text: The cowboys that each player gains after each round.
    is: [4, 5, 5, 0]
    range: 0..

components:
  Parcel:
    grid: {columns: 8, rows: 8, row_1: top}
    fields:
      owner: optional Player
      tile: slot of Tile
      is_doubled: {type: bool, resets: clean_up}
  Side: {sides_of: Parcel, fields: {road: bool}}
  Corner: {corners_of: Parcel}
  Tile:
    table: tiles.csv
    fields:
      is_building: bool
      in_town: {type: bool, text: It needs a road and a new house.}
      least: {type: int, text: Its lowest income.}
      per_empty: {type: int, text: Its income for each empty neighbour.}
      per_mountain: {type: int, text: Its income for each neighbouring mountain.}
      per_unit: {type: int, text: "Its income for each house unit, and for each partner."}
      partner: {type: optional Tile, text: A building that feeds it from anywhere on the map.}
      units: {type: int, text: The house units that it gives to its neighbours.}
      revolvers: int
      is_safe: {type: bool, text: It cannot be attacked.}
      refused_by: {type: list of Player, resets: clean_up, text: Rivals who refused its house.}
  Spot:
    text: Where cowboys stand. There are the action spaces, and one spot on each parcel.
    table: spaces.csv
    items: [{name: "{parcel}", parcel: Parcel}]
    fields:
      parcel: optional Parcel
      step: int
      is_single: {type: bool, text: It holds only one cowboy.}
      price: int
      starts_with: optional Tile
      closes_after: {type: int = 4, text: The last round in which it is open.}
      building: slot of Tile
      cowboys: {type: int by Player, text: The white cowboy is not among these.}
      winner: {type: optional Player, resets: clean_up}
  Player:
    text: CC-1, CC-6. All that a player has is public.
    fields:
      money: int = 15
      points: int
      roads: int = 1
      reserve: 0..10 = 3
      supply: 0..10 = 7
      character: slot of Character
      die: {type: int, text: What they rolled in their last duel.}
      waiting: {type: zone of Tile, text: Buildings that were put by in this round.}
      kept: {type: zone of Tile, text: Buildings from earlier rounds.}
      has_passed: {type: bool, resets: clean_up}
      has_cashed_in: {type: bool, resets: clean_up}
      has_white: {type: bool, resets: clean_up, text: The white cowboy is in their reserve.}
      borrowed_revolvers: {type: int, resets: clean_up}
  Table:
    fields:
      round: int
      order: list of Player
      cast: {type: zone of Character, text: The characters that nobody has taken.}
      bag: {type: zone of Tile, text: "CC-6. What is in it is known, but not what comes next."}
      white_spot: {type: optional Spot, text: Where the white cowboy stands.}
      in_hand: {type: slot of Tile, text: The building that is being placed.}
      site: {type: optional Parcel, text: "Where it is to go, once it has a house."}

phases:
  main:
    steps: [setup, first_claims, rounds, last_roads]
  rounds:
    steps: [new_round, casting, new_order, placing, resolution, round_end]
    repeat: count(recruits)
  new_round: round += 1

values:
  map_spots: Spot where it.parcel
  market: Spot where it.step == 6                       # the dearest space first
  up_to_my_money: 1..min(me.money, 2000)                # nobody can come to hold $2,000
  my_parcels: Parcel where it.owner == me
  my_buildings: my_parcels where has_building(it)
  has_building: {args: {parcel: Parcel}, is: parcel.tile and parcel.tile.is_building}
  is_rivals: {args: {parcel: Parcel}, is: parcel.owner and parcel.owner != me}
  is_vacant:
    text: Whether a tile could be put here.
    args: {parcel: Parcel}
    is: not parcel.tile
  is_available:
    text: Whether a player could come to own this.
    args: {parcel: Parcel}
    is: not parcel.owner

invariants:
  nobody_is_in_debt: all(player.money >= 0 and player.roads >= 0 for player in players)
  cowboys_are_conserved: |
    all(player.reserve + player.supply + sum(spot.cowboys[player] for spot in Spot) == 10
        for player in players)
  buildings_are_conserved: |
    let held = sum(count(player.kept) + count(player.waiting) for player in players)
    let off_the_map = count(bag) + count(market where it.building) + held + (in_hand != none)
    return count(Parcel where has_building(it)) + off_the_map == count(Tile where it.is_building)
  markers_hold_out: |
    all(count(Parcel where it.owner == player) <= most_parcels for player in players)
  buildings_are_owned: all(parcel.owner for parcel in (Parcel where has_building(it)))
  town_buildings_are_served: |
    all(is_served(parcel) for parcel in (Parcel where it.tile and it.tile.in_town))
  each_town_building_brought_a_house: |
    count(Parcel where it.tile == house) == 1 + count(Parcel where it.tile and it.tile.in_town)
  roads_form_one_network: count(groups(Side where it.road)) == 1

metrics:
  parcels_owned: count(Parcel where it.owner)
  buildings_placed: count(Parcel where has_building(it))
  buildings_never_placed: sum(count(player.kept) for player in players)
  roads_laid: count(Side where it.road) - 4
