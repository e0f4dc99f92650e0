playspec: 1
scenario: Found, extend and offer, example 4 (AS-20, AS-21, AS-22, AS-23, AS-25)
start: action_phase
given:
  order: [p1, p2]
  Hex.ziggurat: {b1: p1}
  Hex.height: {b1: 1}
  Hex.hut: {c3: p1}
  p1.huts: 9
  p1.camels: 10
  p2.camels: 1
steps:
  - move: p1 found c3
    expect: {c3.ziggurat: p1, c3.height: 1, c3.hut: none, p1.huts: 10, p1.camels: 4}
  - refused: p1 add_centre c3
    move: [p1 add_centre b1, p1 offer]
    expect: {b1.height: 2, p1.offering: 1, p1.camels: 0}
    to_move: [p2]
---
playspec: 1
scenario: Each player has one turn, in turn order, and keeps what is not spent (AS-20)
start: action_phase
given:
  order: [p2, p1]
  Player.camels: {p1: 5, p2: 5}
steps:
  - to_move: [p2]
  - move: [p2 offer, p2 pass, p1 offer, p1 pass]
    expect: {round_number: 2, p1.camels: 4, p2.camels: 4}
---
playspec: 1
scenario: A ziggurat replaces a hut of your own, on no river and beside no well (AS-21)
start: action_phase
given:
  order: [p1, p2]
  Hex.hut: {a1: p1, b2: p1, b4: p1, c1: p1, f1: p2}
  Corner.well: {c1-d1-c2: true}
  p1.camels: 6
steps:
  - refused: [p1 found b2, p1 found b4, p1 found c1, p1 found f1, p1 found e1]
  - given: {p1.camels: 5}
    refused: p1 found a1
  - given: {p1.camels: 6}
    move: p1 found a1
---
playspec: 1
scenario: You have only four bases (AS-21)
start: action_phase
given:
  order: [p1, p2]
  Hex.hut: {a1: p1, c1: p1}
  Hex.ziggurat: {b1: p1, d1: p1, e1: p1}
  p1.camels: 10
steps:
  - move: p1 found a1
  - given: {p1.camels: 6}
    refused: p1 found c1
    to_move: [p1]
---
playspec: 1
scenario: A centre costs 3 and a roof 2, each on the piece below (AS-22)
start: action_phase
given:
  order: [p1, p2]
  Hex.ziggurat: {a1: p1, b1: p1, c1: p1, d1: p2, e1: p2}
  Hex.height: {a1: 1, b1: 2, c1: 3, d1: 1, e1: 2}
  p1.camels: 10
steps:
  - refused: [p1 add_roof a1, p1 add_centre b1, p1 add_roof c1, p1 add_centre d1, p1 add_roof e1]
    move: p1 add_roof b1
    expect: {b1.height: 3, p1.camels: 8}
  - move: p1 add_centre a1
    expect: {a1.height: 2, p1.camels: 5}
---
playspec: 1
scenario: The setup base may grow in round 1, by one piece, and again in round 2 (AS-23)
start: settling
given:
  order: [p1, p2]
  food_deck: [salt1, salt1]
  Player.huts: {p1: 0, p2: 0}
  p1.camels: 10
steps:
  - move: [p1 settle b1, p2 settle e6, p2 take salt1, p1 take salt1, p1 harvest 1, p2 harvest 2]
  - move: p1 add_centre b1
  - refused: p1 add_roof b1
    move: [p1 pass, p1 harvest 1, p2 harvest 2, p1 add_roof b1]
    expect: {b1.height: 3}
---
playspec: 1
scenario: A hut from your supply takes a dignitary's next seat (AS-24)
start: action_phase
given:
  order: [p1, p2]
  "{dignitary}.huts": "{seated}"
  p1.huts: 5
  p1.camels: 10
