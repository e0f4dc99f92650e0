playspec: 1
scenario: Four huts and two wells, example 2 (AS-10, AS-11, AS-16, AS-17, AS-18, AS-19)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [four]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.height: {b1: 1, e6: 1}
  p1.hand: [salt1, date2, barley1]
steps:
  - legal: [p1 place a1, p1 place a2, p1 place b2, p1 place c1, p1 place c2]
    move: [p1 place c1, p1 place c2, p1 place d1, p1 place d2]
  - refused: p1 place b2
    move: [p1 feed salt1 c1, p1 feed date2 c2, p1 feed barley1 d1]
  - legal: [p1 use_plow d2]
    move: p1 use_plow d2
  - legal: [p1 dig c1-d1-c2, p1 dig d1-c2-d2, p1 pass]
    move: p1 dig c1-d1-c2
  - legal: [p1 dig d1-c2-d2, p1 pass]
    move: p1 dig d1-c2-d2
    expect:
      p1.points: 15
      p1.camels: 5
      p1.huts: 6
      p1.hand: []
      p1.plow: false
      discards: [salt1, date2, barley1]
      wells_left: 6
    to_move: [p2]
---
playspec: 1
scenario: Two huts starve, example 3 (AS-12, AS-13, AS-14, AS-15, AS-18, AS-19)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [two]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.height: {b1: 2, e6: 1}
  Hex.hut: {b2: p1, b3: p1, b4: p1}
  p1.huts: 7
  p1.hand: [grape3, palm1, date2]
  p1.plow: false
steps:
  - move: [p1 place c3, p1 place c4]
  - legal: [p1 feed grape3 c3 b4, p1 feed palm1 b3]
    move: [p1 feed grape3 c3 b4, p1 feed palm1 b3]
    expect:
      Hex where it.hut: [b3, c3, b4]
      p1.huts: 7
      p1.hand: [date2]
      p1.camels: 3
      p1.points: 6
    to_move: [p2]
---
playspec: 1
scenario: A hut goes on an empty hex of the map, beside your own pieces (AS-11)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [two]
  Hex.ziggurat: {e2: p1, e1: p2}
  Hex.height: {e2: 1, e1: 1}
  Hex.hut: {f2: p1, d1: p2, d2: p2}
steps:
  - legal: [p1 place f1, p1 place e3, p1 place f3]
    move: p1 place f3
  - legal: [p1 place f1, p1 place e3, p1 place e4, p1 place f4]
---
playspec: 1
scenario: Placing stops when your supply is empty (AS-10)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [four]
  Hex.ziggurat: {b1: p1, e6: p2}
  p1.huts: 1
  p1.hand: []
steps:
  - move: p1 place a1
  - legal: [p1 use_plow a1]
---
playspec: 1
scenario: Placing stops when you are walled in (AS-10)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [four]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.hut: {a2: p2, b2: p2, c1: p2, c2: p2}
  p1.hand: []
steps:
  - legal: [p1 place a1]
    move: p1 place a1
  - legal: [p1 use_plow a1]
---
playspec: 1
scenario: The newest expansion card sets the number of huts (AS-5, AS-10)
start: expansion
given:
  order: [p1, p2]
  reign_cards: [two, four]
  Hex.ziggurat: {b1: p1, e6: p2}
  p1.hand: []
steps:
  - move: [p1 place a1, p1 place a2]
  - legal: [p1 use_plow a1, p1 use_plow a2]
---
playspec: 1
scenario: You choose which huts a card feeds, and must use wilds and the plow (AS-13, AS-14)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.hut: {e1: p1, c3: p1, b4: p1, c1: p1, a1: p1}
  p1.huts: 0
  p1.hand: [grape2, wild, barley3]
steps:
  - refused:
      - p1 feed grape2 e1
      - p1 feed grape2 e1 c3 b4
      - p1 feed grape2 e1 c1
      - p1 feed wild e1 c1
      - p1 feed barley3 e1
    move: p1 feed grape2 c3 b4
  - legal:
      - p1 feed wild a1
      - p1 feed wild c1
      - p1 feed wild e1
      - p1 use_plow a1
      - p1 use_plow c1
      - p1 use_plow e1
    move: p1 use_plow a1
  - legal: [p1 feed wild c1, p1 feed wild e1]
    move: p1 feed wild c1
    expect: {e1.hut: none, p1.hand: [barley3], p1.plow: false}
