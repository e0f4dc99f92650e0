playspec: 1
scenario: CC-12, CC-14. Wages and One road pay every cowboy, the white one included, with no duel
players: 2
mods: [rulebook]
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take sheriff, p2 take mercenary]
  - move: [p1 place wages, p2 place wages, p1 place_white wages, p2 place wages]
  - move: [p1 place one_road, p2 place one_road, p1 stop, p2 stop]
  - move: [p1 collect, p1 collect, p2 collect, p2 collect, p1 collect]
    expect: {p1.money: 23, p2.money: 23, p1.roads: 2, p1.supply: 9, p2.supply: 10}
  - move: p2 collect
    expect: {p2.roads: 2}
---
playspec: 1
scenario: CC-12, CC-14. Other spots hold one cowboy of each player, or the white one alone
players: 2
mods: [rulebook]
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take sheriff, p2 take mercenary, p1 place gambling, p2 place gambling]
  - refused: [p1 place gambling, p1 place_white gambling]
    move: p1 place_white ammunition
  - refused: p2 place ammunition
---
playspec: 1
scenario: CC-17. The reserve adds strength, and a tie goes to the earliest
players: 2
mods: [rulebook]
start: resolution
given:
  order: [p1, p2]
  Player.has_white: {p1: true}
  Player.reserve: {p1: 2, p2: 0}
  gambling.cowboys: {p1: 1, p2: 1}
force: {roll: "{dice}"}
cases:
  - {dice: [1, 4], winner: p1}
  - {dice: [1, 5], winner: p2}
steps:
  - to_move: ["{winner}"]
---
playspec: 1
scenario: CC-26, CC-27, example 3. The centre's roads serve nine parcels
players: 2
mods: [rulebook]
start: market_sales
given:
  Parcel.owner: {c3: p1}
  Parcel.tile: {d4: house}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: saloon
  Spot.cowboys: {market5: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build c3, p1 house e5]
    expect:
      Parcel where is_served(it): [c3, d3, e3, c4, d4, e4, c5, d5, e5]
      Parcel.c3.tile: saloon
---
playspec: 1
scenario: Step 12 gives half of the firepower, rounded down
players: 2
mods: [rulebook]
start: awards
given:
  Player.has_white: {}
  p1.reserve: 5
  p1.supply: 4
  cowboy_vp.cowboys: {p1: 1}
steps:
  - move: p1 collect
    expect: {p1.points: 2}
---
playspec: 1
scenario: CC-8. The Grocer doubles all of their own buildings of one type
players: 2
mods: [rulebook]
start: resolution
given:
  Player.character: {p1: grocer, p2: banker}
  Player.money: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1, c1: p1, h8: p1, e1: p2}
  Parcel.tile: {a1: hotel, c1: hotel, h8: ranch, e1: hotel}
steps:
  - move: p1 double a1
    expect: {p1.money: 27, p2.money: 6}
