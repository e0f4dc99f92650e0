playspec: 1
scenario: FS-1, FS-2. You start with 25 coins, and Yazid with only his camels
steps:
  - expect:
      "[p1.coins, p1.camels, yazid.coins, yazid.camels]": [25, 11, 0, 11]
      count(yazid.meeples) + count(yazid.cards) + count(yazid.djinns): 0
      count(Marker): 0
      count(Djinn): 22
      count(Tile where count(it.meeples) == 3): 30
---
playspec: 1
scenario: FS-4, FS-5, FS-17, FS-21, FS-23. He strikes first, with the roll you saw (example 1)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {c3: [builder, builder, vizier], e5: [vizier], f5: [vizier]}
force: {roll: [3, 3]}
steps:
  - sees: {p1: {white_die: 3, black_die: 3}}
    legal: [p1 wait, p1 outbid]
  - move: p1 wait
    expect:
      yazid.meeples: [vizier]
      p1.coins: 15
      bag: [builder, builder]
      c3.camel: yazid
      yazid.camels: 10
      yazid.djinns: []
  - legal: [p1 lift e5, p1 lift f5]
---
playspec: 1
scenario: FS-6. Outbid to play first, and then a new roll stands (example 2)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {c3: [builder, builder, vizier], b1: [elder], c1: [elder],
                 e5: [vizier], f5: [vizier]}
force: {roll: [3, 3, 3, 3]}
steps:
  - move: p1 outbid
    expect: {p1.coins: 19, count(c3.meeples): 3}
  - move: [p1 lift b1, p1 drop elder c1]
    expect: {p1.coins: 9, c3.camel: yazid}
---
playspec: 1
scenario: FS-6. After an outbid Yazid uses the second roll
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {c3: [vizier], a5: [vizier], b1: [elder], c1: [elder], e5: [vizier], f5: [vizier]}
force: {roll: [3, 3, 1, 5]}
steps:
  - move: [p1 outbid, p1 lift b1, p1 drop elder c1]
    expect: {a5.camel: yazid, c3.meeples: [vizier]}
---
playspec: 1
scenario: FS-7. An outbid may take your last coin, a black 6 costs 6, and no target is chosen first
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {Tile.meeples: {e5: [vizier], f5: [vizier]}, p1.coins: 8}
force: {roll: [2, 6]}
steps:
  - legal: [p1 wait, p1 outbid]
  - move: p1 outbid
    expect: {p1.coins: 0}
---
playspec: 1
scenario: FS-7, FS-8, FS-31. Neither goods nor Kumarbi help to pay for an outbid
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {p1.coins: 7, p1.cards: [fish, silk, fakir], p1.djinns: [kumarbi]}
force: {roll: [2, 6]}
steps:
  - legal: [p1 wait]
---
playspec: 1
scenario: FS-8. Your turn is the base game's, and ends with a sale
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {a1: [vizier], b1: [elder], c1: [elder], e5: [vizier], f5: [vizier]}
  p1.cards: [fish, silk]
force: {roll: [1, 1]}
steps:
  - move: [p1 wait, p1 lift b1, p1 drop elder c1, p1 sell fish silk]
    expect: {p1.coins: 28, c1.camel: p1, c1.palaces: 1, p1.meeples: [elder, elder]}
---
playspec: 1
scenario: FS-3, FS-9, FS-20, FS-24. He buys the leftmost djinn; rows refill later (example 3)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {b5: [merchant, merchant, elder], b1: [vizier], c1: [vizier],
                 e5: [vizier], f5: [vizier]}
  card_row: [silk, fakir, fish, fish, fish, wheat, wheat, wheat, gold]
  djinn_row: [boaz, jafaar, shamhat]
  djinn_deck: [marid]
force: {roll: [2, 5]}
steps:
  - move: p1 wait
    expect:
      discards: [silk, fakir]
      bag: [merchant, merchant, elder]
      b5.camel: yazid
      yazid.djinns: [boaz]
      count(card_row): 7
      djinn_row: [jafaar, shamhat]
  - move: [p1 lift b1, p1 drop vizier c1]
    expect: {count(card_row): 9, djinn_row: [jafaar, shamhat, marid]}
