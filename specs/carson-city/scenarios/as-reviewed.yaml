playspec: 1
scenario: CC-25, CC-26. A {building} may go on any empty parcel with a road, and on no mountain
players: 2
start: market_sales
given:
  p1.roads: 0
  Parcel.owner: {g5: p1, f6: p2}
  Parcel.tile: {g6: house, h6: mountain, f5: mountain, h5: mountain, f7: mountain, h7: mountain}
  Side.road: {g5-g6: true, f6-g6: true, g6-h6: true, g6-g7: true}
  market5.building: "{building}"
  Spot.cowboys: {market5: {p1: 1}, gambling: {p1: 1}}
cases:
  - {mods: [as-reviewed], building: drugstore}
  - {mods: [as-reviewed], building: bank}
  - {mods: [as-reviewed], building: saloon}
  - {mods: [as-reviewed], building: hotel}
  - {mods: [as-reviewed], building: church}
  - {mods: [as-reviewed, river, rulebook], building: prison}
steps:
  - move: p1 buy_building
  - legal: [p1 build g5, p1 build f6, p1 build g7, p1 pass]
    move: [p1 build g7, p1 house g5]
    expect: {Parcel.g7.tile: "{building}", Parcel.g7.owner: none}
---
playspec: 1
scenario: CC-25, CC-31. A mine on unowned land needs no road, and pays nobody
players: 2
mods: [as-reviewed]
start: market_sales
given:
  Player.character: {p1: sheriff, p2: banker}
  Player.money: {p1: 4, p2: 0}
  Parcel.owner: {}
  Parcel.tile: {g6: house, a2: mountain}
  Spot.cowboys: {market4: {p1: 1}, estate_vp: {p1: 1}}
steps:
  - move: p1 buy_building
  - refused: p1 build a2
    move: [p1 build a1, p1 collect]
    expect: {Parcel.a1.tile: mine, p1.money: 0, p2.money: 0, p1.points: 0}
---
playspec: 1
scenario: CC-25, CC-31. A rival who consents has the building's income, and its point
players: 2
mods: [as-reviewed]
start: market_sales
given:
  Player.character: {p1: sheriff, p2: banker}
  Player.money: {p1: 5, p2: 0}
  Parcel.owner: {f6: p2}
  Parcel.tile: {g6: house}
  Side.road: {g5-g6: true, f6-g6: true, g6-h6: true, g6-g7: true}
  market5.building: hotel
  Spot.cowboys: {market5: {p1: 1}, estate_vp: {p2: 1}}
steps:
  - move: [p1 buy_building, p1 build f6]
  - legal: [p2 consent, p2 refuse]
    move: [p2 consent, p1 house g7, p2 collect]
    expect: {Parcel.f6.tile: hotel, p1.money: 0, p2.money: 6, p2.points: 1}
---
playspec: 1
scenario: CC-24, CC-25. After a refusal the building goes elsewhere, or is kept
players: 2
mods: [as-reviewed]
start: market_sales
given:
  p1.roads: 0
  Parcel.owner: {f6: p2, g5: p2}
  Parcel.tile: {g6: house, f5: mountain, h5: mountain, f7: mountain, h7: mountain}
  Side.road: {g5-g6: true, f6-g6: true, g6-h6: true, g6-g7: true}
  market5.building: bank
  Spot.cowboys: {market5: {p1: 1}, gambling: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build f6, p2 refuse]
    expect: {Parcel.f6.tile: none}
  - legal: [p1 build h6, p1 build g7, p1 pass]
    move: p1 pass
    expect: {p1.waiting: [bank]}
---
playspec: 1
scenario: CC-25, CC-29. A player with no land may place a kept building
players: 2
mods: [as-reviewed]
start: kept_buildings
given:
  Parcel.owner: {}
  Parcel.tile: {g6: house}
  p1.kept: [ranch]
steps:
  - move: [p1 unpack ranch, p1 build h8]
    expect: {Parcel.h8.tile: ranch}
---
playspec: 1
scenario: CC-11. Built-on land is not for sale, but the Settler may have any unowned parcel
players: 2
mods: [as-reviewed]
start: casting
given:
  cast: [settler, banker]
  order: [p1, p2]
  Parcel.owner: {}
  Parcel.tile: {a1: ranch, h8: mine, b2: mountain}
steps:
  - move: [p1 take settler, p1 claim a1, p2 take banker]
    expect: {Parcel.a1.owner: p1}
  - refused: p2 place h8
    allowed: [p2 place a1, p2 place b2]
---
playspec: 1
scenario: CC-35. A church on a rival's land guards that rival's buildings, even from its builder
players: 2
mods: [as-reviewed]
start: market_sales
given:
  Player.reserve: {p1: 0, p2: 0}
  Parcel.owner: {g5: p2, f4: p2}
  Parcel.tile: {g6: house, f4: hotel}
  Side.road: {g5-g6: true, f6-g6: true, g6-h6: true, g6-g7: true}
  market5.building: church
  Spot.cowboys: {market5: {p1: 1}, f4: {p1: 2, p2: 1}, gambling: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build g5, p2 consent, p1 house g7]
    expect: {p1.reserve: 2, Spot.f4.cowboys: [0, 1]}
---
playspec: 1
scenario: CC-35. A church on unowned land guards nothing
players: 2
mods: [as-reviewed]
start: placing
given:
  order: [p1, p2]
  Parcel.owner: {g5: p2}
  Parcel.tile: {g6: church, g5: bank}
steps:
  - allowed: p1 place g5
---
playspec: 1
scenario: CC-38. With $47 and a limit of $20, the Mercenary pays $27 for 2 points
players: 2
mods: [as-reviewed]
start: round_end
given:
  Player.character: {p1: mercenary, p2: coolie}
  Player.money: {p1: 47, p2: 30}
steps:
  - legal: [p1 pay 27]
    move: p1 pay 27
    expect: {p1.money: 20, p1.points: 2}
