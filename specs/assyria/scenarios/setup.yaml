playspec: 1
scenario: The map, the wells and the rows grow with the number of players (AS-2, AS-6, AS-16)
cases:
  - {players: 2, hexes: 38, sites: 31, wells: 8, row: 3, starts: [b1, e2, b5, e6]}
  - {players: 3, hexes: 51, sites: 44, wells: 12, row: 4, starts: [e2, b5, g6]}
  - {players: 4, hexes: 64, sites: 58, wells: 16, row: 5, starts: [b1, i2, b5, i6]}
steps:
  - expect:
      count(Hex where on_map(it)): "{hexes}"
      count(Corner where is_well_site(it)): "{sites}"
      wells_left: "{wells}"
      count(Column where count(it.cards) == 2): "{row}"
      count(Column where it.cards): "{row}"
      start_hexes: "{starts}"
      count(reign_cards): 1
---
playspec: 1
scenario: Hexes in columns b, d, f, h and j lie half a hex lower (AS-11)
steps:
  - expect:
      neighbours(c2): [b1, c1, d1, b2, d2, c3]
      neighbours(d2): [d1, c2, e2, c3, d3, e3]
      neighbours(b6): [b5, a6, c6, c7]
---
playspec: 1
scenario: Players start with ten huts and a plow, and the decks are face down (AS-1)
steps:
  - expect:
      "[p1.huts, p1.camels, p1.offering, p1.points]": [10, 0, 0, 0]
      p1.plow and p2.plow: true
      sorted(order): [p1, p2]
      count(food_deck): 34
      count(Food[wild]): 5
      count(Food where it.crop == salt): 7
      sum(card.size for card in Food where it.crop == salt): 13
      sorted(card.value for card in expansion_deck + reign_cards): [2, 2, 3, 3, 3, 3, 4, 4, 4]
      bonus in expansion_deck + reign_cards: false
    sees:
      p1: {expansion_deck: ["?", "?", "?", "?", "?", "?", "?", "?"]}
---
playspec: 1
scenario: Bases go down in turn order, and first cards are taken in reverse (AS-2, AS-3)
players: 3
start: settling
given:
  order: [p2, p3, p1]
  food_deck: [salt1, wild, date3, palm1]
steps:
  - legal: [p2 settle b5, p2 settle e2, p2 settle g6]
    move: p2 settle e2
    expect: {e2.ziggurat: p2, e2.height: 1}
  - legal: [p3 settle b5, p3 settle g6]
    move: [p3 settle g6, p1 settle b5]
  - legal: [p1 take salt1, p1 take wild, p1 take date3]
    move: p1 take wild
  - legal: [p3 take salt1, p3 take date3]
    move: [p3 take date3, p2 take salt1]
    sees:
      p2: {p1.hand: [wild], p3.hand: [date3], food_deck: ["?"]}
  - legal: [p2 harvest 1, p2 harvest 2, p2 harvest 3, p2 harvest 4]
    expect: {count(reign_cards): 1, count(for_sale): 8, round_number: 1}
---
playspec: 1
scenario: Round 1's expansion card is whichever lies on top (AS-2, AS-5)
start: preparation
given:
  expansion_deck: [two, three, four]
steps:
  - expect: {reign_cards: [two], expansion_deck: [three, four]}
---
playspec: 1
scenario: With the rulebook mod, round 1's expansion card is a 4 (AS-2, AS-5)
mods: [rulebook]
start: preparation
given:
  expansion_deck: [two, three, four]
steps:
  - expect: {reign_cards: [four], sorted(expansion_deck): [two, three]}
---
playspec: 1
scenario: With the rulebook mod, later expansion cards come off the top (AS-5)
mods: [rulebook]
start: clean_up
given:
  reign_cards: [four]
  expansion_deck: [two, three, four]
steps:
  - expect: {reign_cards: [two, four]}
---
playspec: 1
scenario: Floods follow rounds 2, 5 and 8, and cards stay out until then (AS-4, AS-5)
start: clean_up
given:
  reign: "{reign}"
  round_number: "{round}"
  reign_cards: [three]
  expansion_deck: [two, four]
cases:
  - {round: 1, reign: 1, next: 1, cards: [two, three], over: false}
  - {round: 2, reign: 1, next: 2, cards: [two], over: false}
  - {round: 4, reign: 2, next: 2, cards: [two, three], over: false}
  - {round: 5, reign: 2, next: 3, cards: [two], over: false}
  - {round: 7, reign: 3, next: 3, cards: [two, three], over: false}
  - {round: 8, reign: 3, next: 3, cards: [], over: true}
steps:
  - expect: {reign: "{next}", reign_cards: "{cards}"}
    over: "{over}"
