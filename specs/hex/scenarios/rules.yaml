playspec: 1
scenario: A stone goes on a free cell
steps:
  - move: p1 place f6
    expect: {f6.stone: p1}
  - refused: [p2 place f6, p1 place a1]
    to_move: [p2]
---
playspec: 1
scenario: The first player joins the top and the bottom, along the short diagonal
parameters: {size: 3}
steps:
  - move: [p1 place c1, p2 place a1, p1 place a3, p2 place c3]
    over: false
  - move: p1 place b2
    winners: [p1]
---
playspec: 1
scenario: The long diagonal is no chain
parameters: {size: 3}
steps:
  - move: [p1 place a1, p2 place c1, p1 place b2, p2 place a3, p1 place c3]
    over: false
---
playspec: 1
scenario: The second player joins the left and the right, which does nothing for the first
parameters: {size: 3}
steps:
  - move: [p1 place a1, p2 place a3, p1 place b1, p2 place b3, p1 place c1]
    over: false
  - move: p2 place c2
    winners: [p2]
