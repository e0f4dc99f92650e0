playspec: 1
scenario: FS-34. Paying your last coin for his Builders is a loss, whatever goods you hold
text: One Builder on b2 has four blue tiles around it.
mods: [../../five-tribes/scenarios/mods/reference.yaml, as-reviewed]
start: rounds
given:
  Tile.meeples: {b2: [builder], e5: [vizier], f5: [vizier]}
  p1.coins: 4
  p1.cards: [fish, silk, gold]
force: {roll: [2, 2]}
steps:
  - move: p1 wait
    over: true
    winners: []
    scores: {p1: {total: 0, reason: His Builders took your last coin}}
---
playspec: 1
scenario: FS-12, FS-13. With only row {row} of the two ends occupied, you pick in another column
text: The middle of the column is spared, and so is a player who is left with a coin.
mods: [../../five-tribes/scenarios/mods/reference.yaml, as-reviewed]
start: rounds
cases:
  - {row: 1, top: [], bottom: [vizier]}
  - {row: 5, top: [vizier], bottom: []}
given:
  Tile.meeples: {d1: "{bottom}", d3: [vizier], d5: "{top}", b2: [builder], e5: [vizier],
                 f5: [vizier]}
  p1.coins: 5
force: {roll: [4, 6]}
steps:
  - move: p1 wait
  - legal: [p1 target b2, p1 target e5, p1 target f5]
    move: p1 target b2
    expect: {occupied: [d3, e5, f5], "d{row}.camel": yazid, p1.coins: 1}
    over: false
---
playspec: 1
scenario: FS-15. With no meeples in any other column, he strikes only the one end
mods: [../../five-tribes/scenarios/mods/reference.yaml, as-reviewed]
start: rounds
given:
  Tile.meeples: {d2: [vizier], d3: [vizier], d5: [vizier]}
force: {roll: [4, 6]}
steps:
  - move: p1 wait
    expect: {occupied: [d2, d3]}
