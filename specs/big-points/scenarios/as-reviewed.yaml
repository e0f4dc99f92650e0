# A space that `Space.disc` does not list is a gap, and an unlisted pawn is at the start.
playspec: 1
scenario: A pawn climbs once it has no disc to take, and not while it has one (BP-7, BP-9)
text: Red takes the last free disc. Blue then finds only the disc that red stands on.
mods: [as-reviewed]
start: play
given:
  Space.disc: {1: white, 2: red, 3: blue}
steps:
  - move: [p1 advance red, p1 space 1]
    expect: {Pawn.red.at: 2}
  - move: p2 advance blue
    expect: {Pawn.blue.at: none, Pawn.blue.step: 4, p2.discs: [blue]}
    to_move: [p1]
---
playspec: 1
scenario: The last pawn climbs from a bare path, and ends the game (BP-7, BP-19)
start: play
given:
  Space.disc: {9: purple}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
steps:
  - move: p1 advance purple
    expect: {Pawn.purple.step: "{step}", p1.discs: [purple]}
    over: true
cases:
  - {mods: [as-reviewed], step: 0}
  - {mods: [as-reviewed, reverse-stairs, rulebook], step: 4}
