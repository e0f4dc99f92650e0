playspec: 1
scenario: FT-28, FT-29. An Oasis gains a palm, whoever owns it, until all 12 are out
mods: mods/reference.yaml
start: playing
cases:
  - {elsewhere: 10, palms: 2}
  - {elsewhere: 11, palms: 1}
given:
  Tile.meeples: {b1: [vizier], b2: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {b2: p2}
  Tile.palms: {b2: 1, e2: "{elsewhere}"}
steps:
  - move: [p1 lift b1, p1 drop vizier b2]
    expect: {b2.palms: "{palms}", b2.palaces: 0}
---
playspec: 1
scenario: FT-28, FT-29. A Village gains a palace, whoever owns it, until all 10 are out
mods: mods/reference.yaml
start: playing
cases:
  - {elsewhere: 8, palaces: 2}
  - {elsewhere: 9, palaces: 1}
given:
  Tile.meeples: {b1: [vizier], c1: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {c1: p2}
  Tile.palaces: {c1: 1, b3: "{elsewhere}"}
steps:
  - move: [p1 lift b1, p1 drop vizier c1]
    expect: {c1.palaces: "{palaces}", c1.palms: 0}
---
playspec: 1
scenario: FT-11, FT-22, FT-30, FT-33. Merchants, then the Large Market, then a sale (example 4)
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {c3: [merchant], d3: [merchant], e5: [vizier], f5: [vizier]}
  card_row: [fish, fakir, silk, gold, fish, wheat, ivory, fakir, spice]
steps:
  - move: [p1 lift c3, p1 drop merchant d3]
    expect: {p1.cards: [fish, fakir], d3.camel: p1}
  - refused: [p1 buy_two gold spice, p1 buy_two gold, p1 buy_one gold, p1 sell fish]
    allowed: [p1 buy_two gold fakir, p1 pass]
    move: p1 buy_two gold ivory
  - move: p1 sell fish gold ivory
    expect: {p1.coins: 51, card_row: [silk, fish, wheat, fakir, spice], p1.cards: [fakir]}
---
playspec: 1
scenario: FT-30. A Small Market sells one of the first three cards for 3, once
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier], b1: [vizier], e5: [vizier], f5: [vizier]}
  card_row: [fish, fakir, silk, gold]
  p1.coins: 6
steps:
  - move: [p1 lift a1, p1 drop vizier b1]
  - legal: [p1 buy_one fish, p1 buy_one fakir, p1 buy_one silk, p1 pass]
  - move: p1 buy_one silk
    expect: {p1.coins: 3, card_row: [fish, fakir, gold]}
  - legal: [p1 sell silk, p1 pass]
---
playspec: 1
scenario: FT-30. A Large Market charges the full 6 for a last card
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a1: [vizier], a2: [vizier], e5: [vizier], f5: [vizier]}
  card_row: [fish]
  p1.coins: 6
steps:
  - move: [p1 lift a1, p1 drop vizier a2, p1 buy_two fish]
    expect: {p1.coins: 0, p1.cards: [fish]}
---
playspec: 1
scenario: FT-30. A market sells nothing from an empty row, or on credit
mods: mods/reference.yaml
start: playing
cases:
  - {market: b1, coins: 50, row: []}
  - {market: a2, coins: 50, row: []}
  - {market: b1, coins: 2, row: [fish, silk]}
  - {market: a2, coins: 5, row: [fish, silk]}
given:
  Tile.meeples: {a1: [vizier], "{market}": [vizier], e5: [vizier], f5: [vizier]}
  card_row: "{row}"
  p1.coins: "{coins}"
steps:
  - move: [p1 lift a1, "p1 drop vizier {market}"]
    to_move: [p2]
---
playspec: 1
scenario: FT-31, FT-32. A Sacred Place sells one djinn, and Elders just taken may pay
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [elder], a1: [elder, elder, elder], e5: [vizier], f5: [vizier]}
  djinn_row: [boaz, jafaar]
  p1.cards: [fakir]
steps:
  - move: [p1 lift b1, p1 drop elder a1]
  - legal:
      - p1 summon boaz two_elders
      - p1 summon boaz elder_and_fakir
      - p1 summon jafaar two_elders
      - p1 summon jafaar elder_and_fakir
      - p1 pass
  - move: p1 summon jafaar elder_and_fakir
    expect: {p1.djinns: [jafaar], bag: [elder], discards: [fakir], count(p1.meeples): 3}
    to_move: [p2]
---
playspec: 1
scenario: FT-31. Two Fakirs do not buy a djinn
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {b1: [vizier], a1: [vizier], e5: [vizier], f5: [vizier]}
  p1.cards: [fakir, fakir]
steps:
  - move: [p1 lift b1, p1 drop vizier a1]
  - legal: [p1 pass]
---
playspec: 1
scenario: FT-32, FT-33. Sell any number of sets of different goods, last of all, and never a Fakir
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {a3: [vizier], b3: [vizier], e5: [vizier], f5: [vizier]}
  p1.cards: [fish, fish, silk, fakir]
steps:
  - refused: p1 sell fish
    move: [p1 lift a3, p1 drop vizier b3]
  - legal: [p1 sell fish, p1 sell silk, p1 sell silk fish, p1 pass]
  - move: [p1 sell silk fish, p1 sell fish]
    expect: {p1.coins: 54, discards: [fish, fish, silk], p1.cards: [fakir]}
---
playspec: 1
scenario: FT-33. A larger set sells for more
mods: mods/reference.yaml
start: playing
cases:
  - {goods: ivory jewels gold papyrus, coins: 13}
  - {goods: ivory jewels gold papyrus silk, coins: 21}
  - {goods: ivory jewels gold papyrus silk spice, coins: 30}
  - {goods: ivory jewels gold papyrus silk spice fish, coins: 40}
  - {goods: ivory jewels gold papyrus silk spice fish wheat, coins: 50}
  - {goods: ivory jewels gold papyrus silk spice fish wheat pottery, coins: 60}
given:
  Tile.meeples: {}
  p1.cards: [ivory, jewels, gold, papyrus, silk, spice, fish, wheat, pottery]
  p1.coins: 0
steps:
  - move: p1 sell {goods}
    expect: {p1.coins: "{coins}"}
