playspec: 1
scenario: FS-27, FS-28. Marid pays once for each tile of yours that he strikes
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {camel: p1, coins: 29}
  - {camel: none, coins: 27}
given:
  Tile.meeples: {a1: [vizier, vizier], a4: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {a1: p1, a4: "{camel}"}
  p1.djinns: [marid, nekir]
force: {roll: [1, 6]}
steps:
  - move: p1 wait
    expect: {p1.coins: "{coins}"}
---
playspec: 1
scenario: FS-27. Ba'al pays when he gains a djinn
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {Tile.meeples: {a1: [elder, elder], e5: [vizier], f5: [vizier]}, p1.djinns: [baal]}
force: {roll: [1, 1]}
steps:
  - move: p1 wait
    expect: {p1.coins: 27, count(yazid.djinns): 1}
---
playspec: 1
scenario: FS-29. In your own turn Marid, Nekir and Ba'al pay 1
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {b1: [assassin], a1: [assassin], a2: [vizier], e5: [vizier], f5: [vizier]}
  Tile.camel: {a1: p1}
  djinn_row: [boaz]
  p1.djinns: [marid, nekir, baal]
  p1.meeples: [elder, elder]
force: {roll: [1, 1, 6, 5]}
steps:
  - move: [p1 outbid, p1 lift b1, p1 drop assassin a1]
    expect: {p1.coins: 24}
  - move: p1 kill_on_tile 0 a2 vizier
    expect: {p1.coins: 25}
  - move: p1 summon boaz two_elders
    expect: {p1.coins: 26}
---
playspec: 1
scenario: FS-25, FS-30. You may kill only his Viziers and Elders, and his djinns do nothing
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {f1: [vizier, elder, assassin], b1: [assassin], a1: [assassin],
                 e5: [vizier], f5: [vizier]}
  yazid.djinns: [boaz, nekir, enki]
force: {roll: [6, 1]}
steps:
  - move: [p1 wait, p1 lift b1, p1 drop assassin a1]
  - legal: [p1 kill_held yazid vizier, p1 kill_held yazid elder]
  - move: p1 kill_held yazid vizier
    expect: {yazid.meeples: [elder], yazid.coins: 0}
---
playspec: 1
scenario: FS-31. Your Boaz does not shield Yazid, or save Viziers on your tiles from him
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {f1: [vizier], b1: [assassin], a1: [assassin], e5: [vizier], f5: [vizier]}
  Tile.camel: {f1: p1}
  p1.djinns: [boaz]
force: {roll: [6, 1]}
steps:
  - move: [p1 wait, p1 lift b1, p1 drop assassin a1]
  - legal: [p1 kill_held yazid vizier]
---
playspec: 1
scenario: FS-2, FS-27, FS-28. Dhenim joins, and pays for each tile where he takes Viziers
start: rounds
mods: [dhenim, ../../five-tribes/scenarios/mods/reference.yaml]
given:
  Tile.meeples: {a1: [vizier, vizier], a4: [vizier, elder], e5: [vizier], f5: [vizier]}
  p1.djinns: [dhenim]
force: {roll: [1, 6]}
steps:
  - move: p1 wait
    expect: {p1.coins: 29, count(Djinn): 23, dhenim.points: 6}
---
playspec: 1
scenario: FS-29. Dhenim pays 1 for an action that brings you Viziers, however many
start: rounds
mods: [dhenim, ../../five-tribes/scenarios/mods/reference.yaml]
cases:
  - {colour: vizier, coins: 26}
  - {colour: elder, coins: 25}
given:
  Tile.meeples: {f1: [elder], b1: ["{colour}"], c1: ["{colour}"], e5: [vizier], f5: [vizier]}
  p1.djinns: [dhenim]
force: {roll: [6, 1]}
steps:
  - move: [p1 wait, p1 lift b1, "p1 drop {colour} c1"]
    expect: {p1.coins: "{coins}"}
---
playspec: 1
scenario: FS-29. Dhenim pays once for the Viziers that Kandicha keeps
start: rounds
mods: [dhenim, ../../five-tribes/scenarios/mods/reference.yaml]
given:
  Tile.meeples: {f1: [elder], b1: [assassin], c1: [assassin, vizier, vizier],
                 e5: [vizier], f5: [vizier]}
  p1.djinns: [dhenim, kandicha, iblis]
  p1.meeples: [elder]
force: {roll: [6, 1]}
steps:
  - move: [p1 wait, p1 lift b1, p1 drop assassin c1, p1 kill_on_tile 0 c1 vizier]
  - move: p1 invoke iblis elder vizier
    expect: {p1.coins: 26, p1.meeples: [vizier, vizier]}
