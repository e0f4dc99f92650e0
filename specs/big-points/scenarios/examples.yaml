playspec: 1
scenario: A black disc moves a pawn backward (example 5)
game: big-points
players: 2
start: play
given:
  Space.disc: {20: red, 21: green, 25: red, 26: black, 30: red}
  Pawn.at: {red: 20}
  p1.discs: [black]
steps:
  - move: p1 advance red
  - legal: [p1 space 21, p1 space 26]
  - move: p1 space 26
  - refused: p1 spend_black green backward
  - move: p1 spend_black red backward
  - legal: [p1 space 21]
  - move: p1 space 21
  - expect:
      p1.discs: [black, green]
      Pawn.red.at: 20
  - to_move: [p2]
