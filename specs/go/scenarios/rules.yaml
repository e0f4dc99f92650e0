playspec: 1
scenario: A chain with no liberty is captured
start: main
given:
  Point.stone: {a1: p2, b1: p2, a2: p1, b2: p1}
steps:
  - move: p1 place c1
    expect: {a1.stone: none, b1.stone: none, ko: none}
---
playspec: 1
scenario: A stone may not be left with no liberty, unless it captures
start: main
given:
  Point.stone: {a2: p2, b1: p2, h9: p2, i8: p2, g9: p1, h8: p1}
steps:
  - refused: p1 place a1
    move: p1 place i9
    expect: {h9.stone: none, i8.stone: p2}
---
playspec: 1
scenario: A ko may be taken back only after a move elsewhere
start: main
given:
  Point.stone: {a1: p1, b2: p1, b1: p2, c2: p2, d1: p2}
steps:
  - move: p1 place c1
    expect: {b1.stone: none, ko: b1}
  - refused: p2 place b1
    move: [p2 place e5, p1 place f5, p2 place b1]
    expect: {c1.stone: none, ko: c1}
---
playspec: 1
scenario: Two passes end the game, and points between the colours are nobody's
parameters: {size: 4, komi: 0}
start: main
given:
  Point.stone: {b1: p1, b2: p1, b3: p1, b4: p1, d1: p2}
steps:
  - move: [p1 pass, p2 pass]
    scores: {p1: 8, p2: 1}
    winners: [p1]
---
playspec: 1
scenario: White wins a tie
parameters: {size: 4, komi: 0}
steps:
  - move: [p1 place a1, p2 place d4, p1 pass, p2 pass]
    scores: {p1: 1, p2: 1}
    winners: [p2]
---
playspec: 1
scenario: A position that comes back is a draw
parameters: {size: 2}
steps:
  - move: [p1 place a1, p2 place b2, p1 place b1, p2 place a2, p1 place a1, p2 place b1]
    over: false
  - move: p1 place a1
    winners: []
