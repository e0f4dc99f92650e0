playspec: 1
scenario: FS-16, FS-32, FS-35. A seventh Assassin ends the game on the higher tile (example 4)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {held: [assassin, assassin, assassin, assassin, assassin]}
  - {held: [assassin, assassin, assassin, assassin, assassin, assassin]}
given:
  Tile.meeples: {d2: [assassin], d3: [vizier], d4: [assassin, assassin],
                 e5: [vizier], f5: [vizier]}
  yazids_assassins: "{held}"
force: {roll: [4, 6]}
steps:
  - move: p1 wait
    expect: {d2.meeples: [assassin], d4.camel: none}
    winners: []
    scores: {p1: {total: 0, title: none, reason: Yazid has 7 Assassins}}
---
playspec: 1
scenario: FS-32. Six Assassins are not a loss
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {d2: [assassin], e5: [vizier], f5: [vizier]}
  yazids_assassins: [assassin, assassin, assassin, assassin, assassin]
force: {roll: [4, 2]}
steps:
  - move: p1 wait
    to_move: [p1]
---
playspec: 1
scenario: FS-33. You lose when he gains a sixth djinn
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {held: [enki, leta, utug, sloar], over: false}
  - {held: [enki, leta, utug, sloar, iblis], over: true}
given:
  Tile.meeples: {a1: [elder, elder], e5: [vizier], f5: [vizier]}
  djinn_row: [boaz]
  yazid.djinns: "{held}"
force: {roll: [1, 1]}
steps:
  - move: p1 wait
    over: "{over}"
---
playspec: 1
scenario: FS-34. Paying your last coin is not a loss (example 6)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given: {Tile.meeples: {b2: [builder], e5: [vizier], f5: [vizier]}, p1.coins: 4}
force: {roll: [2, 2]}
steps:
  - move: p1 wait
    expect: {p1.coins: 0}
    to_move: [p1]
---
playspec: 1
scenario: FS-18, FS-34, FS-35. You lose if you cannot pay, whatever goods you hold (example 6)
text: Nekir would pay too late, since Builders come before Assassins.
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {b2: [vizier, builder, assassin], e5: [vizier], f5: [vizier]}
  p1.coins: 3
  p1.cards: [fish, silk, gold]
  p1.djinns: [nekir]
force: {roll: [2, 2]}
steps:
  - move: p1 wait
    expect: {yazid.meeples: [vizier], b2.meeples: [assassin], b2.camel: none}
    winners: []
    scores: {p1: {total: 0, reason: You cannot pay his Builders}}
---
playspec: 1
scenario: FS-18. Marid pays before the Builders do (example 6)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {b2: [builder], e5: [vizier], f5: [vizier]}
  Tile.camel: {b2: p1}
  p1.coins: 3
  p1.djinns: [marid]
force: {roll: [2, 2]}
steps:
  - move: p1 wait
    expect: {p1.coins: 1, b2.camel: p1}
    to_move: [p1]
---
playspec: 1
scenario: FS-36, FS-37. After his last camel you still take your turn
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {a1: [vizier], b1: [vizier], c1: [vizier], e5: [vizier], f5: [vizier]}
  yazid.camels: 1
force: {roll: [1, 1]}
steps:
  - move: [p1 wait, p1 lift b1, p1 drop vizier c1]
    winners: [p1]
---
playspec: 1
scenario: FS-36, FS-37. After your last camel he still takes his turn, and may yet beat you
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {meeples: [elder], winners: [p1]}
  - {meeples: [builder, builder, builder, builder, builder], winners: []}
given:
  Tile.meeples: {c3: "{meeples}", b1: [vizier], c1: [vizier], e5: [vizier], f5: [vizier]}
  p1.camels: 1
force: {roll: [1, 1, 3, 3]}
steps:
  - move: [p1 outbid, p1 lift b1, p1 drop vizier c1]
    expect: {c3.meeples: []}
    winners: "{winners}"
---
playspec: 1
scenario: FS-36. The game ends when he leaves you no move
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  Tile.meeples: {a1: [elder], b1: [elder]}
  p1.meeples: [vizier]
force: {roll: [1, 1]}
steps:
  - move: p1 wait
    winners: [p1]
---
playspec: 1
scenario: FS-38, FS-39. With more Viziers you win, and are scored and ranked (example 7)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  last_round: true
  p1.coins: 40
  p1.meeples: [vizier, vizier, vizier, vizier, vizier, vizier, vizier, elder, elder]
  yazid.meeples: [vizier, vizier, vizier, vizier, vizier, vizier]
  p1.djinns: [enki, boaz]
  p1.cards: [ivory, jewels, gold, papyrus, silk, spice]
  Tile.camel: {a1: p1, d2: p1, b4: p1, b2: p1, e2: p1, b3: p1, b1: p1, c2: p1}
  Tile.palms: {b2: 2, e2: 1}
  Tile.palaces: {b3: 2}
steps:
  - winners: [p1]
    scores: {p1: {vizier_lead: 10, tiles: 70, total: 194, title: Young Jafar}}
---
playspec: 1
scenario: FS-38. A tie in Viziers loses (example 7)
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
given:
  last_round: true
  p1.meeples: [vizier, vizier, vizier, vizier, vizier, vizier, vizier]
  yazid.meeples: [vizier, vizier, vizier, vizier, vizier, vizier, vizier]
steps:
  - winners: []
    scores: {p1: {total: 0, reason: Yazid has at least as many Viziers}}
---
playspec: 1
scenario: FS-39. The four ranks
mods: ../../five-tribes/scenarios/mods/reference.yaml
start: rounds
cases:
  - {coins: 179, total: 190, rank: Arabian Trickster}
  - {coins: 180, total: 191, rank: Young Jafar}
  - {coins: 209, total: 220, rank: Young Jafar}
  - {coins: 210, total: 221, rank: Ambitious Harun al-Rashid}
  - {coins: 239, total: 250, rank: Ambitious Harun al-Rashid}
  - {coins: 240, total: 251, rank: Illustrious Saladin}
given: {last_round: true, p1.meeples: [vizier], p1.coins: "{coins}"}
steps:
  - scores: {p1: {total: "{total}", title: "{rank}"}}
