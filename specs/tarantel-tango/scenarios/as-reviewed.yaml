playspec: 1
scenario: TT-17. A final tarantula wins before anyone slaps
players: 3
mods: [as-reviewed]
start: rounds
given: {p1.pile: [cat1, dog], p2.pile: [tarantula]}
steps:
  - {move: p1 open 0, over: false}
  - {move: p2 lay meow 1, winners: [p2]}
---
playspec: 1
scenario: TT-26. After p2's cow and {parrot}, p3 makes the sound of p1's goat
players: 3
mods: [as-reviewed, cow, parrot]
start: rounds
force: {draw: [goat, cow, "{parrot}", cat]}
cases:
  - {parrot: parrot, answer: baa 3}
  - {parrot: parrotP, answer: baa_baa 4}
steps:
  - move: [p1 open 0, p2 lay silence 1, p2 lay silence 2, "p3 lay {answer}"]
    expect: {penalties: 0}
---
playspec: 1
scenario: TT-24, TT-26. The opener's cow and parrot have no player before them, and get silence
players: 3
mods: [as-reviewed, cow, parrot]
start: rounds
force: {draw: [cow, parrot, cat]}
steps:
  - move: [p1 open 0, p1 lay silence 1, p2 lay silence 2]
    expect: {penalties: 0}
