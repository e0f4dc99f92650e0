# A forced roll is the side of a die, counted from 1 in the order that its faces are listed.
playspec: 1
# A fighter's health is listed as head, body, legs.
scenario: Characters are chosen in seat order, and may be shared (CF-1)
steps:
  - refused: p2 character knight
    move: p1 character knight
  - legal: [p2 character knight, p2 character wizard, p2 character soldier, p2 character monster]
    move: p2 character knight
    expect: {p1a.character: knight, p2a.character: knight}
---
playspec: 1
scenario: A second roll of all four dice stands, even if it is worse (CF-3)
force: {roll: [6, 6, 6, 6, 1, 1, 1, 1]}
steps:
  - move: [p1 character monster, p2 character knight]
    expect:
      p1a.health: [5, 6, 6]
      p1a.weapon: 3
      p2a.health[head]: 0
  - legal: [p1 reroll, p1 pass]
    move: p1 reroll
    expect: {p1a.health: [1, 1, 1], p1a.weapon: 1}
  - legal: [p2 reroll, p2 pass]
---
playspec: 1
scenario: The {reason} starts (CF-4)
players: 3
start: who_starts
given:
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 3}
    p2a: {head: 3, body: 3, legs: 3}
    p3a: {head: "{head}", body: 3, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 2, p3a: "{weapon}"}
steps:
  - to_move: "{starter}"
cases:
  - {reason: lowest total, head: 1, weapon: 3, starter: p3}
  - {reason: lowest total with the weapon, head: 3, weapon: 3, starter: p2}
  - {reason: lower weapon of a tie, head: 4, weapon: 1, starter: p3}
  - {reason: lower seat of a full tie, head: 3, weapon: 2, starter: p2}
