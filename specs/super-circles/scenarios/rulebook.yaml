playspec: 1
scenario: SC-23, SC-24. Only the ring is banned, and only a ring is called (example 2)
players: 2
start: playing
mods: [rulebook]
given: {centre: [GBYP], p1.hand: [PBYG], p2.hand: [PBGY]}
steps:
  - move: p2 play PBGY 2
  - legal: [p1 draw, p2 draw, p1 play PBYG 1]
---
playspec: 1
scenario: SC-23. A ban leaves 13 playable cards (example 3)
players: 2
start: playing
mods: [rulebook]
given:
  centre: [BGPY]
  banned_ring: 1
  banned_colour: blue
  p1.hand: [BGPY, BGYP, BPGY, BPYG, BYGP, BYPG, GBPY, GBYP, GPBY, GPYB, GYBP, GYPB,
            PBGY, PBYG, PGBY, PGYB, PYBG, PYGB, YBGP, YBPG, YGBP, YGPB, YPBG, YPGB]
steps:
  - expect:
      p1.hand where playable(it):
        [BGPY, BGYP, BPGY, BYPG, GBPY, GPBY, GYPB, PBGY, PGBY, PGYB, YBPG, YGBP, YGPB]
---
playspec: 1
scenario: SC-16, SC-23. A card that shows the banned ring can still prevent a stall
players: 2
start: playing
mods: [rulebook]
given:
  centre: [BGPY, YPGB]
  banned_ring: 1
  banned_colour: blue
  p1.hand: [BYPG, GYBP]
  p1.pile: []
  p2.hand: [PYBG]
  p2.pile: [GBYP]
steps:
  - {move: p2 draw, expect: {banned_ring: 1}}
  - legal: [p1 play BYPG 3]
---
playspec: 1
scenario: SC-25. You win when a play leaves you one card, wherever it is (example 7)
players: 2
start: playing
mods: [rulebook]
given: {centre: [BGPY], p1.hand: "{hand}", p1.pile: "{pile}"}
steps:
  - {move: p1 play BPYG 1, winners: [p1]}
cases:
  - {hand: [BPYG, GYBP], pile: []}
  - {hand: [BPYG], pile: [GYBP]}
---
playspec: 1
scenario: SC-25. Two cards are too many
players: 2
start: playing
mods: [rulebook]
given: {centre: [BGPY], p1.hand: [BPYG, GYBP], p1.pile: [GBYP]}
steps:
  - {move: p1 play BPYG 1, over: false}