cases:
  - {dignitary: higher, seated: [p2, p2], camels: 6}
  - {dignitary: middle, seated: [p2, p2, p2], camels: 7}
  - {dignitary: lower, seated: [p2, p2, p2, p2, p2], camels: 8}
steps:
  - move: p1 seat {dignitary}
    expect: {p1.camels: "{camels}", p1.huts: 4, "last({dignitary}.huts)": p1}
  - refused: p1 seat {dignitary}
    to_move: [p1]
---
playspec: 1
scenario: A seat needs a hut in supply, and the price (AS-24)
start: action_phase
given:
  order: [p1, p2]
  p1.huts: 1
  Player.camels: {p1: 3, p2: 1}
steps:
  - refused: p1 seat higher
  - given: {p1.camels: 10}
    move: p1 seat middle
  - refused: [p1 seat higher, p1 seat middle, p1 seat lower]
    to_move: [p1]
---
playspec: 1
scenario: Each player may offer three camels in a round, and go no higher than 7 (AS-25)
start: action_phase
given:
  order: [p1, p2]
  Player.camels: {p1: 10, p2: 10}
  p2.offering: 6
steps:
  - move: [p1 offer, p1 offer, p1 offer]
    expect: {p1.offering: 3, p1.camels: 7}
  - refused: p1 offer
    move: [p1 pass, p2 offer]
    expect: {p2.offering: 7}
  - refused: p2 offer
    to_move: [p2]
---
playspec: 1
scenario: Each player may buy one card of the last column (AS-26)
start: action_phase
given:
  order: [p1, p2]
  Player.camels: {p1: 5, p2: 5}
  Player.hand: {}
  Column.cards: {3: ["{card}", date1]}
cases:
  - {card: salt1, camels: 4}
  - {card: salt2, camels: 3}
  - {card: salt3, camels: 3}
  - {card: wild, camels: 3}
steps:
  - move: p1 buy_food {card}
    expect: {p1.hand: ["{card}"], p1.camels: "{camels}", for_sale: [date1]}
  - refused: p1 buy_food date1
    move: [p1 pass, p2 buy_food date1]
    expect: {for_sale: []}
---
playspec: 1
scenario: One camel buys only a small card or a step on the track (AS-20, AS-22, AS-26, AS-27)
start: action_phase
given:
  order: [p1, p2]
  Hex.ziggurat: {a1: p1, b1: p1}
  Hex.height: {a1: 1, b1: 2}
  Column.cards: {3: [salt2, date1]}
  p1.camels: 1
  p1.plow: false
steps:
  - legal: [p1 buy_food date1, p1 offer, p1 pass]
---
playspec: 1
scenario: A plow costs 2, needs no card on sale, and is never held twice (AS-27)
start: action_phase
given:
  order: [p1, p2]
  Column.cards: {}
  p1.camels: 5
  p1.plow: false
steps:
  - move: p1 buy_plow
    expect: {p1.plow: true, p1.camels: 3}
  - refused: p1 buy_plow
    to_move: [p1]
---
playspec: 1
scenario: Unsold food is discarded, and hands are kept (AS-14, AS-28)
start: clean_up
given:
  Column.cards: {2: [salt2, date1]}
  discards: []
  p1.hand: [wild, palm3]
steps:
  - expect: {discards: [salt2, date1], p1.hand: [wild, palm3], count(for_sale): 6}
---
playspec: 1
scenario: You may offer and buy food again in the next round (AS-25, AS-26)
start: action_phase
given:
  order: [p1, p2]
  Hex.hut: {}
  Player.huts: {p1: 0, p2: 0}
  Player.camels: {p1: 10}
  Column.cards: {3: [salt1]}
  food_deck: [date1, date1, date1, palm1, palm1, palm1]
steps:
  - move: [p1 offer, p1 offer, p1 offer, p1 buy_food salt1, p1 pass]
  - move: [p1 harvest 1, p2 harvest 2, p1 offer, p1 buy_food palm1]
    expect: {p1.offering: 4, p1.camels: 4}
