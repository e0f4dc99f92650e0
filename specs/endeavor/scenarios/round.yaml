playspec: 1
scenario: A track counts the icons on buildings, tokens and held cards (EN-5)
start: acting
given:
  p1.vacant: [workshop, bank, parliament]
  p1.staffed: [workshop, theater]
  p1.tokens: [industry, culture, culture, finance, politics, attack]
  p1.cards: [africa_2, europe_2]
  p1.face_down: [slavery_5]
steps:
  - expect: {industry(p1): 7, culture(p1): 5, finance(p1): 4, politics(p1): 5}
---
playspec: 1
scenario: The four tracks give their levels at 2, 4, 7 and 10 (EN-9, EN-12, EN-13, EN-33)
text: Each set of cards brings all four tracks to one value, and a token of each adds 1.
start: acting
cases:
  - {cards: [], tokens: [industry, culture, finance, politics], value: 1, level: 1, markers: 2}
  - {cards: [north_america_1, caribbean_1, europe_2], tokens: [culture],
     value: 2, level: 2, markers: 3}
  - {cards: [north_america_1, caribbean_1, europe_3],
     tokens: [industry, culture, finance, politics], value: 3, level: 2, markers: 3}
  - {cards: [slavery_5, europe_3, europe_4], tokens: [finance], value: 4, level: 3, markers: 4}
  - {cards: [slavery_4, slavery_3, europe_3, europe_4, europe_5], tokens: [finance],
     value: 6, level: 3, markers: 4}
  - {cards: [slavery_5, slavery_4, europe_3, europe_4, europe_5],
     tokens: [culture, finance, politics], value: 7, level: 4, markers: 5}
  - {cards: [slavery_5, slavery_2, india_5, north_america_5, far_east_5, south_america_1,
             europe_1, europe_3], tokens: [culture, finance], value: 9, level: 4, markers: 5}
  - {cards: [slavery_5, slavery_4, india_5, north_america_5, far_east_5, south_america_1,
             europe_3, europe_4], tokens: [culture, finance], value: 10, level: 5, markers: 6}
given:
  p1.vacant: [colonial_house]
  p1.cards: "{cards}"
  p1.tokens: "{tokens}"
steps:
  - expect:
      industry(p1): "{value}"
      culture(p1): "{value}"
      finance(p1): "{value}"
      politics(p1): "{value}"
      build_level(p1): "{level}"
      new_markers(p1): "{markers}"
      salaries(p1): "{level}"
      card_limit(p1): "{level}"
---
playspec: 1
scenario: Each phase goes clockwise from the first player, who then moves on a seat (EN-8)
players: 5
start: building
given: {first_player: p5}
steps:
  - move: [p5 build market, p1 build market, p2 build market, p3 build market, p4 build market]
  - move: [p5 pass_round, p1 pass_round, p2 pass_round, p3 pass_round, p4 pass_round]
    to_move: [p1]
  - legal: [p1 build shipyard, p1 build workshop]
---
playspec: 1
scenario: You must build, and may repeat a building, but may own only one of level 5 (EN-9)
start: building
given:
  first_player: p1
  stock: [workshop, university, museum, parliament]
  p1.vacant: [workshop]
  p1.cards: [slavery_5, slavery_4, africa_5]
steps:
  - legal: [p1 build workshop, p1 build university, p1 build museum, p1 build parliament]
  - given: {p1.staffed: [exchange]}
    legal: [p1 build workshop, p1 build university]
---
playspec: 1
scenario: With nothing left at your level, you take the lowest level in stock (EN-10)
start: building
cases:
  - {stock: [market, bank, docks], legal: [p1 build market]}
  - {stock: [bank, barracks, docks], legal: [p1 build bank, p1 build barracks]}
  - {stock: [docks, theater, university], legal: [p1 build docks, p1 build theater]}
given:
  first_player: p1
  stock: "{stock}"
steps:
  - legal: "{legal}"
---
playspec: 1
scenario: A new Theater counts for Growth, and one building stays blocked (example 2)
text: EN-11, EN-12, EN-13, EN-14.
start: building
given:
  first_player: p1
  p1.vacant: [workshop, workshop]
  p1.staffed: [colonial_house, market, barracks]
  p1.tokens: [culture, culture, culture, finance, finance]
  p1.harbor: 1
  p1.supply: 20
steps:
  - move: [p1 build theater, p2 build market, p3 build market]
    expect: {culture(p1): 5, p1.harbor: 5, p1.supply: 16}
  - legal: [p1 free colonial_house, p1 free market, p1 free barracks]
    move: p1 free barracks
  - legal: [p1 free colonial_house, p1 free market]
    move: p1 free colonial_house
    expect: {p1.harbor: 7, p1.staffed: [market]}
  - legal: [p1 activate colonial_house, p1 pass_round]
---
playspec: 1
scenario: A new Bank pays salaries at once, and those not needed are lost (EN-11, EN-13)
start: building
given:
  first_player: p1
  p1.vacant: [workshop]
  p1.staffed: [colonial_house, market]
  p1.tokens: [finance, finance]
  p2.staffed: [market]
  p2.tokens: [finance, finance]
  p3.vacant: [workshop]
  p3.staffed: [colonial_house, market]
steps:
  - move: [p1 build bank, p2 build workshop, p3 build bank]
    expect:
      p1.staffed + p2.staffed + p3.staffed: []
      p1.harbor: 6
      p2.harbor: 5
      p3.harbor: 6
---
playspec: 1
scenario: Growth takes no more than the supply has (EN-12)
start: growth
given: {p1.supply: 1, p1.harbor: 3}
steps:
  - expect: {p1.supply: 0, p1.harbor: 4}
---
playspec: 1
scenario: No more than five salaries are paid, and one may free a level 5 building (EN-13, EN-32)
start: salary
given:
  first_player: p1
  p1.vacant: [bank, bank, bank, bank]
  p1.staffed: [exchange, market, market, shipyard, barracks, docks]
  p1.cards: [india_5, caribbean_5]
  p1.harbor: 0
steps:
  - move: [p1 free exchange, p1 free market, p1 free market, p1 free shipyard, p1 free docks]
    expect: {finance(p1): 16, p1.harbor: 5, p1.staffed: [barracks]}
  - refused: p1 free barracks
