# A forced roll is the side of a die, counted from 1 in the order that its faces are listed.
# On the location die, 1 is head, 2 to 4 are body, 5 and 6 are legs, and 7 and 8 miss.
# A fighter's health is listed as head, body, legs.
playspec: 1
scenario: A turn is one of five actions, and never a pass (CF-5, CF-9, CF-11)
text: The knight's head is at its highest face, and neither fighter has legs to aim at or heal.
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 0}
    p2a: {head: 2, body: 4, legs: 0}
  Fighter.weapon: {p1a: 2, p2a: 3}
steps:
  - legal:
      - p1 attack p2a
      - p1 called_shot p2a head
      - p1 called_shot p2a body
      - p1 first_aid body
      - p1 disarm p2a
      - p1 change_weapon
  - move: p1 first_aid body
    expect:
      p1a.health[body]: 4
    to_move: [p2]
---
playspec: 1
scenario: Play goes clockwise from the starter, even once the starter is out (CF-5, CF-6)
players: 4
start: play
given:
  starter: p3
  Fighter.character: {p1a: knight, p2a: knight, p3a: knight, p4a: knight}
  Fighter.health:
    p1a: {head: 1, body: 1, legs: 1}
    p2a: {head: 1, body: 1, legs: 1}
    p3a: {head: 1, body: 1, legs: 1}
    p4a: {head: 1, body: 1, legs: 1}
  Fighter.weapon: {p1a: 1, p2a: 1, p3a: 1, p4a: 1}
force: {roll: [1, 1]}
steps:
  - move: [p3 first_aid body, p4 called_shot p3a head, p1 first_aid body, p2 first_aid body]
    to_move: [p4]
  - move: [p4 first_aid body, p1 first_aid body]
    to_move: [p2]
---
playspec: 1
scenario: Weapon {weapon} with {legs} legs rolls the {die} die (CF-2, CF-7, CF-16)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: "{legs}"}
    p2a: {head: 5, body: 6, legs: 6}
  Fighter.weapon: {p1a: "{weapon}", p2a: 1}
force: {roll: [6, 2]}
steps:
  - move: [p1 attack p2a, p2 pass]
    expect:
      p2a.health[body]: "{left}"
      p2a.off_balance: false
cases:
  - {weapon: 1, legs: 2, die: low, left: 4}
  - {weapon: 2, legs: 2, die: medium, left: 3}
  - {weapon: 3, legs: 2, die: high, left: 2}
  - {weapon: 1, legs: 0, die: low, left: 4}
  - {weapon: 2, legs: 0, die: low, left: 4}
  - {weapon: 3, legs: 0, die: medium, left: 3}
---
playspec: 1
scenario: A miss does nothing, and no block is offered (CF-7, CF-19)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [6, 8]}
steps:
  - move: p1 attack p2a
    expect: {p2a.health: [2, 4, 2], p2a.weapon: 3}
  - refused: p2 block
    allowed: p2 attack p1a
---
playspec: 1
scenario: A called shot between half fighters takes legs for body (CF-16, CF-17)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 0}
    p2a: {head: 5, body: 6, legs: 0}
  Fighter.weapon: {p1a: 3, p2a: 1}
force: {roll: [6, 5]}
steps:
  - move: p1 called_shot p2a body
    expect:
      p2a.health[body]: 2
---
playspec: 1
scenario: A disarm may miss, or improve the weapon (CF-12)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
  Fighter.weapon: {p1a: 2, p2a: 1}
force: {roll: "{rolls}"}
steps:
  - move: p1 disarm p2a
    expect: {p2a.weapon: "{weapon}", p1a.weapon: 2}
cases:
  - {rolls: [7], weapon: 1}
  - {rolls: [1, 6], weapon: 3}
---
playspec: 1
scenario: The first new weapon may be kept (CF-13)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
  Fighter.weapon: {p1a: 2, p2a: 1}
force: {roll: [6]}
steps:
  - move: [p1 change_weapon, p1 pass]
    expect: {p1a.weapon: 3}
    to_move: [p2]
---
playspec: 1
scenario: A fighter with no body dies, and the last player wins (CF-8, CF-14, CF-24)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 1, body: 1, legs: 1}
    p2a: {head: 5, body: 2, legs: 6}
  Fighter.weapon: {p1a: 3, p2a: 1}
force: {roll: [6, 4]}
steps:
  - move: [p1 attack p2a, p2 pass]
    expect: {p2a.health: [5, 0, 6]}
    winners: [p1]
---
playspec: 1
scenario: After 200 turns of a duel the most hit points win, and weapons do not count (CF-25)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: "{legs}"}
  Fighter.weapon: {p1a: 3, p2a: 1}
  turns_taken: 198
steps:
  - force: {roll: [7]}
    move: p1 disarm p2a
    over: false
  - move: p2 first_aid head
    scores: {p1: 9, p2: "{score}"}
    winners: "{winners}"
cases:
  - {legs: 1, score: 8, winners: [p1]}
  - {legs: 2, score: 9, winners: [p1, p2]}
  - {legs: 3, score: 10, winners: [p2]}
---
playspec: 1
scenario: Three who started have 300 turns, even when one is out (CF-25)
players: 3
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard, p3a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
    p3a: {head: 5, body: 6, legs: 6}
  Fighter.weapon: {p1a: 2, p2a: 3, p3a: 1}
  turns_taken: 298
force: {roll: [1, 1]}
steps:
  - move: p1 called_shot p3a head
    over: false
  - move: p2 first_aid head
    winners: [p1, p2]
