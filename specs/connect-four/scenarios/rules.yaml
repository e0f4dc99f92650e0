playspec: 1
scenario: Discs stack up until the column is full
steps:
  - move: [p1 drop d6, p2 drop d6]
    expect: {d1.disc: p1, d2.disc: p2, d3.disc: none}
  - move: [p1 drop d6, p2 drop d6, p1 drop d6, p2 drop d6]
    expect: {d6.disc: p2}
  - legal: [p1 drop a6, p1 drop b6, p1 drop c6, p1 drop e6, p1 drop f6, p1 drop g6]
---
playspec: 1
scenario: Four in a {line} win
given:
  Cell.disc: "{discs}"
steps:
  - move: p1 drop b6
    winners: [p1]
cases:
  - line: row
    discs: {a1: p1, c1: p1, d1: p1}
  - line: column
    discs: {b1: p1, b2: p1, b3: p1}
  - line: rising diagonal
    discs: {a1: p1, b1: p2, c3: p1, d4: p1}
  - line: falling diagonal
    discs: {a4: p1, b1: p2, b2: p2, c2: p1, d1: p1}
---
playspec: 1
scenario: A rival's disc breaks a line
given:
  Cell.disc: {a1: p1, c1: p1, d1: p2, e1: p1}
steps:
  - move: p1 drop b6
    over: false
---
playspec: 1
scenario: With a line of 3, three discs win
parameters: {line: 3}
steps:
  - move: [p1 drop a6, p2 drop a6, p1 drop b6, p2 drop b6, p1 drop c6]
    winners: [p1]
---
playspec: 1
scenario: Filling the last column with no line is a draw
given:
  Cell.disc: {a6: p1, b6: p2, c6: p1, d6: p2, e6: p1, f6: p2, g5: p2}
steps:
  - move: p1 drop g6
    winners: []
