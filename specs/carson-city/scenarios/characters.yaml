playspec: 1
scenario: CC-7, CC-9. Characters are taken in order, act at once, and set the order for placing
players: 3
start: casting
given: {order: [p3, p1, p2]}
steps:
  - move: p3 take mercenary
    expect: {revolvers(p3): 3}
  - legal: [p1 take sheriff, p1 take banker, p1 take grocer, p1 take coolie, p1 take settler,
            p1 take captain]
    move: p1 take coolie
    expect: {p1.roads: 3}
  - move: p2 take banker
    expect: {p2.money: 24, order: [p2, p1, p3]}
    to_move: [p2]
---
playspec: 1
scenario: CC-9. The Settler takes an unowned parcel for nothing
players: 2
start: casting
given: {order: [p1, p2], Parcel.owner: {a1: p2}}
steps:
  - move: p1 take settler
  - refused: p1 claim a1
    move: p1 claim h8
    expect: {Parcel.h8.owner: p1, p1.money: 15}
    to_move: [p2]
---
playspec: 1
scenario: CC-9, CC-22. A Settler with 12 parcels gets no more
players: 2
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, b1: p1, c1: p1, d1: p1, e1: p1, f1: p1, g1: p1, h1: p1,
                 a8: p1, b8: p1, c8: p1, d8: p1}
steps:
  - move: p1 take settler
    to_move: [p2]
---
playspec: 1
scenario: CC-9. The Captain hires {cowboys} and is left with ${left}
players: 2
start: casting
given: {order: [p1, p2]}
cases:
  - {cowboys: 1, left: 14, reserve: 4, supply: 6}
  - {cowboys: 2, left: 11, reserve: 5, supply: 5}
  - {cowboys: 3, left: 6, reserve: 6, supply: 4}
steps:
  - move: [p1 take captain, "p1 hire captain {cowboys}"]
    expect: {p1.money: "{left}", p1.reserve: "{reserve}", p1.supply: "{supply}"}
---
playspec: 1
scenario: CC-9. The Captain needs the cowboys in the supply, and the money
players: 2
start: casting
given: {order: [p1, p2], p1.money: "{money}", p1.supply: "{supply}"}
cases:
  - {money: 8, supply: 7}
  - {money: 15, supply: 2}
steps:
  - move: p1 take captain
  - legal: [p1 hire captain 1, p1 hire captain 2, p1 pass]
---
playspec: 1
scenario: CC-8. A Grocer who takes $8 at once is not asked again
players: 2
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take grocer, p1 cash_in grocer]
    expect: {p1.money: 23}
  - move: [p2 take mercenary, p1 stop, p2 stop]
    expect: {round: 2, p1.money: 23}
---
playspec: 1
scenario: CC-8. A Grocer who waits picks the cash or one building, before the duels of step 10
players: 2
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, c1: p1, e1: p2}
  Parcel.tile: {a1: hotel, c1: hotel, e1: hotel}
cases:
  - {pick: cash, money: 35}                             # 15 + 8 + 6 + 6
  - {pick: double c1, money: 33}                        # 15 + 6 + 12
steps:
  - move: [p1 take grocer, p1 pass, p2 take banker, p2 place a1, p1 place a1, p2 stop, p1 stop]
    expect: {p1.money: 15, "Spot.a1.cowboys[p2]": 1}
  - legal: [p1 cash, p1 double a1, p1 double c1]
    force: {roll: [1, 6]}
    move: p1 {pick}
    expect: {p1.money: "{money}", round: 2, Parcel.c1.is_doubled: false}
---
playspec: 1
scenario: The Coolie pays half for a building, rounded up, and a rival pays in full
players: 2
start: market_sales
given:
  Player.character: {p1: coolie, p2: banker}
  Player.money: {p1: 3, p2: 15}
  Parcel.owner: {}
  Spot.cowboys: {market6: {p2: 1}, market5: {p1: 1}}
steps:
  - move: [p2 buy_building, p1 buy_building]
    expect: {p1.money: 0, p2.money: 9}
