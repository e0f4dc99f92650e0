playspec: 1
scenario: CC-43. There are six mountains, and a roll on the river is rolled again
players: 2
mods: [river]
start: setup
force:
  roll: [3, 3, 5, 5, 1, 1, 4, 1, 2, 1, 3, 1, 5, 1, 6, 1, 2, 6, 1, 6]
steps:
  - expect:
      Parcel where it.tile == house: [f6]
      Parcel where it.tile == mountain: [b2, c2, d2, f2, g2, b7]
---
playspec: 1
scenario: CC-44. The river and its crossings
players: 2
mods: [river]
steps:
  - expect:
      Parcel where it.is_river: [e1, e2, d3, e3, d4, d5, c6, d6, c7, c8]
      count(Side where it.is_crossing): 11
      count(Side where it.is_crossing and count(touching(it, Parcel) where it.is_river) == 2): 9
      Side where it.is_crossing and count(touching(it, Parcel)) == 1: [e1-north, c8-south]
---
playspec: 1
scenario: CC-43. The river can be neither claimed nor bought
players: 2
mods: [river]
start: casting
given: {order: [p1, p2]}
steps:
  - move: p1 take settler
  - refused: p1 claim d4
    move: [p1 claim c4, p2 take mercenary]
  - refused: p1 place d4
    move: p1 place e4
---
playspec: 1
scenario: CC-43. No house goes on the river
players: 2
mods: [river]
start: market_sales
given:
  p1.roads: 0
  Parcel.owner: {e4: p1}
  Parcel.tile: {}
  Side.road: {d4-e4: true, e4-e5: true}
  market5.building: bank
  Spot.cowboys: {market5: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build e4]
  - legal: [p1 house e5]
---
playspec: 1
scenario: CC-43, CC-45. A ranch counts the river as empty, and a mine beside it earns $3 once
players: 2
mods: [river]
start: casting
given:
  Parcel.owner: {c4: p1, f4: p1, h8: p1, f1: p1}
  Parcel.tile: {c4: mine, b4: mountain, f4: mine, h8: mine, f1: ranch}
steps:
  - expect: {income(c4): 6, income(f4): 3, income(h8): 0, income(f1): 5}
---
playspec: 1
scenario: CC-45, CC-46. A bridge takes two roads, and tiles at its ends score 3
players: 2
mods: [river]
start: last_roads
given:
  order: [p2, p1]
  Player.roads: {p1: 2, p2: 1}
  Parcel.owner: {c4: p1, e5: p1, e4: p1, e6: p1, c5: p2, f4: p2}
  Parcel.tile: {c4: mine, e5: mountain, e6: house, c5: house, f4: ranch}
  Side.road: {d4-e4: true, e3-e4: true}
steps:
  - refused: p2 road d4-d5
    move: [p2 pass, p1 road d4-d5]
    expect: {p1.roads: 0}
    scores:
      p1: {property: 6, bridges: 2}
      p2: {property: 4, bridges: 1}
