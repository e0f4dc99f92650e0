playspec: 1
scenario: FT-15, FT-16, FT-27. A loop ends on its own first drop, and a kill wins a tile (example 2)
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [assassin, assassin, merchant, elder, vizier]}
steps:
  - legal: [p1 lift a1]
  - move: [p1 lift a1, p1 drop assassin b1, p1 drop merchant b2, p1 drop elder a2]
  - move: [p1 drop vizier a1, p1 drop assassin b1]
    expect: {gathered: 2, b1.camel: p1, a1.meeples: [vizier]}
  - move: p1 kill_on_tile 0 b2 merchant
    expect: {b2.camel: p1, b2.palms: 0, p1.camels: 9}
---
playspec: 1
scenario: FT-17, FT-46. Four meeples cannot loop, so there is no move and the game ends (example 2)
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [assassin, assassin, merchant, elder]}
steps:
  - over: true
    expect: {count(a1.meeples): 4}
---
playspec: 1
scenario: FT-12, FT-20. You must lift a whole tile, whoever owns it, and lifting claims nothing
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier, elder], c1: [vizier, merchant], f5: [builder]}
  Tile.camel: {c1: p2}
steps:
  - legal: [p1 lift a1, p1 lift c1]
  - move: p1 lift a1
    expect: {hand: [vizier, elder], a1.meeples: []}
  - move: [p1 drop elder b1, p1 drop vizier c1]
    expect: {a1.camel: none, p1.camels: 11}
---
playspec: 1
scenario: FT-13, FT-14. Drop any colour on an adjacent tile, but never straight back
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier, vizier, vizier, vizier, elder, elder, elder]}
steps:
  - move: p1 lift a1
  - legal: [p1 drop vizier a2, p1 drop vizier b1, p1 drop elder a2, p1 drop elder b1]
  - move: p1 drop elder b1
    expect: {b1.meeples: [elder], count(hand): 6}
  - legal: [p1 drop vizier b2, p1 drop vizier c1, p1 drop elder b2, p1 drop elder c1]
  - move: p1 drop vizier c1
  - legal: [p1 drop vizier c2, p1 drop vizier d1, p1 drop elder c2, p1 drop elder d1]
---
playspec: 1
scenario: FT-15. Camels, palms and palaces do not block a step
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier, elder], c1: [vizier]}
  Tile.camel: {b1: p2}
  Tile.palms: {b1: 1}
  Tile.palaces: {b1: 1}
steps:
  - move: [p1 lift a1, p1 drop elder b1]
    expect: {b1.meeples: [elder]}
---
playspec: 1
scenario: FT-16, FT-17. Only drops that still lead to a meeple of the last colour are legal
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier, elder, builder], d1: [elder]}
steps:
  - move: p1 lift a1
  - legal: [p1 drop vizier b1, p1 drop builder b1]
  - move: p1 drop builder b1
  - legal: [p1 drop vizier c1]
  - move: p1 drop vizier c1
  - legal: [p1 drop elder d1]
---
playspec: 1
scenario: FT-18, FT-21. Take all of the last colour, and keep them; other colours deny you the tile
mods: mods/reference.yaml
start: playing
cases: [{colour: vizier}, {colour: elder}]
given:
  Tile.meeples: {a3: ["{colour}"], b3: ["{colour}", "{colour}", builder],
                 e5: [vizier], f5: [vizier]}
steps:
  - move: [p1 lift a3, "p1 drop {colour} b3"]
    expect:
      p1.meeples: ["{colour}", "{colour}", "{colour}"]
      b3.meeples: [builder]
      b3.camel: none
---
playspec: 1
scenario: FT-19. An emptied tile is claimed, unless it has a camel or you have none
mods: mods/reference.yaml
start: playing
cases:
  - {before: none, camels: 11, after: p1, left: 10}
  - {before: p2, camels: 11, after: p2, left: 11}
  - {before: none, camels: 0, after: none, left: 0}
given:
  Tile.meeples: {a3: [vizier], b3: [vizier], e5: [vizier], f5: [vizier]}
  b3.camel: "{before}"
  b3.palms: 1
  b3.palaces: 1
  p1.camels: "{camels}"
steps:
  - move: [p1 lift a3, p1 drop vizier b3]
    expect: {b3.camel: "{after}", p1.camels: "{left}"}
