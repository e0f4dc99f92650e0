playspec: 1
scenario: CC-10, CC-15. Players place in turn until all pass, and the passing is the new order
players: 3
start: placing
given:
  order: [p1, p2, p3]
  Player.has_white: {}
  Player.money: {}
  p1.reserve: 1
steps:
  - move: [p1 place wages, p2 place gambling, p3 stop]
    expect: {p1.reserve: 0, p2.reserve: 2}
  - legal: [p1 stop]
    move: [p1 stop, p2 place ammunition, p2 place three_roads]
    to_move: [p2]
  - move: p2 stop
    expect: {order: [p3, p1, p2]}
  - move: [p1 pass, p2 pass, p2 pass, p2 pass]
  - allowed: p3 take sheriff
---
playspec: 1
scenario: CC-11, CC-13. What is a spot, and what is not
players: 2
start: placing
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, a2: p1, a3: p1, a4: p1, h1: p2, h2: p2, h3: p2, h4: p2}
  Parcel.tile: {a1: ranch, a3: house, a4: prison, h1: mine, h3: mountain, h4: church,
                d4: house, e5: mountain}
  market8.building: none
steps:
  - allowed: [p1 place gambling, p1 place market6, p1 place d1, p1 place d4, p1 place e5,
              p1 place a1, p1 place h1]
    refused: [p1 place market8, p1 place a2, p1 place a3, p1 place a4, p1 place h2, p1 place h3,
              p1 place h4]
---
playspec: 1
scenario: CC-13, CC-36. In round {round}, the cheapest open space for points is {open}
players: 2
start: placing
given: {order: [p1, p2], round: "{round}"}
cases:
  - {round: 1, open: vp2, closed: []}
  - {round: 2, open: vp3, closed: [p1 place vp2]}
  - {round: 3, open: vp4, closed: [p1 place vp2, p1 place vp3]}
  - {round: 4, open: vp5, closed: [p1 place vp2, p1 place vp3, p1 place vp4]}
steps:
  - allowed: p1 place {open}
    refused: "{closed}"
---
playspec: 1
scenario: CC-12. Cowboys stack, except on Wages and One road
players: 2
start: placing
given: {order: [p1, p2], Player.reserve: {p1: 5, p2: 5}}
steps:
  - move: [p1 place wages, p2 place one_road]
  - refused: [p1 place wages, p1 place one_road]
    move: [p1 place gambling, p2 place gambling, p1 place gambling]
    expect: {gambling.cowboys: [2, 1]}
---
playspec: 1
scenario: CC-14. The white cowboy joins nobody, attacks nothing, and is joined by nobody
players: 2
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, h1: p2}
  Parcel.tile: {a1: ranch, h1: ranch}
steps:
  - move: [p1 take sheriff, p2 take banker, p1 place ammunition, p2 place gambling]
  - refused: [p1 place_white ammunition, p1 place_white gambling, p1 place_white h1]
    allowed: [p1 place_white a1, p1 place_white d4]
    move: p1 place_white cowboy_vp
    expect: {p1.reserve: 2}
  - refused: [p2 place cowboy_vp, p2 place_white wages]
    move: p2 stop
  - refused: [p1 place cowboy_vp, p1 place_white wages]
    move: [p1 stop, p1 pass, p2 pass]
  - legal: [p1 collect, p1 pass]
    expect: {p1.supply: 8, white_spot: none}
---
playspec: 1
scenario: CC-14, CC-21. The white cowboy in reserve is firepower, on top of ten others
players: 2
start: casting
given: {order: [p1, p2], p1.reserve: 10, p1.supply: 0}
steps:
  - move: [p1 take sheriff, p2 take banker]
    expect: {firepower: 11}
  - move: [p1 place cowboy_vp, p2 stop, p1 stop, p1 collect]
    expect: {p1.points: 10}
