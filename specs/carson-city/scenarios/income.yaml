playspec: 1
scenario: CC-31, CC-32, example 4. A saloon counts unowned and own houses, and a hotel twice
players: 2
start: building_income
given:
  Player.money: {p1: 0, p2: 0}
  Parcel.owner: {d4: p1, d3: p1, e3: p2, e4: p1}
  Parcel.tile: {d4: saloon, c3: house, d3: house, e3: house, e4: hotel, d6: house}
steps:
  - expect: {income(d4): 20, p1.money: 26, p2.money: 0}
---
playspec: 1
scenario: CC-31, CC-32. The income of a {building}
text: |
  Around d4 lie two unowned mountains, a rival's mountain, an own ranch, an own church, a rival's
  hotel, a rival's empty parcel and an unowned one. Far off are three own mines, one more own
  ranch, and a rival's ranch and mine. So there are 2 house units.
players: 2
start: casting
given:
  Parcel.owner: {d4: p1, e3: p2, c4: p1, e4: p1, c5: p2, d5: p2,
                 a8: p1, b8: p1, c8: p1, d8: p1, g8: p2, h8: p2}
  Parcel.tile: {d4: "{building}", c3: mountain, d3: mountain, e3: mountain, c4: ranch, e4: church,
                c5: hotel, a8: mine, b8: mine, c8: mine, d8: ranch, g8: ranch, h8: mine}
cases:
  - {building: ranch, income: 2}
  - {building: mine, income: 6}
  - {building: drugstore, income: 12}                   # 3 x (2 + 2)
  - {building: bank, income: 15}                        # 3 x (2 + 3)
  - {building: saloon, income: 10}
  - {building: hotel, income: 6}
  - {building: church, income: 0}
  - {building: prison, income: 0}
steps:
  - expect: {income(d4): "{income}"}
---
playspec: 1
scenario: CC-31, CC-32. A hemmed-in ranch earns $1, and it and a mountain feed several buildings
players: 2
start: building_income
given:
  Player.money: {p1: 0}
  Parcel.owner: {a1: p1, b1: p1, a2: p1, b2: p1, c3: p1}
  Parcel.tile: {a1: ranch, b1: saloon, a2: saloon, b2: mountain, c3: mine}
steps:
  - expect: {p1.money: 14}                              # 1 + 5 + 5 + 3
---
playspec: 1
scenario: CC-31. Buildings resolve by owner in order, then by row, then by column
players: 2
start: building_income
given:
  order: [p2, p1]
  Player.money: {p1: 0, p2: 0}
  Player.supply: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1, a5: p2, c3: p2, h3: p2}
  Parcel.tile: {a1: hotel, a5: hotel, c3: ranch, h3: ranch}
  Spot.cowboys: {a1: {p2: 1}, a5: {p1: 1}, c3: {p1: 1}, h3: {p1: 1}}
steps:
  - {move: p1 rob, expect: {p1.money: 4}}               # half of 8
  - {move: p1 rob, expect: {p1.money: 6}}               # half of 5
  - {move: p1 pass, expect: {p1.money: 12}}             # and then the hotel on a1 pays
  - {move: p2 rob, expect: {p1.money: 9, p2.money: 16}}
---
playspec: 1
scenario: CC-33, example 5. A lone attacker takes half, rounded down
players: 2
start: building_income
given:
  Player.money: {p1: 0, p2: 0}
  Parcel.owner: {d4: p1, e4: p1, h8: p1}
  Parcel.tile: {d4: drugstore, c3: house, c4: house, e4: ranch, h8: ranch}
  Spot.cowboys: {d4: {p2: 1}}
steps:
  - move: p2 rob
    expect: {income(d4): 15, p2.money: 7, p1.money: 18}     # $8, and the ranches' $7 and $3
---
playspec: 1
scenario: CC-33. A defender who wins keeps everything, and one who loses does not
players: 2
start: building_income
given:
  order: [p1, p2]
  Player.money: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1, a3: p1}
  Parcel.tile: {a1: hotel, a3: hotel}
  Spot.cowboys: {a1: {p1: 1, p2: 1}, a3: {p1: 1, p2: 1}}
force: {roll: [6, 1, 1, 6]}
steps:
  - move: p2 rob
    expect: {p1.money: 9, p2.money: 3, round: 2}
---
playspec: 1
scenario: CC-34. The attacker takes half of the doubled income
players: 2
start: resolution
given:
  Player.character: {p1: grocer, p2: banker}
  Player.money: {p1: 0, p2: 0}
  Parcel.owner: {a1: p1}
  Parcel.tile: {a1: ranch}
  Spot.cowboys: {a1: {p2: 1}}
steps:
  - move: [p1 double a1, p2 rob]
    expect: {p1.money: 3, p2.money: 3}
---
playspec: 1
scenario: CC-35. A church protects its owner's buildings around it, and no others
players: 2
start: placing
given:
  order: [p1, p2]
  Parcel.owner: {d4: p2, d3: p2, e5: p2, d6: p2, c4: p1, h8: p2}
  Parcel.tile: {d4: church, d3: bank, e5: saloon, d6: hotel, c4: ranch, h8: prison}
steps:
  - refused: [p1 place d4, p1 place d3, p1 place e5, p1 place h8]
    allowed: p1 place d6
    move: p1 stop
  - allowed: p2 place c4
---
playspec: 1
scenario: CC-35. A new church sends attackers home. A defender stays, and is spent in step 10
players: 2
start: market_sales
given:
  Player.money: {}
  Player.reserve: {p1: 0, p2: 0}
  Player.supply: {p1: 0, p2: 0}
  Parcel.owner: {d3: p1, c2: p1, a8: p1}
  Parcel.tile: {d4: house, c2: hotel, a8: hotel}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  market5.building: church
  Spot.cowboys: {market5: {p1: 1}, c2: {p1: 1, p2: 2}, a8: {p2: 1}, gambling: {p1: 1}}
steps:
  - move: [p1 buy_building, p1 build d3, p1 house d5]
    expect: {p2.reserve: 2, Spot.c2.cowboys: [1, 0], Spot.a8.cowboys: [0, 1]}
  - move: p1 pass
    expect: {p1.supply: 3, p1.reserve: 0, Spot.c2.cowboys: [0, 0]}
  - move: p2 rob
    expect: {p1.money: 19, p2.money: 18}
---
playspec: 1
scenario: CC-36. Points are bought at each space's price, the dearest first
players: 2
start: awards
given:
  Player.money: {p1: 17}
  Player.supply: {p1: 0}
  Spot.cowboys: {vp5: {p1: 1}, vp4: {p1: 1}, vp3: {p1: 1}, vp2: {p1: 1}}
steps:
  - legal: [p1 buy_points 1, p1 buy_points 2, p1 buy_points 3, p1 pass]
  - {move: p1 buy_points 1, expect: {p1.money: 12}}
  - {move: p1 buy_points 1, expect: {p1.money: 8}}
  - {move: p1 buy_points 1, expect: {p1.money: 5}}
  - {move: p1 buy_points 2, expect: {p1.money: 1, p1.points: 5}}
