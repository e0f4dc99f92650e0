playspec: 1
scenario: FS-10, FS-15, FS-23. He strikes the rolled tile even under your camel, which stays
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {b4: [vizier], b2: [vizier], d2: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {b4: p1}
force: {roll: [2, 4]}
steps:
  - move: p1 wait
    expect: {occupied: [b2, d2, e5, f5], b4.camel: p1, yazid.camels: 11}
---
playspec: 1
scenario: FS-11. For an empty tile you choose a substitute, in its column if you can (example 5)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {roll: [1, 2], choices: [p1 target a1, p1 target a4]}
  - {roll: [2, 2], choices: [p1 target a1, p1 target a4, p1 target e2, p1 target f5]}
given:
  Tile.meeples: {a1: [vizier], a4: [vizier], e2: [vizier], f5: [vizier]}
force: {roll: "{roll}"}
steps:
  - move: p1 wait
  - legal: "{choices}"
  - move: p1 target a4
    expect: {occupied: [a1, e2, f5], a4.camel: yazid}
---
playspec: 1
scenario: FS-12, FS-27, FS-28. A black 6 strikes both ends, and Nekir pays for each (example 4)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {d2: [assassin], d3: [vizier], d4: [assassin, assassin],
                 e5: [vizier], f5: [vizier]}
  p1.djinns: [nekir]
force: {roll: [4, 6]}
steps:
  - move: p1 wait
    expect:
      count(yazids_assassins): 3
      Tile where it.camel == yazid: [d2, d4]
      d3.meeples: [vizier]
      p1.coins: 29
---
playspec: 1
scenario: FS-13, FS-16. With one tile in the column you choose the second in advance (example 5)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {a1: [vizier], a4: [vizier], e2: [vizier], f5: [vizier]}
  yazid.camels: 1
force: {roll: [5, 6]}
steps:
  - move: p1 wait
    expect: {e2.meeples: [vizier]}
  - legal: [p1 target a1, p1 target a4, p1 target f5]
  - move: p1 target a1
    expect: {occupied: [a4, f5], e2.camel: yazid, a1.camel: none}
---
playspec: 1
scenario: FS-14, FS-16. With none in the column you choose two in another, in your order (example 5)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {first: a1, second: a4}
  - {first: a4, second: a1}
given:
  Tile.meeples: {a1: [vizier], a4: [vizier], e2: [vizier], f5: [vizier]}
  yazid.camels: 1
force: {roll: [2, 6]}
steps:
  - move: p1 wait
  - legal: [p1 target a1, p1 target a4]
    move: p1 target {first}
  - legal: ["p1 target {second}"]
    move: p1 target {second}
    expect: {occupied: [e2, f5], Tile where it.camel: ["{first}"]}
---
playspec: 1
scenario: FS-14. Only when no column has two may the targets lie apart
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {a1: [vizier], e2: [vizier], f5: [vizier]}
force: {roll: [2, 6]}
steps:
  - move: p1 wait
  - legal: [p1 target a1, p1 target e2, p1 target f5]
    move: p1 target e2
  - legal: [p1 target a1, p1 target f5]
    move: p1 target f5
    expect: {occupied: [a1]}
---
playspec: 1
scenario: FS-15. With too few occupied tiles he strikes what there is
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {roll: [1, 6], meeples: [vizier], moves: [p1 wait], camels: 10}
  - {roll: [2, 6], meeples: [vizier], moves: [p1 wait, p1 target a1], camels: 10}
  - {roll: [2, 6], meeples: [], moves: [p1 wait], camels: 11}
  - {roll: [2, 2], meeples: [], moves: [p1 wait], camels: 11}
given:
  Tile.meeples: {a1: "{meeples}"}
force: {roll: "{roll}"}
steps:
  - move: "{moves}"
    expect: {yazid.camels: "{camels}", yazid.meeples: "{meeples}"}
    over: true
---
playspec: 1
scenario: FS-2, FS-17, FS-19, FS-22. Each colour acts, even alone, but not the tile or his Fakirs
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {c1: [vizier, elder, merchant, builder, assassin], b1: [elder],
                 e5: [vizier], f5: [vizier]}
  card_row: [fakir, fish]
  djinn_row: []
  p1.meeples: [vizier]
force: {roll: [3, 1]}
steps:
  - move: p1 wait
    expect:
      yazid.meeples: [vizier, elder]
      yazids_assassins: [assassin]
      bag: [merchant, builder]
      p1.coins: 23
      yazid.coins: 0
      c1.palaces: 0
      b1.meeples: [elder]
      p1.meeples: [vizier]
    sees: {p1: {yazid.cards: [fakir]}}
---
playspec: 1
scenario: FS-20. From a short row he takes what is there
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {c1: [merchant, merchant, merchant], e5: [vizier], f5: [vizier]}
  card_row: [gold, fakir]
force: {roll: [3, 1]}
steps:
  - move: p1 wait
    expect: {card_row: [], yazid.cards: [fakir], discards: [gold]}
---
playspec: 1
scenario: FS-23. With no camel left he still strikes
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {Tile.meeples: {c1: [vizier], e5: [vizier], f5: [vizier]}, yazid.camels: 0}
force: {roll: [3, 1]}
steps:
  - move: p1 wait
    expect: {yazid.meeples: [vizier], c1.camel: none, yazid.camels: 0}
---
playspec: 1
scenario: FS-24, FS-25, FS-26. He must buy one djinn if he can, with a Fakir before a second Elder
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {elders: [elder, elder], cards: [fakir], bought: [boaz], elders_left: 1, fakirs_left: 0}
  - {elders: [elder, elder], cards: [], bought: [boaz], elders_left: 0, fakirs_left: 0}
  - {elders: [elder], cards: [], bought: [], elders_left: 1, fakirs_left: 0}
  - {elders: [], cards: [fakir, fakir], bought: [], elders_left: 0, fakirs_left: 2}
  - {elders: [elder, elder], cards: [fakir, fakir], bought: [boaz], elders_left: 1, fakirs_left: 1}
given:
  Tile.meeples: {a1: [vizier], a4: [vizier], e5: [vizier], f5: [vizier]}
  djinn_row: [boaz, jafaar]
  yazid.meeples: "{elders}"
  yazid.cards: "{cards}"
force: {roll: [1, 6]}
steps:
  - move: p1 wait
    expect:
      yazid.djinns: "{bought}"
      count(yazid.meeples[elder]): "{elders_left}"
      count(yazid.cards): "{fakirs_left}"
---
playspec: 1
scenario: FS-26. With an empty djinn row he pays nothing
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {Tile.meeples: {a1: [elder, elder], e5: [vizier], f5: [vizier]}, djinn_row: []}
force: {roll: [1, 1]}
steps:
  - move: p1 wait
    expect: {yazid.meeples: [elder, elder]}
