playspec: 1
scenario: FT-45. After a last camel the round is played out
mods: mods/reference.yaml
start: playing
given:
  track: [p1, p2]
  Tile.meeples: {a3: [vizier], b3: [vizier], b1: [vizier], c1: [vizier],
                 e5: [vizier], f5: [vizier]}
  p1.camels: 1
steps:
  - move: [p1 lift a3, p1 drop vizier b3]
    to_move: [p2]
  - move: [p2 lift b1, p2 drop vizier c1]
    over: true
---
playspec: 1
scenario: FT-45, FT-46. With no move you may still sell, and a later move does not cancel the end
mods: mods/reference.yaml
start: playing
given:
  track: [p1, p2]
  Tile.meeples: {b1: [vizier], f5: [elder]}
  bag: [vizier, vizier, elder]
  p1.cards: [fish]
  p2.djinns: [anun_nak]
  p2.meeples: [elder]
force: {draw: [vizier, vizier, elder]}
steps:
  - legal: [p1 sell fish, p1 pass]
  - move: [p1 sell fish, p2 invoke anun_nak elder e1]
  - move: [p2 lift e1, p2 drop elder d1, p2 drop vizier c1]
  - given: {f4.meeples: [elder]}
    move: [p2 drop vizier b1, p2 pass]
    expect: {can_lift(f4): true}
    over: true
---
playspec: 1
scenario: FT-46. A power that makes a move possible puts off the end
mods: mods/reference.yaml
start: playing
given:
  track: [p1]
  Tile.meeples: {b1: [vizier]}
  bag: [vizier, vizier]
  p1.djinns: [anun_nak]
  p1.meeples: [elder]
steps:
  - move: p1 invoke anun_nak elder e1
  - legal: [p1 lift e1]
    expect: {last_round: false}
---
playspec: 1
scenario: FT-46. The game ends when a round's last turn leaves no move
mods: mods/reference.yaml
start: playing
given:
  track: [p1]
  Tile.meeples: {a3: [vizier], b3: [vizier], f5: [elder]}
steps:
  - move: [p1 lift a3, p1 drop vizier b3]
    over: true
---
playspec: 1
scenario: FT-47, FT-48, FT-49. Everything is scored (example 7)
mods: mods/reference.yaml
start: playing
players: 3
given:
  track: []
  last_round: true
  p1.coins: 31
  p1.meeples: [vizier, vizier, vizier, vizier, vizier, elder, elder, elder]
  p2.meeples: [vizier, vizier, vizier, vizier, vizier]
  p3.meeples: [vizier, vizier]
  p1.djinns: [al_amin, haurvatat]
  p1.cards: [fish, fish, wheat, wheat, silk, gold, fakir, fakir, fakir]
  Tile.camel: {a1: p1, b2: p1, b3: p1}
  Tile.palms: {b2: 2}
  Tile.palaces: {b3: 1}
steps:
  - scores:
      p1: {coins: 31, viziers: 5, vizier_lead: 10, elders: 6, djinns: 13, tiles: 28, palms: 10,
           palaces: 5, goods: 24, total: 132}
    winners: [p1]
---
playspec: 1
scenario: FT-47, FT-48, FT-49. Only your own tiles count, and goods form the largest sets
mods: mods/reference.yaml
start: playing
players: 4
given:
  track: []
  last_round: true
  p1.meeples: [vizier, vizier]
  p2.meeples: [vizier]
  p1.cards: [fish, fish, fish, wheat, wheat, silk, fakir, fakir]
  Tile.camel: {b2: p1, b3: p2}
  Tile.palms: {b2: 2, e2: 1}
  Tile.palaces: {b3: 2, c1: 1}
steps:
  - scores:
      p1: {vizier_lead: 30, palms: 6, palaces: 0, tiles: 8, goods: 11}
      p2: {vizier_lead: 20, palms: 0, palaces: 10, tiles: 5}
      p3: {vizier_lead: 0}
---
playspec: 1
scenario: FT-50. The highest total wins, and a tie is shared
mods: mods/reference.yaml
start: playing
cases:
  - {coins: 50, winners: [p1, p2]}
  - {coins: 51, winners: [p2]}
given:
  track: []
  last_round: true
  p2.coins: "{coins}"
steps:
  - winners: "{winners}"
