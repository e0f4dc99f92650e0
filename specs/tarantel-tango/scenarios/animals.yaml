playspec: 1
scenario: TT-19. The next card goes on top of {card}, with the usual call
players: 3
start: rounds
mods: [donkey]
force: {draw: ["{card}", cat, goat]}
steps:
  - move: [p1 open 2, "p2 lay {call} 2", p3 lay silence 3]
    expect: {penalties: 0}
cases:
  - {card: donkey, call: silence}
  - {card: donkey1, call: heehaw}
  - {card: donkey2, call: heehaw_heehaw}
  - {card: donkeyP, call: silence}
---
playspec: 1
scenario: TT-20. Turns run backwards from one dog to the next, and edges still run clockwise
players: 3
start: rounds
mods: [dog]
force: {draw: [dogP, cat, goat, dog1, cow]}
steps:
  - move: [p1 open 0, p3 lay silence 2, p2 lay silence 3, p1 lay silence 4, p2 lay woof 0]
    expect: {penalties: 0}
    to_move: [p3]
---
playspec: 1
scenario: TT-20. With two players a dog changes nothing
start: rounds
players: 2
mods: [dog]
force: {draw: [dog, cat]}
steps:
  - move: [p1 open 0, p2 lay silence 1]
    expect: {penalties: 0}
    to_move: [p1]
---
playspec: 1
scenario: TT-11, TT-20. A new round runs clockwise again
players: 3
start: rounds
mods: [dog]
force: {draw: [dog, cat, goat]}
steps:
  - move: [p1 open 0, p3 lay woof 1, p3 open 0]
    to_move: [p1]
---
playspec: 1
scenario: TT-15. A race that runs out is settled clockwise, even after a dog
players: 3
start: rounds
mods: [dog]
force: {draw: [dog, tarantula]}
steps:
  - move: [p1 open 0, p3 lay silence 1]
  - {at: 2001, expect: {penalties: 1}, to_move: [p1]}
---
playspec: 1
scenario: TT-21. After {card} the same player has 2 seconds to lay again, silently, one edge on
players: 3
start: rounds
mods: [cow]
force: {draw: [cat, "{card}", goat]}
steps:
  - {at: 0, move: p1 open 0}
  - {at: 2000, move: p2 lay silence 1, to_move: [p2]}
  - at: 4000
    move: p2 lay silence 2
    expect: {penalties: 0}
    to_move: [p3]
cases: [{card: cow}, {card: cow1}, {card: cow2}, {card: cowP}]
---
playspec: 1
scenario: TT-21. To forget the extra card is a mistake
players: 3
start: rounds
mods: [cow]
force: {draw: [cow]}
steps:
  - move: p1 open 0
  - {at: 2001, expect: {penalties: 1, count(p1.pile): 40}, to_move: [p1]}
---
playspec: 1
scenario: TT-22. Cows chain, and the next player answers only the final card
players: 3
start: rounds
mods: [cow]
force: {draw: [cow2, cow1, goat1, cat]}
steps:
  - move: [p1 open 0, p1 lay silence 1, p1 lay silence 2, p2 lay baa 3]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-22. The extra card may be a tarantula
players: 3
start: rounds
mods: [cow]
force: {draw: [cow, tarantula]}
steps:
  - move: [p1 open 0, p1 lay silence 1]
  - legal: [p1 slap, p2 slap, p3 slap]
  - {move: [p1 slap, p2 slap], expect: {count(p3.pile): 42}}
---
playspec: 1
scenario: TT-22. A cow that empties your pile wins
players: 3
start: rounds
mods: [cow]
given: {p1.pile: [cow]}
steps:
  - {move: p1 open 0, winners: [p1]}
---
playspec: 1
scenario: TT-23, TT-24. After {before} and {parrot} comes {answer}
players: 3
start: rounds
mods: [parrot]
force: {draw: ["{before}", "{parrot}", cat]}
steps:
  - move: [p1 open 0, "p2 lay {call} 1", "p3 lay {answer}"]
    expect: {penalties: 0}
cases:
  - {before: goat, call: silence, parrot: parrot, answer: baa 2}
  - {before: goat, call: silence, parrot: parrotP, answer: baa_baa 3}
  - {before: goat, call: silence, parrot: parrot1, answer: ouch 2}
  - {before: goat, call: silence, parrot: parrot2, answer: ouch_ouch 2}
  - {before: dog2, call: woof_woof, parrot: parrot, answer: woof 2}
  - {before: parrot, call: silence, parrot: parrot, answer: ouch 2}
---
playspec: 1
scenario: TT-24. A parrot that opens a round has nothing to repeat
players: 3
start: rounds
mods: [parrot]
force: {draw: [cat, goat, parrotP, dog]}
steps:
  - move: [p1 open 0, p2 lay meow 1]        # a mistake ends the first round
  - move: [p2 open 0, p3 lay silence 2]
    expect: {penalties: 1}
---
playspec: 1
scenario: TT-26. A parrot repeats the donkey that it covers, but the next card moves on
players: 3
start: rounds
mods: [donkey, dog, cow, parrot]
force: {draw: [donkey, parrot, cat]}
steps:
  - move: [p1 open 0, p2 lay silence 0, p3 lay heehaw 1]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-26. A parrot repeats its own player's cow, but the turn passes
players: 3
start: rounds
mods: [donkey, dog, cow, parrot]
force: {draw: [cow, parrot, cat]}
steps:
  - move: [p1 open 0, p1 lay silence 1, p2 lay moo 2]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-26. A parrot repeats a dog, but does not reverse the turns again
players: 3
start: rounds
mods: [donkey, dog, cow, parrot]
force: {draw: [dog, parrot, cat]}
steps:
  - move: [p1 open 0, p3 lay silence 1, p2 lay woof 2]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-27. A cow on a donkey sends its card on, and an extra donkey or dog has its effect
players: 3
start: rounds
mods: [donkey, dog, cow, parrot]
force: {draw: [donkey, cow, donkey, cow, dog, cat]}
steps:
  - move: [p1 open 0, p2 lay silence 0, p2 lay silence 1]
  - move: [p3 lay silence 1, p3 lay silence 2, p2 lay silence 3]
    expect: {penalties: 0}
