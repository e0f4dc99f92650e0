# A forced roll is the side of a die. On the location die, 1 is head.
playspec: 1
scenario: A called shot reaches across the table, but an attack or a disarm does not (CF-6, CF-10)
players: 4
mods: [as-reviewed]
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: knight, p3a: knight, p4a: knight}
  Fighter.health:
    p1a: {head: 4, body: 4, legs: 4}
    p2a: {head: 4, body: 4, legs: 4}
    p3a: {head: 4, body: 4, legs: 4}
    p4a: {head: 4, body: 4, legs: 4}
force: {roll: [1, 1]}
steps:
  - refused: [p1 attack p3a, p1 disarm p3a, p1 called_shot p1a head]
    allowed: p1 called_shot p2a head
    move: p1 called_shot p3a head
    expect: {players: [p1, p2, p4]}
---
playspec: 1
scenario: In a brawl it reaches any rival's fighter, and never a team-mate (CF-6, CF-28)
players: 4
mods: [as-reviewed, brawl]
start: play
given: {starter: p1}
steps:
  - move: p1 fighter p1a
  - refused: [p1 called_shot p1b head, p1 attack p3b]
    allowed: [p1 called_shot p3a head, p1 called_shot p3b head]
