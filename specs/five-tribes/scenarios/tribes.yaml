playspec: 1
scenario: FT-22. Merchants take the front cards, or as many as there are
mods: mods/reference.yaml
start: playing
cases:
  - {row: [fish, fakir, silk, gold], taken: [fish, fakir, silk], left: [gold]}
  - {row: [fish], taken: [fish], left: []}
given:
  Tile.meeples: {a3: [merchant], b3: [merchant, merchant]}
  card_row: "{row}"
steps:
  - move: [p1 lift a3, p1 drop merchant b3]
    expect: {p1.cards: "{taken}", card_row: "{left}", bag: [merchant, merchant, merchant]}
---
playspec: 1
scenario: FT-23, FT-32. Builders and Fakirs earn for each blue tile in the block (example 3)
mods: mods/reference.yaml
start: playing
cases:
  - {fakirs: 0, coins: 65}
  - {fakirs: 2, coins: 75}
given:
  Tile.meeples: {b3: [builder], c3: [builder, builder], e5: [vizier], f5: [vizier]}
  p1.cards: [fakir, fakir]
steps:
  - move: [p1 lift b3, p1 drop builder c3]
  - legal: [p1 build 0, p1 build 1, p1 build 2]
  - move: p1 build {fakirs}
    expect: {p1.coins: "{coins}", count(discards): "{fakirs}", count(bag): 3}
---
playspec: 1
scenario: FT-24, FT-25, FT-26. You must kill, in range or from an opponent, and Fakirs add range
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin, builder], b2: [elder, merchant], c2: [vizier],
                 c3: [vizier]}
  p1.cards: [fakir]
  p1.meeples: [vizier]
  p2.meeples: [vizier, elder]
steps:
  - move: [p1 lift b1, p1 drop assassin a1]
  - legal:
      - p1 kill_on_tile 0 a1 builder
      - p1 kill_on_tile 0 b2 elder
      - p1 kill_on_tile 0 b2 merchant
      - p1 kill_on_tile 1 a1 builder
      - p1 kill_on_tile 1 b2 elder
      - p1 kill_on_tile 1 b2 merchant
      - p1 kill_on_tile 1 c2 vizier
      - p1 kill_held p2 vizier
      - p1 kill_held p2 elder
  - move: p1 kill_on_tile 1 b2 elder
    expect:
      bag: [assassin, assassin, elder]
      discards: [fakir]
      b2.meeples: [merchant]
      b2.camel: none
---
playspec: 1
scenario: FT-24, FT-26. A meeple that an opponent holds is a target at any distance
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], e5: [vizier], f5: [vizier]}
  p2.meeples: [elder]
steps:
  - move: [p1 lift b1, p1 drop assassin a1]
  - legal: [p1 kill_held p2 elder]
  - move: p1 kill_held p2 elder
    expect: {p2.meeples: [], bag: [assassin, assassin, elder]}
---
playspec: 1
scenario: FT-26. You may spare a target that only a Fakir would reach
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], d1: [elder]}
  p1.cards: [fakir]
steps:
  - move: [p1 lift b1, p1 drop assassin a1]
  - legal: [p1 spare, p1 kill_on_tile 1 d1 elder]
---
playspec: 1
scenario: FT-27. A kill that empties an opponent's tile does not take it
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], c1: [elder], e5: [vizier], f5: [vizier]}
  Tile.camel: {c1: p2}
steps:
  - move: [p1 lift b1, p1 drop assassin a1, p1 kill_on_tile 0 c1 elder]
    expect: {c1.camel: p2, c1.palaces: 0, p1.camels: 10}
