playspec: 1
scenario: Everyone starts with $10 and nothing else, and the first seat starts (DB-1, DB-2)
force: {roll: [1]}
start: supply
cases: [{players: 2}, {players: 3}, {players: 4}]
steps:
  - expect:
      all(player.money == 10 and player.points == 0 for player in players): true
      any(sum(player.stock) or count(player.eggs) for player in players): false
      marker.at for marker in Marker: [1, 4, 6, 8, 10]
      "[pot, sum(market), count(market_eggs), count(deck)]": [0, 0, 0, 32]
      explorer: 0
      current_island: 1
    legal: [p1 nudge money, p1 nudge red, p1 nudge green, p1 nudge tech, p1 nudge egg]
---
playspec: 1
scenario: The first supply, example 1 (DB-4, DB-5, DB-6, DB-7)
start: supply
force: {roll: [2]}
given:
  deck: [oviraptor, iguanodon, allosaurus, stegosaurus]
steps:
  - expect:
      marker.at for marker in Marker: [2, 5, 7, 9, 11]
  - move: p1 nudge tech
    expect: {market: [3, 3, 1], pot: 11}
    sees:
      p2: {market_eggs: [oviraptor, iguanodon, allosaurus], deck: ["?"]}
    to_move: [p1]
---
playspec: 1
scenario: Markers go round the ring, and a bonus that they pass or leave is not paid (DB-4, DB-7)
start: supply
force: {roll: [5]}
steps:
  - expect:
      marker.at for marker in Marker: [5, 8, 10, 0, 2]
  - move: p1 nudge green
    expect: {market: [2, 3, 2], count(market_eggs): 1, pot: 8}
---
playspec: 1
scenario: Markers that share a bonus space each add to the pot that was left (DB-6, DB-7)
start: supply
force: {roll: [1]}
given:
  Marker.at: {money: 2, red: 9, green: 9, tech: 8, egg: 11}
  pot: 6
steps:
  - move: p1 nudge tech
    expect: {market: [1, 1, 1], count(market_eggs): 2, pot: 25}
---
playspec: 1
scenario: The discards become a new deck when the eggs run out (DB-8)
start: supply
force: {roll: [2]}
given:
  deck: [oviraptor]
  discards: [iguanodon, iguanodon, iguanodon]
steps:
  - move: p1 nudge tech
    expect: {market_eggs: [oviraptor, iguanodon, iguanodon], deck: [iguanodon], discards: []}
