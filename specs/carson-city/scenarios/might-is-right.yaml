playspec: 1
scenario: CC-47. Two players each have the tiles 0 to 5, and $15
players: 2
mods: [might-is-right]
steps:
  - expect:
      p1.duel_tiles: [might0, might1, might2, might3, might4, might5]
      p2.duel_tiles: [might0, might1, might2, might3, might4, might5]
      player.money for player in players: [15, 15]
---
playspec: 1
scenario: CC-47. Three players are dealt six hidden tiles each, and have $30 less their total
players: 3
mods: [might-is-right]
start: landscape
given: {order: [p1, p2, p3]}
force:
  draw: [might5, might5, might5, might4, might4, might4,
         might0, might0, might0, might1, might1, might2]
steps:
  - expect:
      p3.duel_tiles: [might1, might2, might2, might3, might3, might3]
      player.money for player in players: [3, 26, 16]
    sees:
      p1:
        p1.duel_tiles: [might4, might4, might4, might5, might5, might5]
        p2.duel_tiles: ["?", "?", "?", "?", "?", "?"]
---
playspec: 1
scenario: CC-48. Duellists choose tiles at once and in secret. Gambling still takes dice
players: 3
mods: [might-is-right]
start: resolution
given:
  order: [p1, p2, p3]
  Player.money: {}
  Player.duel_tiles: {p1: [might0, might4], p2: [might1, might2], p3: [might5]}
  gambling.cowboys: {p1: 1, p2: 2}
force: {roll: [6, 5]}
steps:
  - legal: [p1 play might0, p1 play might4, p2 play might1, p2 play might2]
    move: p1 play might4
    to_move: [p2]
    sees: {p2: {p1.duel_tiles: ["?", "?"], p1.played: none, p1.die: 0}}
  - move: p2 play might2
    expect: {p1.duel_tiles: [might0], p2.duel_tiles: [might1], discards: [might2, might4]}
    sees: {p3: {p1.die: 4, p2.die: 2}}
  - move: p1 collect
    expect: {p1.money: 26}
---
playspec: 1
scenario: CC-48. Players with no tile left draw three, in order, once the duel's are discarded
players: 3
mods: [might-is-right]
start: resolution
given:
  order: [p2, p1, p3]
  Player.duel_tiles: {p1: [might5], p2: [might4], p3: [might3]}
  discards: [might0, might0, might1, might1]
  gambling.cowboys: {p1: 1, p2: 1}
force: {draw: [might5, might4, might1]}
steps:
  - move: [p1 play might5, p2 play might4]
    expect:
      p2.duel_tiles: [might1, might4, might5]
      p1.duel_tiles: [might0, might0, might1]
      p3.duel_tiles: [might3]
    sees: {p3: {p2.duel_tiles: ["?", "?", "?"]}}
