playspec: 1
scenario: SN-19, SN-20. The very last card needs no fit, and goes face down (example 6)
players: 2
start: playing
given: {centre: [2±1], p1.hand: [8±3], p1.pile: [3±2]}
steps:
  - refused: p1 finish
  - move: p1 draw
  - refused: p1 finish
  - {move: p1 play 3±2 3, over: false}
  - move: p1 finish
    expect: {face_down: 8±3, p1.hand: []}
    sees:
      p2: {face_down: "?"}
    winners: [p1]
---
playspec: 1
scenario: SN-19. A last card must be drawn first
players: 2
start: playing
given: {p1.pile: [3±2]}
steps:
  - refused: p1 finish
  - move: [p1 draw, p1 finish]
    winners: [p1]
---
playspec: 1
scenario: SN-20. The last card also wins by an ordinary play, but not with a wrong call
players: 2
start: playing
given: {centre: [2±1], p2.hand: [3±2], p2.pile: []}
steps:
  - {move: p2 play 3±2 1, over: false}
  - move: [p2 draw, p2 play 3±2 3]
    winners: [p2]
---
playspec: 1
scenario: SN-21, SN-22. A minute with no accepted move ends the game; hand and pile both count
players: 2
start: playing
given: {centre: [2±1], p1.pile: [5±1, 5±2, 5±3], p2.hand: [7±1], p2.pile: "{pile}"}
steps:
  - {at: 1000, move: p1 draw}
  - {at: 30000, refused: p2 play 7±1 7}
  - {at: 61000, allowed: p1 draw}
  - {at: 61001, winners: "{winners}"}
cases:
  - {pile: [8±1], winners: [p2]}
  - {pile: [8±1, 8±2], winners: [p1, p2]}
  - {pile: [8±1, 8±2, 8±3], winners: [p1]}
---
playspec: 1
scenario: SN-21. Draws and mistakes count towards the limit of moves
players: 2
start: playing
parameters: {move_limit: 3}
given: {centre: [2±1], p1.pile: [3±1, 5±2], p2.pile: [1±1, 7±1]}
steps:
  - {move: [p1 draw, p1 play 3±1 1], over: false}
  - {move: p2 draw, winners: [p1, p2]}
