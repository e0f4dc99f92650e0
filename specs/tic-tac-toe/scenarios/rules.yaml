playspec: 1
scenario: A marked cell cannot be marked again
steps:
  - refused: p2 mark b2
  - move: p1 mark b2
    to_move: [p2]
  - refused: p2 mark b2
    allowed: p2 mark a1
---
playspec: 1
scenario: Three in a {line} win
steps:
  - move: ["p1 mark {mine[0]}", p2 mark a2, "p1 mark {mine[1]}", p2 mark c2]
    over: false
  - move: p1 mark {mine[2]}
    winners: [p1]
    scores: {p1: 1, p2: 0}
cases:
  - {line: row, mine: [a1, b1, c1]}
  - {line: column, mine: [b1, b3, b2]}
  - {line: rising diagonal, mine: [c3, b2, a1]}
  - {line: falling diagonal, mine: [a3, c1, b2]}
---
playspec: 1
scenario: The last cell makes a draw, unless it completes a line
given:
  Cell.mark: {a3: p1, b3: p2, c3: p1, a2: p1, b2: p2, c2: "{side}", a1: p2, b1: p1}
steps:
  - move: p1 mark c1
    winners: "{winners}"
cases:
  - {side: p2, winners: []}
  - {side: p1, winners: [p1]}
