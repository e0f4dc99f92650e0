playspec: 1
scenario: CC-1. The order is drawn at random, and everyone starts alike
players: 3
start: setup
force: {random: [p2, p3, p1]}
steps:
  - expect:
      player.money for player in players: [15, 15, 15]
      player.roads for player in players: [1, 1, 1]
      player.reserve for player in players: [3, 3, 3]
      player.supply for player in players: [7, 7, 7]
      player.points for player in players: [0, 0, 0]
      revolvers(player) for player in players: [0, 0, 0]
      order: [p2, p3, p1]
---
playspec: 1
scenario: CC-2, CC-3. Dice pick the centre and nine mountains. A taken parcel is rolled again
players: 2
start: setup
force:
  roll: [3, 3, 1, 1, 3, 3, 6, 6, 1, 1, 6, 1, 1, 6, 2, 1, 3, 1, 4, 1, 5, 1, 2, 5]
steps:
  - expect:
      Parcel where it.tile == house: [d4]
      Side where it.road: [d3-d4, c4-d4, d4-e4, d4-d5]
      Parcel where it.tile == mountain: [b2, c2, d2, e2, f2, g2, c6, b7, g7]
---
playspec: 1
scenario: CC-4. The first market
players: 2
start: first_market
force: {draw: [hotel, church, prison]}
steps:
  - expect:
      space.building for space in market: [mine, ranch, prison, church, hotel, mine, ranch]
      count(bag): 23
      count(bag[ranch]): 4
      count(bag[mine]): 4
---
playspec: 1
scenario: CC-5. Any free parcel is taken, in order and then in reverse
players: 3
start: first_claims
given:
  order: [p2, p3, p1]
  Parcel.tile: {d4: house, b2: mountain}
steps:
  - move: p2 claim d4
  - refused: p3 claim d4
    move: [p3 claim b2, p1 claim a1, p1 claim a2, p3 claim a3, p2 claim a4]
    expect:
      Parcel where it.owner == p1: [a1, a2]
      Parcel where it.owner == p2: [a4, d4]
      Parcel where it.owner == p3: [b2, a3]
      player.money for player in players: [15, 15, 15]
  - allowed: p2 take sheriff
---
playspec: 1
scenario: CC-6. A rival's money, kept buildings and cowboys are in plain view
players: 2
start: casting
given: {p2.money: 31, p2.kept: [bank], p2.reserve: 2, bag: [hotel, prison]}
steps:
  - sees:
      p1: {p2.money: 31, p2.kept: [bank], p2.reserve: 2, bag: [hotel, prison]}
