playspec: 1
scenario: All place, all feed, all starve, all dig, and only then are they paid (AS-10 to AS-19)
text: |
  p1's hut on e1 will starve, but is still there to keep p2 out. Each player ends with a well (6),
  a base (1), two huts outside the rivers (1 each) and one on a river.
mods: [as-reviewed]
start: expansion
given:
  order: [p1, p2]
  reign_cards: [two]
  Hex.ziggurat: {b1: p1, d2: p2}
  Hex.height: {b1: 1, d2: 1}
  Hex.hut: {c1: p1, c2: p1, e2: p2}
  Player.hand: {p1: [salt1, date1, barley1], p2: [date1, salt1, grape1]}
  Player.plow: {p1: false, p2: false}
steps:
  - move: [p1 place d1, p1 place e1]
    to_move: [p2]
  - refused: p2 place e1
    move: [p2 place f1, p2 place f2]
    to_move: [p1]
  - move: [p1 feed salt1 c1, p1 feed date1 c2, p1 feed barley1 d1]
    expect: {e1.hut: p1}
    to_move: [p2]
  - move: [p2 feed date1 e2, p2 feed salt1 f1, p2 feed grape1 f2]
    expect: {e1.hut: none}
  - move: p1 dig c1-d1-c2
    expect: {p1.points: 6, p1.camels: 0}
    to_move: [p2]
  - move: p2 dig f1-e2-f2
    expect: {p1.points: 9, p2.points: 9, p1.camels: 3, p2.camels: 3}
---
playspec: 1
scenario: A plow is sold while a food card is left, and not once the last has gone (AS-27)
mods: [as-reviewed]
start: action_phase
given:
  order: [p1, p2]
  Column.cards: {3: [salt1]}
  Player.camels: {p1: 5, p2: 5}
  Player.plow: {p1: false, p2: false}
steps:
  - move: p1 buy_plow
    expect: {p1.plow: true, for_sale: [salt1]}
  - move: [p1 buy_food salt1, p1 pass]
  - refused: p2 buy_plow
    to_move: [p2]
---
playspec: 1
scenario: A ziggurat gains its centre for 3 and its roof for 2 in one round (AS-23)
mods: [as-reviewed]
start: action_phase
given:
  order: [p1, p2]
  Hex.ziggurat: {b1: p1}
  Hex.height: {b1: 1}
  p1.camels: 6
steps:
  - move: [p1 add_centre b1, p1 add_roof b1]
    expect: {b1.height: 3, p1.camels: 1}
---
playspec: 1
scenario: Four camels are four steps on the offering track (AS-25)
mods: [as-reviewed]
start: action_phase
given: {order: [p1, p2], p1.camels: 5}
steps:
  - move: [p1 offer, p1 offer, p1 offer, p1 offer]
    expect: {p1.offering: 4, p1.camels: 1}
---
playspec: 1
scenario: One player may buy both leftover cards (AS-26)
mods: [as-reviewed]
start: action_phase
given:
  order: [p1, p2]
  Column.cards: {3: [salt1, date1]}
  p1.hand: []
  p1.camels: 5
steps:
  - move: [p1 buy_food salt1, p1 buy_food date1]
    expect: {p1.hand: [salt1, date1]}
