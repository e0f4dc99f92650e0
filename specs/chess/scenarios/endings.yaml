playspec: 1
scenario: The fool's mate
steps:
  - move: [p1 move f2 f3, p2 move e7 e5, p1 move g2 g4, p2 move d8 h4]
    winners: [p2]
---
playspec: 1
scenario: Stalemate is a draw
start: play
given:
  Square.man: {c1: white_king, b1: white_queen, a8: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
steps:
  - {move: p1 move b1 b6, over: true, winners: []}
---
playspec: 1
scenario: The third time that a position stands, it is a draw
steps:
  - move: [p1 move g1 f3, p2 move g8 f6, p1 move f3 g1, p2 move f6 g8]
  - {move: [p1 move g1 f3, p2 move g8 f6, p1 move f3 g1], over: false}
  - {move: p2 move f6 g8, over: true, winners: []}
---
playspec: 1
scenario: A position is another one once the right to castle is lost
steps:
  - move: [p1 move g1 f3, p2 move g8 f6]
  - move: [p1 move h1 g1, p2 move f6 g8, p1 move g1 h1, p2 move g8 f6]
  - {move: [p1 move h1 g1, p2 move f6 g8, p1 move g1 h1, p2 move g8 f6], over: false}
  - {move: p1 move h1 g1, over: true, winners: []}
---
playspec: 1
scenario: After fifty moves each with no capture and no pawn's move, {move} ends the game
cases:
  - {move: h1 h2, winners: []}
  - {move: h1 h8, winners: [p1]}
start: play
given:
  Square.man: {b6: white_king, h1: white_rook, b8: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
  quiet_moves: 99
steps:
  - {move: "p1 move {move}", over: true, winners: "{winners}"}
---
playspec: 1
scenario: A king and a {man} cannot mate
cases:
  - {man: white_knight}
  - {man: white_bishop}
start: play
given:
  Square.man: {a1: white_king, h1: "{man}", b2: black_rook, h7: black_king}
  Player.unmoved_rooks: {p1: [], p2: []}
steps:
  - {move: p1 move a1 b2, over: true, winners: []}
