playspec: 1
scenario: The last flare shows one bag, and the rest stay hidden
start: signalling
given: {flares: 1, p1.hand: [bag1, bag4, bag5], p2.hand: [bag2, bag3]}
steps:
  - sees: {p2: {p1.hand: ["?", "?", "?"]}}
  - move: p1 signal bag4
    expect: {flares: 0}
    sees: {p2: {p1.hand: [bag4, "?", "?"]}, p1: {p2.hand: ["?", "?"]}}
  - refused: p2 signal bag2
---
playspec: 1
scenario: A bag stays secret until everyone has picked
start: building
given: {p1.hand: [bag1, bag4]}
steps:
  - move: p1 stack bag4
    sees: {p2: {wall: [], p1.hand: ["?", "?"]}}
    to_move: [p2]
