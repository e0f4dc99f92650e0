playspec: 1
scenario: TT-28. The cards that are taken go underneath, in the order laid
players: 3
start: rounds
mods: [rulebook]
given:
  p1.pile: [cat1, dog]
  p2.pile: [goatP, dog]
  p3.pile: [cow2, donkey, parrot]
steps:
  - move: [p1 open 3, p2 lay meow 4, p3 lay silence 0]
    expect:
      p3.pile: [donkey, parrot, cat1, goatP, cow2]
    sees:
      p1: {p3.pile: ["?", "?", cat1, goatP, cow2]}
---
playspec: 1
scenario: TT-29. Without the dog mod, a dog does nothing
players: 3
start: rounds
mods: [rulebook]
force: {draw: [dog, cat]}
steps:
  - move: [p1 open 0, p2 lay silence 1]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-29. Edges run backwards from one dog to the next, also for a cow, and turns do not
players: 3
start: rounds
mods: [donkey, dog, cow, parrot, rulebook]
force: {draw: [dog, catP, cowP, donkey, dog, goat]}
steps:
  - move: [p1 open 0, p2 lay silence 4, p3 lay silence 2, p3 lay silence 1]
  - move: [p1 lay silence 1, p2 lay silence 2]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-11, TT-29. A new round's edges run clockwise again
players: 3
start: rounds
mods: [donkey, dog, cow, parrot, rulebook]
force: {draw: [dog, cat, goat, cat]}
steps:
  - {move: [p1 open 0, p2 lay silence 1], expect: {penalties: 1}}
  - {move: [p2 open 0, p3 lay silence 1], expect: {penalties: 1}}
