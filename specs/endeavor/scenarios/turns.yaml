playspec: 1
scenario: Turns go round until all have passed, and a pass is final (EN-15)
start: acting
given:
  first_player: p2
  Player.vacant: {p1: [shipyard, shipyard], p2: [market], p3: [shipyard]}
steps:
  - move: [p2 pass_round, p3 activate shipyard, p3 ship india]
    to_move: [p1]
  - move: [p1 activate shipyard, p1 ship india]
    to_move: [p3]
  - move: [p3 pass_round, p1 activate shipyard, p1 ship india]
    expect: {rounds_played: 0}
  - move: p1 pass_round
    expect: {rounds_played: 1, p2.passed: true}
---
playspec: 1
scenario: Only a vacant building with an action can be activated (EN-14, EN-16)
start: acting
given:
  first_player: p1
  p1.vacant: [shipyard, workshop, university]
  p1.staffed: [colonial_house]
steps:
  - legal: [p1 activate shipyard, p1 pass_round]
    move: p1 activate shipyard
    expect: {p1.harbor: 3, p1.staffed: [colonial_house, shipyard]}
  - move: p1 ship india
    expect: {p1.harbor: 2}
---
playspec: 1
scenario: An action token is used on a later turn, once, with no activation marker (EN-17)
start: acting
given:
  first_player: p1
  p1.harbor: 3
  eu1.token: ship_or_draw
  Region.india.tokens: [culture]
steps:
  - move: [p1 activate colonial_house, p1 occupy eu1]
    to_move: [p2]
  - move: [p2 pass_round, p3 pass_round, p1 spend ship_or_draw, p1 ship india]
    expect: {p1.harbor: 0, p1.tokens: [culture], spent: [ship_or_draw]}
  - legal: [p1 pass_round]
---
playspec: 1
scenario: The harbor markers that each building needs (EN-18)
start: acting
cases:
  - {building: shipyard, enough: 2, too_few: 1}
  - {building: colonial_house, enough: 2, too_few: 1}
  - {building: barracks, enough: 3, too_few: 2}
  - {building: market, enough: 1, too_few: 0}
  - {building: exchange, enough: 1, too_few: 0}
given:
  first_player: p1
  p1.vacant: ["{building}"]
  p1.staffed: [docks]
  eu1.holder: p2
steps:
  - given: {p1.harbor: "{too_few}"}
    legal: [p1 pass_round]
  - given: {p1.harbor: "{enough}"}
    legal: [p1 pass_round, "p1 activate {building}"]
---
playspec: 1
scenario: The harbor markers that each token needs (EN-17, EN-18)
start: acting
given:
  first_player: p1
  p1.vacant: []
  p1.staffed: [docks]
  p1.tokens: [ship_or_draw, occupy_or_draw, attack, payment, industry]
  p1.harbor: 0
  eu1.holder: p2
steps:
  - legal: [p1 spend ship_or_draw, p1 spend occupy_or_draw, p1 spend payment, p1 pass_round]
  - given: {Deck.cards: {}}
    legal: [p1 spend payment, p1 pass_round]
  - given: {p1.harbor: 1}
    legal: [p1 spend ship_or_draw, p1 spend occupy_or_draw, p1 spend payment, p1 pass_round]
  - given: {p1.harbor: 2}
    move: [p1 spend attack, p1 attack eu1]
    expect: {p1.harbor: 0}
---
playspec: 1
scenario: With nothing to occupy, attack, draw or pay, those actions cannot be begun (EN-18)
start: acting
given:
  first_player: p1
  p1.vacant: [colonial_house, barracks, market, exchange]
  p1.tokens: [attack, payment, occupy_or_draw]
  City.holder:
    {eu1: p1, eu2: p1, eu3: p1, eu4: p1, eu5: p1, eu6: p1, eu7: p1, eu8: p1, eu9: p1, eu10: p1}
  Deck.cards: {}
steps:
  - legal: [p1 pass_round]
---
playspec: 1
scenario: A Guildhall gives Ship or Draw, and not both (EN-19)
start: acting
cases:
  - {move: p1 ship africa}
  - {move: p1 draw africa_1}
given:
  first_player: p1
  p1.vacant: [guildhall]
  Region.africa.track: [p1, p1, p1, p1, p1, p1]
  Deck.africa.cards: [africa_1]
steps:
  - move: p1 activate guildhall
  - refused: [p1 occupy eu1, p1 pass]
    move: "{move}"
    to_move: [p2]
---
playspec: 1
scenario: Docks may ship to open a region, and then occupy there and nowhere else (EN-19)
start: acting
given:
  first_player: p1
  p1.vacant: [docks]
  Region.africa.track: [p2, p2, p2, p2, p2]
steps:
  - move: p1 activate docks
  - refused: p1 occupy af1
    move: p1 ship africa
  - legal: [p1 occupy af1, p1 occupy af2, p1 pass]
    move: p1 occupy af2
    expect: {p1.harbor: 1, af2.holder: p1}
    to_move: [p2]
---
playspec: 1
scenario: Docks may occupy first, and the second action may be left out (EN-19)
start: acting
given:
  first_player: p1
  p1.vacant: [docks]
  Region.africa.track: [p1, p2, p2, p2, p2, p2]
steps:
  - move: [p1 activate docks, p1 occupy af1]
  - legal: [p1 ship africa, p1 pass]
    move: p1 pass
    expect: {p1.harbor: 2}
  - move: [p2 activate colonial_house, p2 occupy eu1]
    to_move: [p3]
---
playspec: 1
scenario: A Cartographer ships twice to one region, if the markers last (EN-18, EN-19)
start: acting
given:
  first_player: p1
  Player.vacant: {p1: [cartographer], p2: [cartographer]}
  p2.harbor: 2
steps:
  - move: [p1 activate cartographer, p1 ship india]
  - legal: [p1 ship india, p1 pass]
    move: [p1 ship india, p2 activate cartographer, p2 ship india]
    expect:
      Region.india.track: [p1, p1, p2]
    to_move: [p3]
---
playspec: 1
scenario: Payment frees a building for use in the same round, but not one of level 5 (EN-32)
start: acting
given:
  first_player: p1
  p1.vacant: [museum]
  p1.staffed: [shipyard]
  p1.tokens: [payment]
  p1.harbor: 2
steps:
  - move: p1 activate museum
  - legal: [p1 pay shipyard]
    move: [p1 pay shipyard, p2 pass_round, p3 pass_round]
    expect: {p1.harbor: 2, p1.staffed: [museum]}
  - legal: [p1 activate shipyard, p1 pass_round]
