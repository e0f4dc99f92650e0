playspec: 1
scenario: Cards are passed {way} in secret, and the two of clubs then leads
start: passing
given:
  offset: "{offset}"
  Player.hand: {p1: [2C, 3C, 4C, 5C], p2: [2D, 3D, 4D], p3: [2H, 3H, 4H], p4: [2S, 3S, 4S]}
steps:
  - to_move: [p1, p2, p3, p4]
  - refused: [p1 give 2C 3C, p1 give 2C 3C 4C 5C, p1 give 2C 3C 2D]
    move: [p3 give 2H 3H 4H, p1 give 4C 2C 3C, p4 give 2S 3S 4S]
    sees:
      p2: {p2.hand: [2D, 3D, 4D], p1.hand: ["?", "?", "?", "?"]}
  - move: p2 give 2D 3D 4D
    expect: {"{receiver}.hand": [2C, 3C, 4C], p1.hand: "{hand}"}
    sees:
      p1: {"{receiver}.hand": [2C, 3C, 4C]}
      "{bystander}": {"{receiver}.hand": ["?", "?", "?"]}
    to_move: "{receiver}"
cases:
  - {way: left, offset: 1, receiver: p2, bystander: p3, hand: [5C, 2S, 3S, 4S]}
  - {way: across, offset: 2, receiver: p3, bystander: p4, hand: [5C, 2H, 3H, 4H]}
  - {way: right, offset: 3, receiver: p4, bystander: p2, hand: [5C, 2D, 3D, 4D]}
---
playspec: 1
scenario: One hand in four has no pass
start: deal
force: {roll: 1, draw: [2C]}
steps:
  - legal: [p1 play 2C]
    expect: {count(p4.hand): 13}
