playspec: 1
scenario: Turns go clockwise from the start player, one action each (DB-9, DB-10)
players: 3
start: action_phase
given:
  start_player: p2
  market: {red: 3, green: 3, tech: 3}
steps:
  - move: [p2 buy red, p3 buy green, p1 buy tech]
    expect:
      player.money for player in players: [7, 8, 8]
      p1.stock: [0, 0, 1]
      p2.stock: [1, 0, 0]
      p3.stock: [0, 1, 0]
      market: [2, 2, 2]
    to_move: [p2]
---
playspec: 1
scenario: You buy only what is there and what you can afford, and may always pass (DB-10, DB-15)
start: action_phase
given:
  market: {red: 1, tech: 1}
  market_eggs: [oviraptor]
  p1.money: "{money}"
cases:
  - {money: 1, moves: [p1 explore, p1 drop_out]}
  - {money: 2, moves: [p1 buy red, p1 explore, p1 drop_out]}
  - {money: 3, moves: [p1 buy red, p1 buy tech, p1 explore, p1 drop_out]}
  - {money: 4, moves: [p1 buy red, p1 buy tech, p1 buy_egg oviraptor, p1 explore, p1 drop_out]}
steps:
  - legal: "{moves}"
---
playspec: 1
scenario: An egg costs $4. Rivals see it bought, and see your other holdings (DB-3, DB-11)
start: action_phase
given:
  market_eggs: [oviraptor, allosaurus]
  deck: [iguanodon, iguanodon]
  p1.stock: {red: 1}
  p1.points: 7
steps:
  - move: p1 buy_egg allosaurus
    expect: {market_eggs: [oviraptor], p1.hatched: []}
    sees:
      p2:
        p1.money: 6
        p1.points: 7
        p1.stock: {red: 1, green: 0, tech: 0}
        p1.eggs: [allosaurus]
        deck: ["?", "?"]
---
playspec: 1
scenario: Three players explore, once each, example 2 (DB-12, DB-13)
players: 3
start: action_phase
force: {roll: [3, 5, 6]}
steps:
  - move: p1 explore
    expect: {p1.money: 19, explorer: 3}
  - move: p2 explore
    expect: {p2.money: 15, explorer: 0}
  - move: p3 explore
    expect: {p3.money: 16, explorer: 6}
  - refused: p1 explore
    move: p1 drop_out
  - refused: p2 explore
    move: p2 drop_out
  - refused: p3 explore
    to_move: [p3]
---
playspec: 1
scenario: Next round you may explore again, from where the marker was left (DB-13)
start: action_phase
given: {pot: 0}
force: {roll: [1, 1, 4]}
steps:
  - move: [p1 explore, p2 drop_out, p1 drop_out]
    expect: {p1.money: 12, explorer: 1}
  - move: [p2 nudge red, p2 buy red, p1 explore]
    expect: {p1.money: 20, explorer: 5}
---
playspec: 1
scenario: The first to pass takes the pot, and the last plays on alone, example 3 (DB-14, DB-15)
players: 3
start: action_phase
given:
  market: {red: 4}
  pot: 11
steps:
  - move: [p1 buy red, p2 drop_out, p3 drop_out]
    expect: {p2.money: 21, p3.money: 10, pot: 0}
  - move: [p1 buy red, p1 buy red]
    to_move: [p1]
---
playspec: 1
scenario: The last resource ends the round after hatching, example 5 (DB-17, DB-21, DB-23)
start: action_phase
given:
  start_player: p2
  market: {red: 1}
  market_eggs: [oviraptor, allosaurus]
  pot: 4
  p2.stock: {red: 1}
  p2.eggs: [compsognathus]
steps:
  - move: [p2 buy red, p2 hatch compsognathus d1]
    expect:
      round_number: 2
      market_eggs: []
      discards: [oviraptor, allosaurus]
      pot: 4
      start_player: p1
    to_move: [p1]
---
playspec: 1
scenario: When all have passed the market is cleared, and the next seat starts (DB-21, DB-23)
players: 3
start: action_phase
given:
  market: {red: 2, green: 1, tech: 4}
steps:
  - move: [p1 drop_out, p2 drop_out, p3 drop_out]
    expect: {round_number: 2, market: [0, 0, 0], current_island: 1}
  - move: [p2 nudge red, p2 drop_out, p3 drop_out]
    to_move: [p1]
---
playspec: 1
scenario: Selling the last egg does not end the round (DB-21)
start: action_phase
given:
  market: {tech: 1}
  market_eggs: [oviraptor]
steps:
  - move: p1 buy_egg oviraptor
    expect: {round_number: 1}
  - move: p2 buy tech
    expect: {round_number: 2}
