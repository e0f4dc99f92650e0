# A forced roll is the side of a die, counted from 1 in the order that its faces are listed.
# On the location die, 1 is head, 2 to 4 are body, 5 and 6 are legs, and 7 and 8 miss.
# A fighter's health is listed as head, body, legs.
playspec: 1
scenario: Equal totals go to the lower weapon (example 1; CF-1, CF-2, CF-4)
players: 3
force: {roll: [4, 3, 2, 3, 2, 4, 2, 4, 5, 4, 3, 1]}
steps:
  - move: [p1 character knight, p2 character wizard, p3 character monster]
  - move: [p1 pass, p2 pass, p3 pass]
    expect: {p1a.health: [4, 3, 2], p1a.weapon: 2}
  - expect: {p2a.health: [2, 4, 2], p2a.weapon: 3}
  - expect: {p3a.health: [5, 4, 3], p3a.weapon: 1}
    to_move: [p1]
---
playspec: 1
scenario: A wizard loses its legs (example 2; CF-7, CF-8, CF-15, CF-16, CF-17)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
  Fighter.weapon: {p1a: 2, p2a: 3}
steps:
  - force: {roll: [6, 5]}
    move: [p1 attack p2a, p2 pass]
    expect: {p2a.health: [2, 4, 0], p2a.weapon: 3}
  - text: The sixth side is a 3 on the medium die alone.
    force: {roll: [6, 1]}
    move: [p2 attack p1a, p1 pass]
    expect:
      p1a.health[head]: 1
  - force: {roll: [3, 6]}
    move: [p1 attack p2a, p2 pass]
    expect: {p2a.health: [2, 2, 0]}
---
playspec: 1
scenario: A called shot that {result} (example 3; CF-9, CF-10, CF-18)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 5, body: 4, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 1}
force: {roll: "{rolls}"}
steps:
  - move: p1 called_shot p2a {part}
    refused: p1 called_shot p2a none
    expect: {p2a.health: ["{left[0]}", "{left[1]}", 3]}
    to_move: "{next}"
  - refused: p2 block
cases:
  - {result: hits does 1 more, part: body, rolls: [3, 2], left: [5, 1], next: [p2]}
  - {result: strays does nothing, part: body, rolls: [6, 1], left: [5, 4], next: [p2]}
  - {result: hits the head kills, part: head, rolls: [1, 1], left: [0, 4], next: []}
---
playspec: 1
scenario: A block moves the blow to the body (example 4; CF-18, CF-19, CF-21, CF-22, CF-30)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: soldier}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [6, 1, 2]}
steps:
  - move: p1 attack p2a
    sees:
      p2: {damage: 3, location: head, p2a.health: {head: 2, body: 5, legs: 3}}
  - legal: [p2 block, p2 pass]
    move: p2 block
    expect:
      p2a.health[head]: 2
      p2a.health[body]: "{body}"
      p2a.off_balance: true
  - allowed: p2 attack p1a
cases:
  - {mods: [], body: 3}
  - {mods: [rulebook], body: 4}
---
playspec: 1
scenario: A block that rolls {face} fails (example 4; CF-14, CF-20, CF-24)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: soldier}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [6, 1, "{side}"]}
steps:
  - move: [p1 attack p2a, p2 block]
    expect:
      p2a.health[head]: 0
      p2a.health[body]: 5
    winners: [p1]
cases:
  - {face: head, side: 1}
  - {face: legs, side: 5}
  - {face: a miss, side: 7}
---
playspec: 1
scenario: First aid after a block, and then two attacks (example 5; CF-11, CF-22, CF-23, CF-31)
start: play
given:
  starter: p1
  Fighter.character: {p1a: monster, p2a: soldier}
  Fighter.health:
    p1a: {head: 5, body: 6, legs: 6}
    p2a: {head: 2, body: 5, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3}
steps:
  - force: {roll: [6, 1, 2]}
    move: [p1 attack p2a, p2 block, p2 first_aid head]
    expect:
      p2a.health[head]: 3
  - text: The sixth side is a 2 on the low die, and a 4 on the high die.
    force: {roll: [7, 6, 2]}
    move: [p1 disarm p2a, p2 attack p1a, p1 pass]
    expect:
      p1a.health[body]: "{body}"
  - force: {roll: [7, 6, 5]}
    move: [p1 disarm p2a, p2 attack p1a, p1 pass]
    expect:
      p1a.health[legs]: 2
cases:
  - {mods: [], body: 4}
  - {mods: [rulebook], body: 2}
---
playspec: 1
scenario: A disarmed wizard changes weapon twice (example 6; CF-12, CF-13, CF-18)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
  Fighter.weapon: {p1a: 2, p2a: 3}
force: {roll: [5, 1, 2, 1]}
steps:
  - move: p1 disarm p2a
    expect:
      p2a.weapon: 1
      p2a.health[legs]: 2
  - refused: p2 block
    move: p2 change_weapon
    expect: {p2a.weapon: 2}
  - legal: [p2 change_again, p2 pass]
    move: p2 change_again
    expect: {p2a.weapon: 1}
    to_move: [p1]
---
playspec: 1
scenario: Neighbours close up over a fallen player (example 7; CF-5, CF-6, CF-24)
players: 4
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p2a: wizard, p3a: monster, p4a: soldier}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p2a: {head: 2, body: 4, legs: 2}
    p3a: {head: 5, body: 4, legs: 3}
    p4a: {head: 2, body: 5, legs: 3}
  Fighter.weapon: {p1a: 2, p2a: 3, p3a: 1, p4a: 3}
force: {roll: [1, 1]}
steps:
  - allowed: [p1 attack p2a, p1 attack p4a]
    refused: [p1 attack p3a, p1 called_shot p3a head, p1 disarm p3a, p1 attack p1a]
  - move: p1 called_shot p2a head
    to_move: [p3]
  - move: [p3 first_aid legs, p4 first_aid head]
  - allowed: [p1 attack p3a, p1 attack p4a]
    refused: p1 attack p2a
---
playspec: 1
scenario: A team fights on without its wizard (example 8; CF-26, CF-27, CF-28)
mods: [brawl]
steps:
  - force: {roll: [4, 3, 2, 3, 2, 4, 2, 4]}
    move: [p1 character knight, p1 pass, p1 character wizard, p1 pass]
    expect: {hit_points(p1) + weapons(p1): 22}
  - force: {roll: [2, 5, 3, 5, 1, 2, 3, 1]}
    move: [p2 character soldier, p2 pass, p2 character monster, p2 pass]
    expect: {hit_points(p2) + weapons(p2): 20}
  - legal: [p2 fighter p2a, p2 fighter p2b]
    force: {roll: [2, 1]}
    move: [p2 fighter p2a, p2 attack p1b, p1 pass]
    expect:
      p1b.health[head]: 0
  - legal: [p1 fighter p1a]
