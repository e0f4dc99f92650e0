playspec: 1
scenario: CC-18, CC-37. Cowboys join those never placed after round {round}, up to 10 in all
players: 2
start: round_end
given:
  round: "{round}"
  Player.reserve: {p1: 1, p2: 8}
  Player.supply: {p1: 9, p2: 2}
cases:
  - {round: 1, reserves: [5, 10]}
  - {round: 2, reserves: [6, 10]}
  - {round: 3, reserves: [6, 10]}
  - {round: 4, reserves: [1, 8]}
steps:
  - expect: {player.reserve for player in players: "{reserves}"}
---
playspec: 1
scenario: CC-38, example 6. The Mercenary holds $47 and pays ${paid}
players: 2
start: round_end
given:
  Player.character: {p1: mercenary, p2: coolie}
  Player.money: {p1: 47, p2: 30}
cases:
  - {paid: 27, left: 20, points: 2}
  - {paid: 30, left: 17, points: 3}
  - {paid: 40, left: 7, points: 4}
steps:
  - legal: [p1 pay 27, p1 pay 30, p1 pay 40]
    move: p1 pay {paid}
    expect: {p1.money: "{left}", p1.points: "{points}", p2.money: 30, round: 2}
---
playspec: 1
scenario: CC-38. The cash limit of the {character}
players: 2
start: round_end
given:
  Player.character: {p1: "{character}", p2: "{other}"}
  Player.money: {p1: 121}
cases:
  - {character: sheriff, other: banker, excess: 101}
  - {character: banker, other: sheriff, excess: 1}
  - {character: grocer, other: sheriff, excess: 61}
  - {character: coolie, other: sheriff, excess: 91}
  - {character: settler, other: sheriff, excess: 91}
  - {character: captain, other: sheriff, excess: 96}
  - {character: mercenary, other: sheriff, excess: 101}
steps:
  - allowed: p1 pay {excess}
---
playspec: 1
scenario: CC-39, example 7. Unsold buildings slide down, and the bag fills the dearest spaces
players: 2
start: round_end
given:
  Player.money: {}
  Spot.building: {market4: mine, market5: bank, market8: saloon, market10: ranch}
  bag: [hotel, church, prison, drugstore]
force: {draw: [hotel, church, prison]}
steps:
  - expect:
      space.building for space in market: [prison, church, hotel, ranch, saloon, bank, mine]
      bag: [drugstore]
---
playspec: 1
scenario: CC-39. When the bag runs out, the dearest spaces stay empty
players: 2
start: round_end
given:
  Player.money: {}
  Spot.building: {market12: mine}
  bag: [hotel]
steps:
  - expect:
      space.building for space in market: [none, none, none, none, none, hotel, mine]
---
playspec: 1
scenario: CC-40. Characters, the white cowboy and borrowed revolvers are returned
players: 2
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take sheriff, p2 take mercenary, p1 stop, p2 place ammunition, p2 stop]
  - move: p2 collect
    expect: {round: 2, p1.has_white: false, revolvers(p2): 0, p1.character: none, count(cast): 7}
  - allowed: [p1 take sheriff, p1 take mercenary]
---
playspec: 1
scenario: CC-41, example 8. The last cash limit, and the final score
players: 2
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take sheriff, p2 take mercenary, p1 stop, p2 stop]
  - move: [p1 take sheriff, p2 take mercenary, p1 stop, p2 stop]
  - move: [p1 take sheriff, p2 take mercenary, p1 stop, p2 stop]
    expect: {round: 4}
  - move: [p1 take grocer, p1 cash_in grocer, p2 take mercenary, p1 stop]
  - given:
      p1.points: 21
      p1.money: 75
      p1.kept: [bank]
      Player.roads: {p1: 0, p2: 0}
      Parcel.owner: {a1: p1, b1: p1, c1: p1, d1: p1, e1: p1, f1: p1, g1: p1, h1: p1}
      Parcel.tile: {a1: church, b1: church, c1: prison, d1: prison, e1: house, f1: mountain,
                    g1: mountain, d4: house}
      Side.road: {d3-d4: true}
    move: [p2 stop, p1 pay 15]
    scores:
      p1: {earned: 22, property: 14, savings: 10, total: 46}
      p2: 2
    winners: [p1]
---
playspec: 1
scenario: CC-42. The most points win, and a tie goes to whoever is earliest in the order
players: 3
start: last_roads
given:
  order: "{order}"
  Player.points: {p1: 10, p2: 10, p3: 9}
  Player.money: {p1: 0, p2: 5, p3: 0}
  Player.roads: {p1: 0, p2: 0, p3: 0}
  Parcel.owner: {}
cases:
  - {order: [p3, p1, p2], winner: p1}
  - {order: [p3, p2, p1], winner: p2}
steps:
  - winners: ["{winner}"]
