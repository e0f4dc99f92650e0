playspec: 1
scenario: CC-17, CC-18, example 2. A tie goes to the later player, and the loser's cowboys return
players: 2
start: resolution
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1}
  Parcel.tile: {a1: ranch}
  Player.reserve: {p1: 1, p2: 2}
  gambling.cowboys: {p1: 2, p2: 1}
force: {roll: [3, 5]}
steps:
  - legal: [p2 collect, p2 pass]
    expect: {p1.reserve: 3, p1.supply: 7, p2.reserve: 2, p2.supply: 8, gambling.cowboys: [0, 0]}
---
playspec: 1
scenario: CC-17. The die, the cowboys on the spot and the revolvers all count
players: 3
start: resolution
given:
  order: [p1, p2, p3]
  Parcel.owner: {a1: p1}
  Parcel.tile: {a1: prison}
  Player.reserve: {p1: 0, p2: 0, p3: 2}
  three_roads.cowboys: {p1: 1, p2: 3, p3: 1}
force: {roll: "{dice}"}
cases:
  - {dice: [4, 3, 5], winner: p1}                       # 7, 6, 6
  - {dice: [3, 4, 5], winner: p2}                       # 6, 7, 6
  - {dice: [3, 3, 6], winner: p3}                       # 6, 6, 7
  - {dice: [4, 4, 5], winner: p2}                       # 7, 7, 6
steps:
  - to_move: ["{winner}"]
---
playspec: 1
scenario: CC-16. The steps resolve in order, and a player who is alone on a spot does not roll
players: 2
start: resolution
given:
  order: [p1, p2]
  Player.has_white: {}
  Player.money: {}
  Player.reserve: {p1: 2, p2: 1}
  Player.supply: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1, a2: p1, a3: p1, a4: p1, a5: p1, h1: p2, h2: p2, h3: p2, h4: p2}
  Parcel.tile: {h1: prison, h2: church, h3: house, h4: mountain}
  Spot.cowboys:
    wages: {p2: 1}
    ammunition: {p1: 2}
    three_roads: {p2: 1}
    one_road: {p1: 1}
    parcel_income: {p1: 1}
    cowboy_income: {p2: 1}
    gambling: {p1: 1}
    parcel_vp: {p1: 1}
    cowboy_vp: {p1: 1}
    estate_vp: {p2: 1}
force: {roll: [2, 5]}
steps:
  - {move: p2 collect, expect: {p2.money: 19}}
  - {move: p1 collect, expect: {revolvers(p1): 3}}
  - {move: p2 collect, expect: {p2.roads: 4}}
  - {move: p1 collect, expect: {p1.roads: 2}}
  - {move: p1 collect, expect: {p1.money: 25}}          # 5 parcels
  - {move: p2 collect, expect: {p2.money: 25}}          # 1 cowboy and a prison
  - {move: p1 collect, expect: {p1.money: 32}}
  - {move: p1 collect, expect: {p1.points: 2}}
  - {move: p1 collect, expect: {p1.points: 7}}          # 2 cowboys and the ammunition
  - {move: p2 collect, expect: {p2.points: 2}}
---
playspec: 1
scenario: CC-18, CC-21. A loser's cowboys are firepower again at once
players: 2
start: resolution
given:
  order: [p1, p2]
  Player.has_white: {}
  Player.money: {}
  p1.reserve: 0
  Spot.cowboys: {three_roads: {p1: 2, p2: 1}, cowboy_income: {p1: 1}}
force: {roll: [1, 6]}
steps:
  - move: [p2 collect, p1 collect]
    expect: {p1.money: 19}
---
playspec: 1
scenario: CC-19. A winner who declines loses the cowboy, and the loser gets nothing
players: 2
start: resolution
given:
  order: [p1, p2]
  Player.reserve: {p1: 2, p2: 1}
  Spot.cowboys: {three_roads: {p1: 1, p2: 1}, one_road: {p2: 1}}
force: {roll: [6, 1]}
steps:
  - move: p1 pass
    expect: {p1.roads: 1, p2.roads: 1, p1.reserve: 2, p1.supply: 8}
  - move: p2 collect
    expect: {p2.roads: 2}
---
playspec: 1
scenario: CC-19. A winner who cannot pay gets nothing
players: 2
start: resolution
given:
  p1.money: 11
  p1.reserve: 2
  Spot.cowboys: {market12: {p1: 1}, gambling: {p2: 1}}
steps:
  - legal: [p2 collect, p2 pass]
    expect: {market12.building: mine, p1.money: 11, p1.supply: 8}
---
playspec: 1
scenario: CC-20. Revolvers come from your ranches, mines and prisons on the map
players: 2
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, a2: p1, a3: p1, a4: p1, h1: p2}
  Parcel.tile: {a1: ranch, a2: mine, a3: prison, a4: saloon, h1: ranch}
  p1.kept: [prison]
steps:
  - expect: {revolvers(p1): 4, revolvers(p2): 1}
  - move: p1 take mercenary
    expect: {revolvers(p1): 7}
---
playspec: 1
scenario: CC-20. A mine that has just been placed wins the duel for the next space
players: 2
start: market_sales
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1}
  Spot.cowboys: {market4: {p1: 1}, market3: {p1: 1, p2: 1}}
force: {roll: [3, 3]}
steps:
  - move: [p1 buy_building, p1 build a1]
    to_move: [p1]
    expect: {market3.winner: p1}
