playspec: 1
scenario: TT-16. Your final card wins at once
players: 3
start: rounds
given: {p1.pile: [cat1, dog], p2.pile: [goat2]}
steps:
  - {move: p1 open 0, over: false}
  - {move: p2 lay meow 1, winners: [p2]}
---
playspec: 1
scenario: TT-3, TT-16. So does a final card that is laid for you
players: 3
start: rounds
given: {p1.pile: [cat]}
steps:
  - {at: 5001, winners: [p1]}
---
playspec: 1
scenario: TT-17. A final tarantula wins once somebody else has lost the race (example 5)
players: 3
start: rounds
given: {p1.pile: [tarantula], p2.pile: [cat]}
steps:
  - {move: [p1 open 0, p1 slap], over: false}
  - move: p3 slap
    expect: {count(p2.pile): 2}
    winners: [p1]
---
playspec: 1
scenario: TT-17. Play goes on if its layer loses the race (example 5)
players: 3
start: rounds
given: {p1.pile: [tarantula]}
steps:
  - move: [p1 open 0, p2 slap, p3 slap]
    expect: {p1.pile: [tarantula]}
    to_move: [p1]
---
playspec: 1
scenario: TT-18. After the 500th penalty the smallest pile wins, and a tie is shared
players: 3
start: rounds
given:
  penalties: 498
  p1.pile: [cat, cat, cat]
  p2.pile: [dog, dog]
  p3.pile: "{third}"
steps:
  - {move: [p1 open 0, p2 lay woof 1], over: false}       # piles of 2, 3 and the third
  - move: [p2 open 0, p3 lay baa 1]                       # p3 gains one of p2's cards
    winners: "{winners}"
cases:
  - {third: [goat], winners: [p1, p2, p3]}
  - {third: [goat, goat], winners: [p1, p2]}
