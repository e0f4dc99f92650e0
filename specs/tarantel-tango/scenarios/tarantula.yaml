playspec: 1
scenario: TT-13, TT-14. The slowest to slap takes the cards (example 4)
players: 3
start: rounds
force: {draw: [dog, tarantula]}
steps:
  - move: [p1 open 0, p2 lay silence 1]
  - legal: [p1 slap, p2 slap, p3 slap]
  - {at: 300, move: p3 slap}
  - at: 450
    move: p1 slap
    expect:
      count(p.pile) for p in players: [39, 41, 40]
    to_move: [p2]
  - {at: 500, refused: p2 slap}
---
playspec: 1
scenario: TT-12. In a race nobody lays, and nobody slaps twice
players: 3
start: rounds
force: {draw: [tarantula]}
steps:
  - move: [p1 open 0, p3 slap]
  - refused: [p3 slap, p2 lay silence 1]
    legal: [p1 slap, p2 slap]
---
playspec: 1
scenario: TT-14. Slaps at the same time count as they are received
players: 3
start: rounds
force: {draw: [tarantula]}
steps:
  - move: p1 open 0
  - at: 400
    move: [p3 slap, p2 slap]
    expect: {count(p1.pile): 40, penalties: 1}
    to_move: [p1]
---
playspec: 1
scenario: TT-13. Everyone slaps afresh for each tarantula
start: rounds
players: 5
force: {draw: [tarantula, tarantula]}
steps:
  - move: [p1 open 0, p1 slap, p2 slap, p3 slap]
    to_move: [p4, p5]
  - move: [p5 slap, p4 open 0]
    to_move: [p1, p2, p3, p4, p5]
---
playspec: 1
scenario: TT-15. After 2 seconds the first who has not slapped, from the layer's left, loses
players: 3
start: rounds
force: {draw: [cat, tarantula]}
steps:
  - {at: 0, move: p1 open 0}
  - {at: 1000, move: p2 lay silence 1}
  - {at: 2500, move: "{slaps}"}
  - {at: 3000, expect: {penalties: 0}}
  - {at: 3001, expect: {penalties: 1}, to_move: ["{loser}"]}
cases:
  - {slaps: [], loser: p3}
  - {slaps: [p1 slap], loser: p3}
  - {slaps: [p3 slap], loser: p1}
