playspec: 1
scenario: CC-50. The sides are set for the whole game
players: 2
mods: [red-characters]
parameters: {sides: [red, normal, normal, red, normal, normal, red]}
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take red_sheriff, p2 take red_mercenary, p1 stop, p2 stop]
  - legal: [p1 take red_sheriff, p1 take banker, p1 take grocer, p1 take red_coolie,
            p1 take settler, p1 take captain, p1 take red_mercenary]
---
playspec: 1
scenario: CC-50. Chance picks the side of each character that is not set
players: 2
mods: [red-characters]
start: seating
force: {random: [p1, p2, normal, red, red, normal, normal, red, normal]}
steps:
  - expect:
      cast: [sheriff, red_banker, red_grocer, coolie, settler, red_captain, mercenary]
---
playspec: 1
scenario: CC-50. The red Sheriff only defends, and scores 3 for each duel lost
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given:
  order: [p1, p2]
  Player.reserve: {p1: 5, p2: 5}
  Player.supply: {p1: 5, p2: 5}
  Parcel.owner: {a1: p1, h1: p2}
  Parcel.tile: {a1: ranch, h1: ranch}
force: {roll: [1, 6, 6, 1, 1, 6]}
steps:
  - move: [p1 take red_sheriff, p2 take red_mercenary]
    expect: {p1.has_white: false, revolvers(p2): 3}
  - move: [p1 place three_roads, p2 place gambling]
  - refused: [p1 place gambling, p1 place h1]
    move: [p1 place three_roads, p2 place three_roads]
  - refused: p1 place three_roads
    move: [p1 place parcel_income, p2 place a1, p1 place a1, p2 place parcel_income]
  - move: [p1 stop, p2 stop]
    expect: {p1.points: 3}
  - move: [p2 pass, p1 pass, p2 pass]
    expect: {p1.points: 6, p2.points: 0}
---
playspec: 1
scenario: CC-50. The red Banker buys {points} points once, just before the cash limit
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given: {order: [p1, p2], p1.money: 90}
cases:
  - {points: 3, left: 87, excess: 27}
  - {points: 5, left: 78, excess: 18}
  - {points: 7, left: 65, excess: 5}
steps:
  - move: [p1 take red_banker, p2 take red_mercenary, p1 stop, p2 stop]
  - move: p1 invest red_banker {points}
    expect: {p1.money: "{left}", p1.points: "{points}"}
  - move: p1 pay {excess}
    expect: {p1.money: 60}
---
playspec: 1
scenario: CC-50. The red Banker must be able to pay
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given: {order: [p1, p2]}
steps:
  - move: [p1 take red_banker, p2 take red_mercenary, p1 stop, p2 stop]
  - legal: [p1 invest red_banker 3, p1 invest red_banker 5, p1 pass]
---
playspec: 1
scenario: CC-50. The {character} takes $8 at once, or points at the end of the round
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1, a2: p1, a3: p1, a4: p1, a5: p1, h1: p2, h2: p2}
  Parcel.tile: {a1: house, a2: house, a3: mountain, a4: mountain, a5: mountain, h1: house,
                h2: mountain, d4: house}
cases:
  - {character: red_grocer, choice: cash_in red_grocer, money: 23, points: 0}
  - {character: red_grocer, choice: pass, money: 15, points: 2}
  - {character: red_settler, choice: cash_in red_settler, money: 23, points: 0}
  - {character: red_settler, choice: pass, money: 15, points: 3}
steps:
  - move: ["p1 take {character}", "p1 {choice}", p2 take red_mercenary, p1 stop]
    expect: {p1.points: 0}
  - move: p2 stop
    expect: {p1.money: "{money}", p1.points: "{points}", round: 2}
---
playspec: 1
scenario: CC-50. The red Coolie buys a building for $5, and the market is restocked at once
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {a1: p1}
  Parcel.tile: {d4: house}
  Spot.building: {market12: mine, market10: ranch, market8: hotel, market6: bank,
                  market5: saloon, market4: mine, market3: ranch}
force: {draw: [prison]}
steps:
  - move: [p1 take red_coolie, p1 bargain red_coolie market10, p1 build a1]
    expect:
      p1.money: 10
      p1.roads: 1
      Parcel.a1.tile: ranch
      space.building for space in market: [prison, mine, hotel, bank, saloon, mine, ranch]
  - move: [p2 take red_mercenary, p1 place market4, p2 stop, p1 stop, p1 buy_building]
    expect: {p1.money: 9}                               # the full $4, and $3 from the ranch
---
playspec: 1
scenario: CC-28, CC-50. The red Coolie's building may wait for step 6, but a refusal stands
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {d3: p1, c4: p2}
  Parcel.tile: {d4: house}
  Side.road: {d3-d4: true, c4-d4: true, d4-e4: true, d4-d5: true}
  p1.roads: 0
  market8.building: bank
steps:
  - move: [p1 take red_coolie, p1 bargain red_coolie market8, p1 build d3, p1 house c4]
  - given: {Parcel.tile: {d4: house, e4: mountain, d5: mountain}}
    move: p2 refuse
  - given: {Parcel.tile: {d4: house}}
    move: [p2 take red_mercenary, p1 stop, p2 stop, p1 unpack bank, p1 build d3]
  - legal: [p1 house e4, p1 house d5]
    expect: {round: 1}
---
playspec: 1
scenario: CC-50. The red Captain's revolvers are kept, and the red Mercenary's are not
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: casting
given: {order: [p1, p2]}
cases:
  - {number: 1, left: 12}
  - {number: 2, left: 6}
steps:
  - move: [p1 take red_captain, "p1 buy_revolvers red_captain {number}", p2 take red_mercenary]
    expect: {p1.money: "{left}", revolvers(p1): "{number}", revolvers(p2): 2}
  - move: [p1 stop, p2 stop]
    expect: {revolvers(p1): "{number}", revolvers(p2): 0, round: 2}
---
playspec: 1
scenario: CC-50. The cash limit of the {character}
players: 2
mods: [red-characters]
parameters: {sides: [red, red, red, red, red, red, red]}
start: cash_limits
given:
  Player.character: {p1: "{character}", p2: "{other}"}
  Player.money: {p1: 69, p2: 0}
cases:
  - {character: red_sheriff, other: red_coolie, excess: 49}
  - {character: red_grocer, other: red_sheriff, excess: 9}
  - {character: red_coolie, other: red_sheriff, excess: 39}
  - {character: red_settler, other: red_sheriff, excess: 39}
  - {character: red_captain, other: red_sheriff, excess: 49}
  - {character: red_mercenary, other: red_sheriff, excess: 39}
steps:
  - move: p1 pay {excess}
    expect: {round: 2}
