# A forced roll is the side of a die, counted from 1 in the order that its faces are listed.
# On the location die, 1 is head, 2 to 4 are body, 5 and 6 are legs, and 7 and 8 miss.
playspec: 1
scenario: Only the defender may block, and the turn order goes on as before (CF-18)
players: 3
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard, p3a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
    p3a: {head: 5, body: 4, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3, p3a: 1}
force: {roll: [1, 1, 2]}
steps:
  - move: p1 attack p3a
  - legal: [p3 block, p3 pass]
    move: p3 block
    to_move: [p2]
  - move: p2 first_aid head
    to_move: [p3]
---
playspec: 1
scenario: A half fighter cannot block with legs, and is off balance for trying (CF-20, CF-22)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 5, body: 4, legs: 0}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [3, 1, 5]}
steps:
  - move: [p1 attack p2a, p2 block]
    expect:
      p2a.health[head]: 3
      p2a.health[body]: 4
      p2a.off_balance: true
---
playspec: 1
scenario: A block {result} (CF-21, CF-30)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 5, body: 2, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 1}
force: {roll: ["{side}", 5, 3]}
steps:
  - move: [p1 attack p2a, p2 block]
    expect:
      p2a.health[body]: "{body}"
      p2a.health[legs]: 3
    over: "{over}"
cases:
  - {result: of 1 damage leaves none, mods: [], side: 1, body: 2, over: false}
  - {result: of 3 damage kills a body of 2, mods: [], side: 6, body: 0, over: true}
  - {result: of 1 damage still leaves 1, mods: [rulebook], side: 1, body: 1, over: false}
---
playspec: 1
scenario: After two blocks, one swing that misses restores the balance (CF-23)
players: 3
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard, p3a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
    p3a: {head: 5, body: 4, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3, p3a: 3}
steps:
  - force: {roll: [1, 1, 2, 1, 1, 2]}
    move: [p1 attack p3a, p3 block, p2 attack p3a, p3 block]
    expect: {damage_die(p3a): low}
  - force: {roll: [1, 7]}
    move: p3 {swing}
    expect: {damage_die(p3a): high}
cases:
  - {swing: attack p1a}
  - {swing: called_shot p1a head}
---
playspec: 1
scenario: Other actions leave a fighter off balance, and a called shot rolls low (CF-22, CF-23)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 5, body: 6, legs: 3}
  Fighter.weapon: {p1a: 3, p2a: 1}
  p1a.off_balance: true
steps:
  - force: {roll: [7, 6]}
    move: [p1 disarm p2a, p2 first_aid legs, p1 change_weapon, p1 pass, p2 first_aid legs]
  - force: {roll: [6, 2]}
    move: p1 called_shot p2a body
    expect:
      p2a.health[body]: 3
---
playspec: 1
scenario: By the rulebook, an attack on the very next turn still rolls low (CF-31)
mods: [rulebook]
start: play
given:
  starter: p1
  Fighter.character: {p1a: monster, p2a: soldier}
  Fighter.health:
    p1a: {head: 5, body: 6, legs: 6}
    p2a: {head: 2, body: 5, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [6, 1, 2, 6, 2]}
steps:
  - move: [p1 attack p2a, p2 block, p2 attack p1a, p1 pass]
    expect:
      p1a.health[body]: 4
