playspec: 1
scenario: CC-24, CC-25, CC-26. A ranch is paid for, and goes on any empty parcel of your own
players: 2
start: market_sales
given:
  p1.money: 15
  p1.roads: 0
  Parcel.owner: {a1: p1, a2: p1, a3: p1, h1: p2}
  Parcel.tile: {d4: house, a2: mountain}
  Spot.cowboys: {market10: {p1: 1}, gambling: {p2: 1}}
steps:
  - legal: [p1 buy_building, p1 pass]
    move: p1 buy_building
    expect: {p1.money: 5, market10.building: none}
  - legal: [p1 build a1, p1 build a3, p1 pass]
    move: p1 build a3
    expect: {Parcel.a3.tile: ranch, "count(Parcel where it.tile == house)": 1}
    to_move: [p2]
---
playspec: 1
scenario: CC-26, CC-30, example 3. The centre serves five parcels, and one more road serves c3
players: 2
start: market_sales
given:
  Parcel.owner: {c3: p1}
  Parcel.tile: {d4: house}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: saloon
  Spot.cowboys: {market5: {p1: 1}}
steps:
  - move: p1 buy_building
    expect: {Parcel where is_served(it): [d3, c4, d4, e4, d5]}
  - legal: [p1 road c3-c4, p1 road c3-d3, p1 road d3-e3, p1 road e3-e4, p1 road c4-c5,
            p1 road c5-d5, p1 road d5-e5, p1 road e4-e5, p1 pass]
    move: p1 road c3-c4
    expect: {p1.roads: 0}
  - legal: [p1 build c3, p1 pass]
---
playspec: 1
scenario: CC-27, CC-28. The house goes on another empty parcel with a road, yours or unowned
players: 2
start: market_sales
given:
  p1.roads: 0
  Parcel.owner: {d3: p1, c4: p1}
  Parcel.tile: {d4: house, e4: mountain}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: "{building}"
  Spot.cowboys: {market5: {p1: 1}, gambling: {p1: 1}}
cases:
  - {building: drugstore, parcel: c4}
  - {building: bank, parcel: d5}
  - {building: saloon, parcel: c4}
  - {building: hotel, parcel: d5}
  - {building: church, parcel: c4}
  - {building: prison, parcel: d5}
steps:
  - move: [p1 buy_building, p1 build d3]
  - legal: [p1 house c4, p1 house d5]
    move: p1 house {parcel}
    expect: {Parcel.d3.tile: "{building}", "Parcel.{parcel}.tile": house}
  - legal: [p1 collect, p1 pass]
---
playspec: 1
scenario: CC-27, CC-30. With nowhere for the house, a road must come first
players: 2
start: market_sales
given:
  p1.roads: 2
  Parcel.owner: {d3: p1}
  Parcel.tile: {d4: house, c4: mountain, e4: mountain, d5: mountain}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: bank
  Spot.cowboys: {market5: {p1: 1}}
steps:
  - move: p1 buy_building
  - refused: [p1 build d3, p1 road b3-c3, p1 road d3-d4]
    move: [p1 road c3-c4, p1 build d3]
  - refused: [p1 house b3, p1 pass]
    move: [p1 road b3-c3, p1 house b3]
    expect: {Parcel.d3.tile: bank, Parcel.b3.tile: house, p1.roads: 0}
---
playspec: 1
scenario: CC-28. A rival who consents owns the house. One who refuses is not asked again
players: 3
start: market_sales
given:
  p1.roads: 0
  Parcel.owner: {d3: p1, c4: p2, e4: p2, d5: p3}
  Parcel.tile: {d4: house}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: saloon
  Spot.cowboys: {market5: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build d3, p1 house c4]
  - legal: [p2 consent, p2 refuse]
    move: p2 refuse
  - legal: [p1 house d5]
    move: [p1 house d5, p3 consent]
    expect: {Parcel.d3.tile: saloon, Parcel.c4.tile: none, Parcel.d5.tile: house}
    scores: {p3: {property: 2}}
---
playspec: 1
scenario: CC-27, CC-28. A refusal can stop a building, but holds for that building and round only
players: 2
start: market_sales
given:
  order: [p1, p2]
  Player.money: {}
  p1.roads: 0
  p1.reserve: 1
  Parcel.owner: {d3: p1, c4: p2}
  Parcel.tile: {d4: house, e4: mountain, d5: mountain}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market6.building: bank
  market5.building: bank
  Spot.cowboys: {market6: {p1: 1}, market5: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build d3, p1 house c4, p2 refuse]
    expect: {Parcel.d3.tile: none, p1.waiting: [bank]}
  - move: [p1 buy_building, p1 build d3, p1 house c4, p2 refuse]
    expect: {round: 2, p1.kept: [bank, bank]}
  - move: [p1 take sheriff, p2 take banker, p1 stop, p2 stop]
  - move: [p1 unpack bank, p1 build d3, p1 house c4, p2 consent]
    expect: {Parcel.d3.tile: bank, p1.kept: [bank]}
---
playspec: 1
scenario: CC-24, CC-29. A building that is kept cannot be placed until the next round
players: 2
start: market_sales
given:
  order: [p1, p2]
  Player.money: {}
  Parcel.owner: {a1: p1}
  Spot.cowboys: {market3: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 pass]
    expect: {round: 2, p1.kept: [ranch], p1.money: 12}
  - move: [p1 take sheriff, p2 take banker, p1 stop, p2 stop]
  - legal: [p1 unpack ranch, p1 pass]
---
playspec: 1
scenario: CC-29. Kept buildings are placed for nothing, in order, after the market
players: 2
start: resolution
given:
  order: [p2, p1]
  Player.money: {}
  Player.roads: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1, a2: p1, a3: p1, h1: p2}
  p1.kept: [ranch, mine, bank]
  p2.kept: [mine]
  Spot.cowboys: {market3: {p1: 1}, parcel_income: {p2: 1}}
steps:
  - legal: [p1 buy_building, p1 pass]
    move: [p1 pass, p2 unpack mine, p2 build h1]
  - legal: [p1 unpack ranch, p1 unpack mine, p1 pass]
    move: [p1 unpack mine, p1 build a1, p1 unpack ranch, p1 build a2]
    expect: {p1.money: 15, p1.kept: [bank], Parcel.a1.tile: mine, Parcel.a2.tile: ranch}
  - legal: [p2 collect, p2 pass]
---
playspec: 1
scenario: CC-30. Roads are offered once more, in order, before the scoring
players: 2
start: last_roads
given:
  order: [p2, p1]
  Player.roads: {p1: 2, p2: 2}
  Side.road: {a1-b1: true}
steps:
  - legal: [p2 road a1-north, p2 road b1-north, p2 road a1-a2, p2 road b1-b2, p2 road a2-b2,
            p2 pass]
    move: [p2 road a2-b2, p2 pass, p1 road a3-b3, p1 road a4-b4]
    over: true