---
playspec: 1
scenario: Last round's huts eat again, and ziggurats and seated huts do not (AS-12)
start: farming
given:
  Column.cards: {}
  order: [p1, p2]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.hut: {a1: p1}
  Hex.fed: {a1: true}
  lower.huts: [p1]
  p1.huts: 0
  p1.hand: [palm1, barley1]
steps:
  - move: [p1 harvest 1, p2 harvest 2]
  - legal: [p1 feed palm1 a1, p1 use_plow a1]
    move: p1 feed palm1 a1
    expect: {p1.plow: true, p1.hand: [barley1], lower.huts: [p1], b1.ziggurat: p1}
    to_move: [p2]
---
playspec: 1
scenario: A hut that famine cuts off stays, and a rival's huts do not starve yet (AS-15)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {b1: p1, e6: p2}
  Hex.hut: {c1: p1, d1: p1, f6: p2}
  p1.huts: 0
  p1.hand: [barley1]
  p1.plow: false
steps:
  - move: p1 feed barley1 d1
    expect: {c1.hut: none, d1.hut: p1, f6.hut: p2, p1.huts: 1}
---
playspec: 1
scenario: A well scores less in each reign (AS-17)
text: The huts add 2, for c1 and d1.
start: expansion
given:
  order: [p1, p2]
  reign: "{reign}"
  Hex.ziggurat: {e6: p2}
  Hex.hut: {c1: p1, d1: p1, c2: p1}
  p1.huts: 0
  p1.hand: [salt1, barley1, date1]
cases:
  - {reign: 1, points: 8}
  - {reign: 2, points: 7}
  - {reign: 3, points: 6}
steps:
  - move: [p1 feed salt1 c1, p1 feed barley1 d1, p1 feed date1 c2, p1 dig c1-d1-c2]
    expect: {p1.points: "{points}"}
---
playspec: 1
scenario: No well is dug twice, without stock, or by a hut that starved (AS-16, AS-17)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {e6: p2}
  Hex.hut: {c1: p1, d1: p1, c2: p1}
  Corner.well: {c1-d1-c2: "{dug}"}
  wells_left: "{stock}"
  p1.huts: 0
  p1.hand: [salt1, barley1, "{card}"]
  p1.plow: false
cases:
  - {dug: true, stock: 7, card: date1, last: [p1 feed barley1 d1, p1 feed date1 c2]}
  - {dug: false, stock: 0, card: date1, last: [p1 feed barley1 d1, p1 feed date1 c2]}
  - {dug: false, stock: 8, card: palm1, last: [p1 feed barley1 d1]}
steps:
  - move: p1 feed salt1 c1
  - move: "{last}"
    expect: {p1.points: 2}
    to_move: [p2]
---
playspec: 1
scenario: No well touches a hex between the rivers, a rival's hut or the rim (AS-16)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {e6: p2}
  Hex.hut: {c2: p1, d2: p1, c3: p1, d1: p2, a1: p1}
  p1.huts: 0
  p1.hand: [date1, palm2, grape1]
steps:
  - move: [p1 feed date1 c2, p1 feed palm2 a1 d2, p1 feed grape1 c3]
    to_move: [p2]
---
playspec: 1
scenario: You need not dig (AS-16)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {e6: p2}
  Hex.hut: {c1: p1, d1: p1, c2: p1}
  p1.huts: 0
  p1.hand: [salt1, barley1, date1]
steps:
  - move: [p1 feed salt1 c1, p1 feed barley1 d1, p1 feed date1 c2, p1 pass]
    expect: {p1.points: 2, wells_left: 8}
---
playspec: 1
scenario: Each river pays separately, and camels carry over up to ten (AS-18)
text: Two huts on the north river earn 5, and one on the south river earns 3.
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {e6: p2}
  Hex.hut: {a3: p1, f2: p1, b4: p1}
  p1.huts: 0
  p1.hand: [grape3]
  p1.camels: "{before}"
cases:
  - {before: 0, after: 8}
  - {before: 1, after: 9}
  - {before: 5, after: 10}
steps:
  - move: p1 feed grape3 f2 a3 b4
    expect: {p1.camels: "{after}", p1.points: 0}
---
playspec: 1
scenario: Every piece of your own ziggurats scores, roofs included (AS-19)
start: expansion
given:
  order: [p1, p2]
  Hex.ziggurat: {b1: p1, c3: p1, e6: p2}
  Hex.height: {b1: 3, c3: 1, e6: 2}
  p1.huts: 0
steps:
  - expect: {p1.points: 4, p2.points: 0}
    to_move: [p2]
