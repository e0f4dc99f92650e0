# A forced roll is the side of a die, counted from 1 in the order that its faces are listed.
# On the location die, 1 is head, 2 to 4 are body, 5 and 6 are legs, and 7 and 8 miss.
playspec: 1
scenario: Six players may have four fighters each (CF-26)
players: 6
mods: [brawl]
parameters: {team_size: 4}
start: play
steps:
  - expect: {team(p1): [p1a, p1b, p1c, p1d], team(p6): [p6a, p6b, p6c, p6d], count(living): 24}
---
playspec: 1
scenario: A player is out when the whole team is dead (CF-24, CF-26)
mods: [brawl]
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p1b: wizard, p2a: soldier, p2b: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p1b: {head: 2, body: 4, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
    p2b: {head: 1, body: 2, legs: 3}
  Fighter.weapon: {p1a: 2, p1b: 3, p2a: 3, p2b: 1}
force: {roll: [1, 1, 1, 1]}
steps:
  - move: [p1 fighter p1a, p1 called_shot p2a head, p2 fighter p2b, p2 first_aid head]
  - move: p1 fighter p1a
  - refused: p1 attack p2a
    move: p1 called_shot p2b head
    winners: [p1]
---
playspec: 1
scenario: A fighter may be rolled again before the next is chosen (CF-27)
mods: [brawl]
steps:
  - move: p1 character knight
  - legal: [p1 reroll, p1 pass]
    move: [p1 reroll, p1 character wizard]
  - legal: [p1 reroll, p1 pass]
---
playspec: 1
scenario: Equal teams are parted by their summed weapons, and then by seat (CF-27)
mods: [brawl]
start: who_starts
given:
  Fighter.health:
    p1a: {head: 2, body: 3, legs: 3}
    p1b: {head: 2, body: 3, legs: 3}
    p2a: {head: 2, body: 3, legs: 3}
    p2b: {head: "{head}", body: 3, legs: 3}
  Fighter.weapon: {p1a: 1, p1b: 3, p2a: 2, p2b: "{weapon}"}
steps:
  - to_move: "{starter}"
cases:
  - {head: 3, weapon: 1, starter: p2}
  - {head: 2, weapon: 2, starter: p1}
---
playspec: 1
scenario: Any fighter may act, turn after turn, but never against a team-mate (CF-28, CF-29)
mods: [brawl]
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p1b: wizard, p2a: soldier, p2b: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p1b: {head: 2, body: 4, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
    p2b: {head: 1, body: 2, legs: 3}
  Fighter.weapon: {p1a: 2, p1b: 3, p2a: 3, p2b: 1}
force: {roll: [1]}
steps:
  - move: p1 fighter p1b
  - allowed: [p1 attack p2a, p1 attack p2b]
    refused: [p1 attack p1a, p1 disarm p1a]
    move: p1 first_aid body
    expect:
      p1a.health[body]: 3
      p1b.health[body]: 5
  - move: [p2 fighter p2a, p2 first_aid head, p1 fighter p1b, p1 change_weapon, p1 pass]
    expect: {p1a.weapon: 2, p1b.weapon: 1}
---
playspec: 1
scenario: The blocker alone is off balance, and a team-mate then acts (CF-29, CF-30, CF-31)
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p1b: wizard, p2a: soldier, p2b: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p1b: {head: 2, body: 4, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
    p2b: {head: 1, body: 4, legs: 3}
  Fighter.weapon: {p1a: 2, p1b: 3, p2a: 3, p2b: 1}
force: {roll: [6, 1, 2, 1, 7]}
steps:
  - move: [p1 fighter p1a, p1 attack p2b, p2 block]
    expect:
      p2a.health[body]: 5
      p2b.health[body]: "{body}"
      p2a.off_balance: false
      p2b.off_balance: true
  - move: [p2 fighter p2a, p2 attack p1a]
    expect: {p2b.off_balance: "{stays}"}
cases:
  - {mods: [brawl], body: 2, stays: true}
  - {mods: [brawl, rulebook], body: 3, stays: false}
---
playspec: 1
scenario: Four fighters have 400 turns, and only the living count at the end (CF-25)
mods: [brawl]
start: play
given:
  starter: p1
  Fighter.character: {p1a: knight, p1b: wizard, p2a: soldier, p2b: monster}
  Fighter.health:
    p1a: {head: 4, body: 3, legs: 2}
    p1b: {head: 2, body: 4, legs: 2}
    p2a: {head: 2, body: 5, legs: 3}
    p2b: {head: 0, body: 6, legs: 6}
  Fighter.weapon: {p1a: 2, p1b: 3, p2a: 3, p2b: 1}
  turns_taken: 398
steps:
  - move: [p1 fighter p1a, p1 first_aid body, p2 fighter p2a, p2 first_aid head]
    scores: {p1: 18, p2: 11}
    winners: [p1]
