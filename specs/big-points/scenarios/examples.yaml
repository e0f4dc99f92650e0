# A space that `Space.disc` does not list is a gap, and an unlisted pawn is at the start.
playspec: 1
scenario: The first move offers the disc on either side (example 1; BP-5, BP-6)
start: play
given:
  Space.disc: {1: green, 2: white, 3: red, 4: black, 5: red}
steps:
  - move: p1 advance red
    expect: {Pawn.red.at: 3}
  - legal: [p1 space 2, p1 space 4]
    move: p1 space 2
    expect: {p1.discs: [white], "Space[2].disc": none, "Space[4].disc": black}
---
playspec: 1
scenario: Gaps and discs under pawns are skipped (example 2; BP-5, BP-6)
start: play
given:
  Space.disc: {1: yellow, 2: green, 3: blue, 5: red, 6: purple, 8: white}
  Pawn.at: {green: 2, blue: 3, purple: 6}
steps:
  - move: p1 advance red
    expect: {Pawn.red.at: 5}
  - legal: [p1 space 1, p1 space 8]
---
playspec: 1
scenario: The disc that a pawn has just left is free (example 3; BP-8)
start: play
given:
  Space.disc: {10: blue, 14: blue, 15: yellow}
  Pawn.at: {blue: 10}
steps:
  - move: p1 advance blue
    expect: {Pawn.blue.at: 14}
  - legal: [p1 space 10, p1 space 15]
---
playspec: 1
scenario: The second pawn to climb takes step 3 and its prize (example 4; BP-8, BP-9, BP-10)
start: play
given:
  Space.disc: {12: yellow, 40: yellow, 41: red, 50: white}
  Pawn.at: {green: none, yellow: 40}
  Pawn.step: {green: 4}
steps:
  - move: p1 advance yellow
    expect: {Pawn.yellow.at: none, Pawn.yellow.step: 3, p1.discs: [yellow], yellow in prizes: false}
    to_move: [p2]
  - move: p2 advance red
  - legal: [p2 space 40, p2 space 50]
---
playspec: 1
scenario: A black disc moves a pawn backward (example 5; BP-13, BP-14, BP-15, BP-16, BP-17)
start: play
given:
  Space.disc: {20: red, 21: green, 25: red, 26: black, 30: red}
  Pawn.at: {red: 20}
  p1.discs: [black]
steps:
  - move: [p1 advance red, p1 space 26, p1 spend_black red backward]
    expect: {Pawn.red.at: 20}
  - legal: [p1 space 21]
    move: p1 space 21
    expect: {p1.discs: [black, green], box: [black]}
    to_move: [p2]
---
playspec: 1
scenario: A black disc cannot be spent in the turn that it is taken (example 5; BP-14)
start: play
given:
  Space.disc: {20: red, 21: green, 25: red, 26: black, 30: red}
  Pawn.at: {red: 20}
steps:
  - move: [p1 advance red, p1 space 26]
    to_move: [p2]
  - move: [p2 advance blue, p1 advance yellow]
  - allowed: p1 spend_black red forward
---
playspec: 1
scenario: Five colours and two whites (example 6; BP-20, BP-21, BP-22)
start: play
given:
  Space.disc: {}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
  Pawn.step: {red: 4, blue: 3, green: 2, yellow: 1}
  p1.discs: [red, red, red, green, purple, black, white, white]
steps:
  - text: The last prize is the second purple disc.
    move: p1 advance purple
    scores:
      p1: {colours: 14, whites: "{whites}", total: "{total}"}
cases:
  - {mods: [], whites: 10, total: 24}
  - {mods: [rulebook], whites: 8, total: 22}
---
playspec: 1
scenario: Three whites and nothing else (example 7; BP-22)
start: play
given:
  Space.disc: {}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
  p2.discs: [white, white, white]
steps:
  - move: p1 advance purple
    scores: {p2: "{total}"}
cases:
  - {mods: [], total: 3}
  - {mods: [rulebook], total: 0}
