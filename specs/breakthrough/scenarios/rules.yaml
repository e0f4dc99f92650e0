playspec: 1
scenario: The first player starts from the top, and moves down
steps:
  - expect: {a8.pawn: p1, h7.pawn: p1, d5.pawn: none, a2.pawn: p2, h1.pawn: p2}
  - refused: [p1 step a7 a5, p1 step a8 b7, p1 step a2 a3]
    move: [p1 step a7 b6, p2 step h2 h3]
    expect: {a7.pawn: none, b6.pawn: p1, h3.pawn: p2}
---
playspec: 1
scenario: A pawn captures diagonally, and never straight ahead
start: play
given:
  Cell.pawn: {d5: p1, c4: p2, d4: p2}
  Player.pawns: {p1: 1, p2: 2}
steps:
  - legal: [p1 step d5 c4, p1 step d5 e4]
  - move: p1 step d5 c4
    expect: {c4.pawn: p1, p2.pawns: 1}
    to_move: [p2]
---
playspec: 1
scenario: Reaching the far row wins
start: play
given:
  Cell.pawn: {a3: p1, h7: p2}
steps:
  - move: p1 step a3 a2
    over: false
  - move: p2 step h7 g8
    winners: [p2]
---
playspec: 1
scenario: Taking the last pawn wins
start: play
given:
  Cell.pawn: {d5: p1, c4: p2}
  Player.pawns: {p1: 1, p2: 1}
steps:
  - move: p1 step d5 c4
    winners: [p1]
