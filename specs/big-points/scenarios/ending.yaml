# A space that `Space.disc` does not list is a gap, and an unlisted pawn is at the start.
playspec: 1
scenario: The pawns fill the staircase from the {end} (BP-9, BP-10, BP-19, BP-20, BP-23)
text: With no discs on the path, each pawn climbs straight from the start.
start: play
given:
  Space.disc: {}
  p2.discs: [red, red]
steps:
  - move: [p1 advance red, p2 advance blue, p1 advance green, p2 advance yellow]
    over: false
  - move: p1 advance purple
    expect:
      pawn.step for pawn in Pawn: "{steps}"
      p1.discs: [red, green, purple]
    scores: {p1: 6, p2: "{score}"}
    winners: "{winner}"
cases:
  - {mods: [], end: top, steps: [4, 1, 2, 3, 0], score: 12, winner: p2}
  - {mods: [reverse-stairs], end: bottom, steps: [0, 3, 2, 1, 4], score: 4, winner: p1}
---
playspec: 1
scenario: No extra move follows the last pawn, and a black disc is worth nothing (BP-19, BP-21)
start: play
given:
  Space.disc: {1: white, 2: red}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
  Pawn.step: {red: 4, blue: 3, green: 2, yellow: 1}
  p1.discs: [black]
steps:
  - move: p1 advance purple
    expect: {p1.discs: [purple, black]}
    over: true
    scores: {p1: 0}
---
playspec: 1
scenario: An extra move may end the game, and the spent disc is no colour of yours (BP-15, BP-19)
start: play
given:
  Space.disc: {}
  Pawn.at: {red: none, blue: none, green: none}
  p1.discs: [black, white]
steps:
  - move: [p1 advance yellow, p1 spend_black purple forward]
    over: true
    scores:
      p1: {colours: 1, whites: 3}
---
playspec: 1
scenario: A white disc with every colour is worth {whites} (BP-22)
start: play
given:
  Space.disc: {}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
  p1.discs: [red, yellow, green, blue, white, black]
steps:
  - move: p1 advance purple
    scores:
      p1: {colours: "{colours}", whites: "{whites}"}
cases:
  - {mods: [], colours: 0, whites: 7}
  - {mods: [reverse-stairs, rulebook], colours: 4, whites: 6}
---
playspec: 1
scenario: Equal totals share the win (BP-23)
players: 3
start: play
given:
  Space.disc: {}
  Pawn.at: {red: none, blue: none, green: none, yellow: none}
  Pawn.step: {red: 4, blue: 3, green: 2, yellow: 1}
  Player.discs: {p1: [blue], p2: [red], p3: [green, green]}
steps:
  - move: p1 advance purple
    scores: {p1: 3, p2: 4, p3: 4}
    winners: [p2, p3]
