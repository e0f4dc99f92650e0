# A space that `Space.disc` does not list is a gap, and an unlisted pawn is at the start.
playspec: 1
scenario: Five prizes are set aside, and the other discs make the path (BP-1, BP-2)
steps:
  - expect:
      prizes: [red, yellow, green, blue, purple]
      count(Space where it.disc): 55
      count(Space where it.disc == Disc.red): 9
      count(Space where it.disc == white): 5
      count(Space where it.disc == black): 5
      count(Pawn where it.at == 0): 5
---
playspec: 1
scenario: The path is laid in the order that the discs are drawn (BP-2)
start: setup
force: {draw: [white, black, white]}
steps:
  - expect: {"Space[1].disc": white, "Space[2].disc": black, "Space[3].disc": white}
---
playspec: 1
scenario: The first seat begins, and turns go clockwise (BP-3)
players: 3
start: play
given:
  Space.disc: {}
steps:
  - to_move: [p1]
  - move: [p1 advance red, p2 advance blue, p3 advance green]
    to_move: [p1]
---
playspec: 1
scenario: You must advance a pawn that is not on the staircase (BP-4, BP-11)
start: play
given:
  Pawn.at: {green: none, blue: none}
steps:
  - legal: [p1 advance red, p1 advance yellow, p1 advance purple]
---
playspec: 1
scenario: With a free disc on one side only, you must take it (BP-7, BP-8)
text: The disc lies behind every pawn.
start: play
given:
  Space.disc: {1: white, 30: red}
  Pawn.at: {yellow: none, green: none, blue: none, purple: none}
steps:
  - move: p1 advance red
  - legal: [p1 space 1]
---
playspec: 1
scenario: With no free disc you take nothing, not even a prize (BP-7, BP-8)
start: play
given:
  Space.disc: {10: blue, 30: red}
  Pawn.at: {blue: 10}
steps:
  - move: p1 advance red
    expect: {Pawn.red.at: 30, p1.discs: []}
    to_move: [p2]
---
playspec: 1
scenario: Everyone sees a disc taken, and bots keep count of it (BP-12)
start: play
given:
  Space.disc: {1: white, 2: red}
steps:
  - move: [p1 advance red, p1 space 1]
    sees:
      p1: {p1.discs: [white]}
      p2: {p1.discs: [white]}
