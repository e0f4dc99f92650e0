playspec: 1
scenario: FT-1, FT-2, FT-3, FT-4. The table is laid for {players} players
cases:
  - {players: 2, camels: 11, markers: 2}
  - {players: 3, camels: 8, markers: 1}
  - {players: 4, camels: 8, markers: 1}
steps:
  - expect:
      count(Tile where it.face and count(it.meeples) == 3): 30
      count(bag): 0
      count(Tile where it.face.blue): 12
      sum(tile.face.points for tile in Tile): 198
      (count(Meeple[tribe]) for tribe in distinct(Meeple)): [16, 20, 18, 18, 18]
      (count(Card[card]) for card in distinct(Card)): [2, 2, 2, 4, 4, 4, 6, 6, 6, 18]
      "[count(card_row), count(deck), count(djinn_row), count(djinn_deck)]": [9, 45, 3, 19]
      distinct(player.coins for player in players): [50]
      distinct(player.camels for player in players): ["{camels}"]
      distinct(count(queue where it.player == player) for player in players): ["{markers}"]
---
playspec: 1
scenario: FT-5. Resource cards and both draw piles are secret
mods: mods/reference.yaml
start: playing
given:
  Tile.meeples: {e5: [vizier], f5: [vizier]}
  deck: [gold, silk]
  djinn_deck: [boaz]
  p1.djinns: [sloar]
  p1.cards: [fakir]
  p1.meeples: [elder]
steps:
  - move: p1 invoke sloar fakir
    sees:
      p1: {p1.cards: [gold], deck: ["?"], djinn_deck: ["?"]}
      p2: {p1.cards: ["?"], deck: ["?"], p1.meeples: [elder], p1.djinns: [sloar]}
---
playspec: 1
scenario: FT-7, FT-8, FT-10. A later 0 plays first, and so bids first next round (example 1)
mods: mods/reference.yaml
players: 4
start: bidding
given:
  track: []
  queue: [p1, p2, p3, p4]
  Tile.meeples: {a1: [vizier], b1: [vizier], a3: [vizier], b3: [vizier], a5: [vizier],
                 b5: [vizier], e1: [vizier], f1: [vizier], e5: [vizier], f5: [vizier]}
steps:
  - move: [p1 bid 0, p2 bid 3, p3 bid 0, p4 bid 0]
    expect: {(player.coins for player in players): [50, 47, 50, 50]}
  - move: [p2 lift b1, p2 drop vizier a1, p4 lift a3, p4 drop vizier b3]
  - move: [p3 lift b5, p3 drop vizier a5, p1 lift e1, p1 drop vizier f1]
    expect: {queue: [p2, p4, p3, p1]}
    to_move: [p2]
---
playspec: 1
scenario: FT-7. A bid needs a free spot and the coins, and nobody may pass
mods: mods/reference.yaml
players: 4
start: bidding
given: {track: [], queue: [p1, p2, p3, p4], p2.coins: 8}
steps:
  - move: p1 bid 5
  - legal: [p2 bid 8, p2 bid 3, p2 bid 1, p2 bid 0]
  - move: p2 bid 8
    expect: {p1.coins: 45, p2.coins: 0}
---
playspec: 1
scenario: FT-8. A fourth marker cannot bid 0
mods: mods/reference.yaml
players: 4
start: bidding
given: {track: [], queue: [p1, p2, p3, p4], p4.coins: 1}
steps:
  - move: [p1 bid 0, p2 bid 0, p3 bid 0]
  - legal: [p4 bid 1]
---
playspec: 1
scenario: FT-9. With no coins a fourth marker bids 0, and plays last
mods: mods/reference.yaml
players: 4
start: bidding
given: {track: [], queue: [p1, p2, p3, p4], p4.coins: 0}
steps:
  - move: [p1 bid 0, p2 bid 0, p3 bid 0]
  - legal: [p4 bid 0]
  - move: p4 bid 0
    expect: {queue: [p3], track: [p2, p1, p4]}
    to_move: [p3]
---
playspec: 1
scenario: FT-6. With 2 players each marker bids and plays, so two turns may come in a row
mods: mods/reference.yaml
start: bidding
given:
  track: []
  queue: [p1, p2, p1, p2]
  Tile.meeples: {a1: [vizier], b1: [vizier], a3: [vizier], b3: [vizier],
                 e5: [vizier], f5: [vizier]}
steps:
  - move: [p1 bid 3, p2 bid 1, p1 bid 5, p2 bid 0]
    expect: {p1.coins: 42, p2.coins: 49}
  - move: [p1 lift b1, p1 drop vizier a1, p1 lift a3, p1 drop vizier b3]
    expect: {queue: [p1, p1, p2]}
    to_move: [p2]
---
playspec: 1
scenario: FT-34. The rows close up, and refill at the back only at clean-up
mods: mods/reference.yaml
start: playing
given:
  track: [p1, p2]
  Tile.meeples: {a1: [merchant], b1: [merchant], a3: [elder], b3: [elder], c3: [elder],
                 e5: [vizier], f5: [vizier]}
  card_row: [fish, fish, silk, silk, wheat, wheat, gold, fakir, fakir]
  deck: [ivory, jewels, spice]
  djinn_row: [boaz, jafaar, shamhat]
  djinn_deck: [marid, monkir]
steps:
  - move: [p1 lift b1, p1 drop merchant a1, p1 pass, p1 pass]
    expect: {card_row: [silk, silk, wheat, wheat, gold, fakir, fakir]}
  - move: [p2 lift b3, p2 drop elder c3, p2 summon jafaar two_elders]
    expect:
      card_row: [silk, silk, wheat, wheat, gold, fakir, fakir, ivory, jewels]
      djinn_row: [boaz, shamhat, marid]
---
playspec: 1
scenario: FT-35. An empty pile is remade from its discards, and with none the draw is skipped
mods: mods/reference.yaml
start: playing
given:
  track: []
  queue: [p1]
  card_row: [fish]
  deck: [ivory]
  discards: [silk, silk]
  djinn_row: [boaz]
  djinn_deck: []
  djinn_discards: [marid]
steps:
  - expect:
      card_row: [fish, ivory, silk, silk]
      discards: []
      djinn_row: [boaz, marid]
