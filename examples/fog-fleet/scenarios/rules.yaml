playspec: 1
scenario: A ship stays on the sea, crosses none of its own, and is seen by its owner alone
steps:
  - refused: p1 anchor d1 east
    move: [p1 anchor a2 east, p2 anchor a2 north]
  - refused: p1 anchor b1 north
    move: p1 anchor a1 east
    sees:
      p1: {p1.fleet: [a2, b2, c2, a1, b1], p2.fleet: "?"}
      p2: {p1.fleet: "?", p2.fleet: [a2, a3, a4]}
---
playspec: 1
scenario: Shots are told apart, and the fifth hit wins
start: battle
given: {p1.fleet: [a1, b1, c1, e4, e5], p2.fleet: [a2, a3, a4, c5, d5], p1.hits: [a2, a3, a4]}
steps:
  - move: [p1 fire c5, p2 fire c5]
    expect: {p1.hits: [a2, a3, a4, c5], p2.hits: [], p2.misses: [c5]}
  - refused: p1 fire c5
    move: p1 fire d5
    winners: [p1]
---
playspec: 1
scenario: Each player has one ping
start: battle
steps:
  - move: [p1 ping 2, p2 fire a1]
  - refused: p1 ping 3
