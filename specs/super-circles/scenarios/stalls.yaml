playspec: 1
scenario: SC-16, SC-17. A stall brings up the bottom card and lifts the ban (example 6)
players: 2
start: playing
given:
  centre: [BPYG, BGPY, YGBP]
  banned_ring: 1
  banned_colour: blue
  p1.hand: [GYBP, GBPY]
  p1.pile: []
  p2.hand: [BYGP]
  p2.pile: [PGBY]
steps:
  - move: p2 draw
    expect: {centre: [YGBP, BPYG, BGPY], banned_ring: 0, banned_colour: none}
  - allowed:
      - p1 play GYBP 3 blue
      - p1 play GYBP 4 pink
      - p2 play BYGP 4 pink
      - p2 play PGBY 2 green
      - p2 play PGBY 3 blue
---
playspec: 1
scenario: SC-16. There is no stall while somebody can {what}
players: 2
start: playing
given:
  centre: [BGPY, YGBP]
  p1.hand: "{hand}"
  p1.pile: "{pile}"
  p2.pile: [GBYP]
steps:
  - move: p2 draw
    expect: {centre: [BGPY, YGBP]}
    allowed: "{move}"
cases:
  - {what: draw, hand: [GYBP], pile: [GPYB], move: p1 draw}
  - {what: play, hand: [PBGY], pile: [], move: p1 play PBGY 4 yellow}
---
playspec: 1
scenario: SC-18. Bottom cards come up at once until somebody can play
players: 2
start: playing
given: {centre: [BGPY, GPBY, YPGB], p1.hand: [GBYP], p1.pile: [], p2.pile: [GYBP]}
steps:
  - {at: 500, move: p2 draw, expect: {centre: [GPBY, YPGB, BGPY]}}
  - {at: 500, allowed: p1 play GBYP 1 green}
---
playspec: 1
scenario: SC-17, SC-19. The last card to come up is the old top card, now without its ban
players: 2
start: playing
given:
  centre: [BGPY, YPGB]
  banned_ring: 1
  banned_colour: blue
  p1.hand: [BYPG]
  p1.pile: []
  p2.pile: [GBYP]
steps:
  - {move: p2 draw, expect: {centre: [BGPY, YPGB]}, over: false}
  - {move: p1 play BYPG 1 blue, winners: [p1]}
---
playspec: 1
scenario: SC-19, SC-22. If no card of the centre helps, the fewest cards win, at once
players: 2
mods: [mods/idle-loses.yaml]
start: playing
given: {centre: [BGPY, YPGB], p1.hand: [GBYP, PYBG], p1.pile: [], p2.pile: [GYBP]}
steps:
  - {move: p2 draw, winners: [p2]}
