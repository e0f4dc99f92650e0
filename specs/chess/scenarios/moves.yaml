playspec: 1
scenario: A pawn steps once, or twice from its start, and captures only aslant
steps:
  - allowed: [p1 move e2 e3, p1 move g1 f3]
    refused: [p1 move e2 e5, p1 move e2 d3, p1 move f1 c4, p1 move g1 e2, p1 move e7 e5]
  - move: [p1 move e2 e4, p2 move e7 e5, p1 move d2 d3, p2 move d7 d5]
  - refused: [p1 move e4 e5, p1 move d3 d5]
    move: p1 move e4 d5
    expect: {d5.man: white_pawn, e4.man: none}
---
playspec: 1
scenario: A pawn is taken in passing, but only at once
steps:
  - move: [p1 move e2 e4, p2 move a7 a6, p1 move e4 e5, p2 move f7 f5, p1 move a2 a3, p2 move d7 d5]
  - refused: p1 move e5 f6
    move: p1 move e5 d6
    expect: {d6.man: white_pawn, d5.man: none}
---
playspec: 1
scenario: A pinned man stays on its line, and a king keeps out of attack
start: play
given:
  Square.man: {a1: white_king, a2: white_rook, a4: black_rook, c2: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
steps:
  - legal: [p1 move a2 a3, p1 move a2 a4]
---
playspec: 1
scenario: A pawn is not taken in passing if that uncovers the king
start: play
given:
  Square.man: {a5: white_king, b5: white_pawn, c5: black_pawn, h5: black_rook, h8: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
  passed: c6
steps:
  - {allowed: p1 move b5 b6, refused: p1 move b5 c6}
---
playspec: 1
scenario: A pawn on the far row becomes a queen, rook, bishop or knight
start: play
given:
  Square.man: {a1: white_king, b7: white_pawn, a8: black_rook, a2: white_pawn, h6: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
steps:
  - allowed: [p1 promote b7 b8 queen, p1 promote b7 b8 rook, p1 promote b7 a8 bishop]
    refused: [p1 move b7 b8, p1 promote b7 b8 king, p1 promote b7 b8 pawn]
    move: p1 promote b7 a8 knight
    expect: {a8.man: white_knight, b7.man: none}
---
playspec: 1
scenario: Castling moves the king two squares, and the rook over it
start: play
given:
  Square.man: {e1: white_king, a1: white_rook, h1: white_rook, e8: black_king, a8: black_rook}
  Player.unmoved_rooks: {p1: [a1, h1], p2: [a8]}
steps:
  - move: [p1 castle east, p2 castle west]
    expect: {g1.man: white_king, f1.man: white_rook, c8.man: black_king, d8.man: black_rook}
---
playspec: 1
scenario: A king does not castle out of, through or into an attack from {attacker}
cases:
  - {attacker: e5}
  - {attacker: f5}
  - {attacker: g5}
start: play
given:
  Square.man: {e1: white_king, h1: white_rook, a8: black_king, "{attacker}": black_rook}
  Player.unmoved_rooks: {p1: [h1], p2: []}
steps:
  - refused: p1 castle east
---
playspec: 1
scenario: A rook that has moved does not castle, though it has come back
start: play
given:
  Square.man: {e1: white_king, a1: white_rook, h1: white_rook, b8: black_king}
  Player.unmoved_rooks: {p1: [a1, h1], p2: []}
steps:
  - move: [p1 move h1 h2, p2 move b8 b7, p1 move h2 h1, p2 move b7 b8]
  - {refused: p1 castle east, allowed: p1 castle west}
