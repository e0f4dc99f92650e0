playspec: 1
scenario: "A wave of 6 is held only by a wall of 6 or 7: bags of 3 and {size}"
start: building
given: {wave: wave3, p1.hand: [bag3], p2.hand: ["bag{size}"]}
steps:
  - move: [p1 stack bag3, "p2 stack bag{size}"]
    expect: {breaches: "{breaches}"}
cases:
  - {size: 2, breaches: 1}
  - {size: 3, breaches: 0}
  - {size: 4, breaches: 0}
  - {size: 5, breaches: 1}
---
playspec: 1
scenario: A third breach loses the game for everyone
start: building
given: {wave: wave4, breaches: 2, p1.hand: [bag1], p2.hand: [bag1]}
steps:
  - move: [p1 stack bag1, p2 stack bag1]
    over: true
    winners: []
---
playspec: 1
scenario: Outlasting the last wave wins it for everyone
start: building
given: {sea: [], wave: wave2, breaches: 2, p1.hand: [bag1], p2.hand: [bag3]}
steps:
  - move: [p1 stack bag1, p2 stack bag3]
    winners: [p1, p2]
---
playspec: 1
scenario: With the spring tide the last wave is higher, and an exact wall earns a flare
mods: [spring-tide]
start: building
given: {sea: [], wave: wave2, flares: 0, p1.hand: [bag2], p2.hand: [bag3]}
steps:
  - move: [p1 stack bag2, p2 stack bag3]
    expect: {flares: 1, breaches: 0}
