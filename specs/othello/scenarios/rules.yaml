playspec: 1
scenario: Black has four openings
steps:
  - legal: [p1 place d3, p1 place c4, p1 place f5, p1 place e6]
  - move: p1 place d3
    expect: {d3.disc: p1, d4.disc: p1, e5.disc: p2}
---
playspec: 1
scenario: A disc flips every line that it flanks, and none that is open or ends at the edge
start: main
given:
  d4.disc: none
  e4.disc: none
  d5.disc: none
  e5.disc: none
  a3.disc: p2
  b3.disc: p2
  d3.disc: p2
  e3.disc: p2
  f3.disc: p1
  g3.disc: p2
  c4.disc: p2
  b2.disc: p2
  a1.disc: p1
steps:
  - move: p1 place c3
    expect: {d3.disc: p1, e3.disc: p1, b2.disc: p1, g3.disc: p2, b3.disc: p2, c4.disc: p2}
---
playspec: 1
scenario: A player with no opening passes, and the game ends when neither has one
start: main
given:
  Cell.disc: {d4: none, e4: none, d5: none, e5: none, a1: p2, b1: p1}
steps:
  - legal: [p1 pass]
  - move: p1 pass
  - refused: p2 pass
    move: p2 place c1
    scores: {p1: 0, p2: 3}
    winners: [p2]
