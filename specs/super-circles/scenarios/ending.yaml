playspec: 1
scenario: SC-20. The last card must match like any other (example 7)
players: 2
start: playing
given: {centre: [BGPY], p1.hand: [BPYG, GYBP], p1.pile: [], p2.hand: [GPBY]}
steps:
  - {move: p1 play BPYG 1 blue, over: false}
  - legal:
      - p2 draw
      - p2 play GPBY 2 pink
      - p2 play GPBY 2 blue       # the three mistakes
      - p2 play GPBY 2 green
      - p2 play GPBY 2 yellow
  - move: [p2 play GPBY 2 pink, p1 play GYBP 1 green]
    winners: [p1]
---
playspec: 1
scenario: SC-20. An empty hand does not win while the pile lasts, nor does a wrong call
players: 2
start: playing
given: {centre: [BGPY], p1.hand: [BPYG], p1.pile: [GPBY]}
steps:
  - {move: p1 play BPYG 1 blue, over: false}
  - {move: [p1 draw, p1 play GPBY 2 green], over: false}
  - {move: [p1 draw, p1 play GPBY 2 pink], winners: [p1]}
---
playspec: 1
scenario: SC-21, SC-22. A minute with no accepted move ends the game; hand and pile both count
players: 2
start: playing
given: {centre: [BGPY], p1.pile: [PBGY, PBYG, PGBY], p2.hand: [GBYP], p2.pile: "{pile}"}
steps:
  - {at: 1000, move: p1 draw}
  - {at: 30000, refused: p2 play GBYP 1 green}
  - {at: 61000, allowed: p1 draw}
  - {at: 61001, winners: "{winners}"}
cases:
  - {pile: [YBGP], winners: [p2]}
  - {pile: [YBGP, YBPG], winners: [p1, p2]}
  - {pile: [YBGP, YBPG, YGBP], winners: [p1]}
---
playspec: 1
scenario: SC-21. Draws and mistakes count towards the limit of moves
players: 2
start: playing
parameters: {move_limit: 3}
given: {centre: [BGPY], p1.pile: [BPYG, GBYP], p2.pile: [PBGY, YBGP]}
steps:
  - {move: [p1 draw, p1 play BPYG 1 pink], over: false}
  - {move: p2 draw, winners: [p1, p2]}
