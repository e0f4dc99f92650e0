# A space that `Space.disc` does not list is a gap, and an unlisted pawn is at the start.
playspec: 1
scenario: The extra move is optional, and goes back only to a disc (BP-11, BP-13, BP-16, BP-18)
text: Red has a red disc behind it. Blue is on its first disc, and yellow is at the start.
start: play
given:
  Space.disc: {5: red, 7: blue, 9: red, 10: white}
  Pawn.at: {red: 5, blue: 7, green: none, purple: none}
  p1.discs: [black]
steps:
  - refused: p1 spend_black red forward
    move: [p1 advance red, p1 space 10]
  - legal:
      - p1 spend_black red forward
      - p1 spend_black red backward
      - p1 spend_black blue forward
      - p1 spend_black yellow forward
      - p1 pass
  - move: p1 pass
    expect: {p1.discs: [white, black]}
    to_move: [p2]
---
playspec: 1
scenario: One of two black discs sends a pawn up the staircase (BP-14, BP-15, BP-16)
start: play
given:
  Space.disc: {9: red, 10: white}
  p1.discs: [black, black]
steps:
  - move: [p1 advance red, p1 space 10, p1 spend_black red forward]
    expect: {Pawn.red.step: 4, p1.discs: [red, white, black], box: [black]}
    to_move: [p2]
---
playspec: 1
scenario: An extra move stops at the nearest disc {way}, and takes a neighbour (BP-16, BP-17)
start: play
given:
  Space.disc: {1: red, 2: white, 3: red, 5: red, 7: red, 8: white, 9: red}
  Pawn.at: {red: 5}
  p1.discs: [black]
steps:
  - move: [p1 advance blue, "p1 spend_black red {way}"]
    expect: {Pawn.red.at: "{at}"}
  - legal: ["p1 space {offered[0]}", "p1 space {offered[1]}"]
cases:
  - {way: forward, at: 7, offered: [5, 8]}
  - {way: backward, at: 3, offered: [2, 5]}
