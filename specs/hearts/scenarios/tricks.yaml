playspec: 1
scenario: The two of clubs opens, and no points fall on the first trick unless they must
start: receiving
given:
  Player.passed: {}
  Player.hand:
    p1: [3C, 4C, 5C, 6C, 7C, 8C, 9C, TC, JC, QC, KC, AD, AS]
    p2: [2C, AC, 3D, 4D, 5D, 6D, 7D, 8D, 9D, TD, JD, QD, KD]
    p3: [2D, AH, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, TS, JS, KS]
    p4: [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, TH, JH, QH, KH, QS]
steps:
  - legal: [p2 play 2C]
    move: p2 play 2C
  - refused: p3 play AH
    move: p3 play 2D
  - allowed: p4 play KH
    move: p4 play QS
  - refused: p1 play AD
    move: p1 play 3C
    expect: {p1.taken: [2C, 2D, QS, 3C]}
---
playspec: 1
scenario: The highest card of the suit led takes the trick, and leads next
start: tricks
given:
  leader: p1
  Player.hand: {p1: [5D, 2C], p2: [TD, 3C], p3: [AS, AH], p4: [9D, 4C]}
steps:
  - move: p1 play 5D
  - legal: [p2 play TD]
    move: p2 play TD
  - legal: [p3 play AS, p3 play AH]
    move: [p3 play AS, p4 play 9D]
    expect: {p2.taken: [5D, TD, AS, 9D]}
    to_move: [p2]
---
playspec: 1
scenario: Hearts may be led once a heart or the queen of spades has fallen
start: tricks
given:
  leader: p1
  Player.hand: {p1: [AD, 2H, 2C], p2: [3H, QS, KS], p3: [2D, 3D, 4D], p4: [5D, 6D, 7D]}
steps:
  - legal: [p1 play AD, p1 play 2C]
    move: [p1 play AD, "p2 play {thrown}", p3 play 2D, p4 play 5D]
  - legal: "{leads}"
cases:
  - {thrown: KS, leads: [p1 play 2C]}
  - {thrown: 3H, leads: [p1 play 2C, p1 play 2H]}
  - {thrown: QS, leads: [p1 play 2C, p1 play 2H]}
---
playspec: 1
scenario: Only a hand of nothing but hearts may lead one early
start: tricks
given:
  leader: p1
  p1.hand: "{hand}"
steps:
  - legal: "{leads}"
cases:
  - {hand: [2H, 3H], leads: [p1 play 2H, p1 play 3H]}
  - {hand: [2H, QS], leads: [p1 play QS]}
---
playspec: 1
scenario: The last heart decides whether p1 shoots the moon
start: tricks
given:
  leader: p1
  Player.hand: {p1: [5C], p2: ["{club}"], p3: [2H], p4: [2D]}
  p1.taken: [3H, 4H, 5H, 6H, 7H, 8H, 9H, TH, JH, QH, KH, AH, QS]
steps:
  - move: [p1 play 5C, "p2 play {club}", p3 play 2H, p4 play 2D]
    scores: {p1: "{scores[0]}", p2: "{scores[1]}", p3: "{scores[2]}"}
    winners: "{winners}"
cases:
  - {club: 4C, scores: [26, 0, 0], winners: [p1]}
  - {club: 6C, scores: [1, 25, 26], winners: [p3, p4]}
