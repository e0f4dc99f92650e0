playspec: 1
scenario: SN-15, SN-16, SN-17. Bottom cards come up at once until somebody can play (example 5)
players: 2
start: playing
given:
  centre: [4±1, 8±2, 6±3, 2±1]
  p1.hand: [9±1, 7±2]
  p1.pile: []
  p2.hand: [7±1]
  p2.pile: [8±3]
steps:
  - at: 500
    move: p2 draw
    expect:
      centre: [6±3, 2±1, 4±1, 8±2]
      p1.hand: [9±1, 7±2]
      p2.hand: [7±1, 8±3]
  - {at: 500, allowed: p1 play 9±1 9}
---
playspec: 1
scenario: SN-15. There is no stall while somebody can {what}
players: 2
start: playing
given:
  centre: [4±1, 8±2, 6±3]
  p1.hand: "{hand}"
  p1.pile: "{pile}"
  p2.hand: [7±1]
  p2.pile: [8±3]
steps:
  - move: p2 draw
    expect: {centre: [4±1, 8±2, 6±3]}
    allowed: "{move}"
cases:
  - {what: draw, hand: [9±1, 7±2], pile: [1±1], move: p1 draw}
  - {what: play, hand: [9±1, 5±2], pile: [], move: p1 play 5±2 5}
  - {what: finish, hand: [9±1], pile: [], move: p1 finish}
---
playspec: 1
scenario: SN-17. A play can cause a stall, too
players: 2
start: playing
given:
  centre: [6±2]
  p1.hand: [4±1, 8±1, 9±1]
  p1.pile: []
  p2.hand: [7±1, 7±2]
  p2.pile: []
steps:
  - move: p1 play 4±1 4
    expect: {centre: [6±2, 4±1]}
---
playspec: 1
scenario: SN-18, SN-22. If no card of the centre helps, the fewest cards win, at once
players: 2
mods: [mods/idle-loses.yaml]
start: playing
given:
  centre: [4±1, 2±1, 3±2]
  p1.hand: [9±1, 7±2, 7±3]
  p1.pile: []
  p2.hand: [7±1]
  p2.pile: [8±3]
steps:
  - move: p2 draw
    expect: {centre: [4±1, 2±1, 3±2]}
    winners: [p2]
