playspec: 1
scenario: A double strike pays Nekir twice (example 4)
game: five-tribes-solo
start: rounds
given:
  Tile.meeples: {d2: [assassin], d3: [vizier], d4: [assassin, assassin], a1: [elder], a2: [elder]}
  p1.djinns: [nekir]
force:
  roll: [4, 6]
steps:
  - legal: [p1 wait, p1 outbid]
  - move: p1 wait
  - expect:
      count(yazids_assassins): 3
      Tile where it.camel == yazid: [d2, d4]
      d3.meeples: [vizier]
      p1.coins: 29
  - legal: [p1 lift a1, p1 lift a2]
