playspec: 1
scenario: Island 1 fills, example 6 (DB-21, DB-22, DB-24, DB-25, DB-26, DB-27, DB-28)
players: 3
start: action_phase
given:
  start_player: p3
  market: {red: 3}
  market_eggs: []
  Pen.keeper:
    island1_a1: p1
    island1_a2: p1
    island1_b2: p1
    island1_d1: p1
    island1_b1: p2
    island1_c1: p2
    island1_c2: p2
  p1.hatched: [protoceratops, iguanodon, stegosaurus, compsognathus]
  p2.hatched: [oviraptor, velociraptor, allosaurus]
  p3.eggs: [dilophosaurus, triceratops]
  p3.stock: {red: 2, green: 1, tech: 1}
steps:
  - move: [p3 buy red, p3 hatch dilophosaurus d2]
    expect:
      player.points for player in players: [24, 20, 5]
      round_number: 2
      current_island: 2
      count(discards): 8
      p1.hatched: []
      p3.money: 8
      p3.stock: [0, 1, 0]
      p3.eggs: [triceratops]
---
playspec: 1
scenario: Only the island just filled scores, and corners do not connect (DB-25, DB-26, DB-27)
text: |
  On island 2, p1 has the corners and the middle: pens worth 5, no group, and the award.
  p2 has the other four, worth 2. No cards are given, so there is no fame.
start: round_end
given:
  current_island: 2
  Pen.keeper:
    island1_a1: p1
    island1_b1: p1
    island2_a1: p1
    island2_c1: p1
    island2_b2: p1
    island2_a3: p1
    island2_c3: p1
    island2_b1: p2
    island2_a2: p2
    island2_c2: p2
    island2_b3: p2
  Player.points: {p1: 20, p2: 30}
steps:
  - expect: {p1.points: 28, p2.points: 32, current_island: 3}
---
playspec: 1
scenario: Each group scores, and those who tie for most dinosaurs get 1 each (DB-25, DB-26)
text: |
  p1 has pens worth 1 and a group of three. p2 has pens worth 4 and a group of three.
  p3 has pens worth 1 and a group of two, and no share of the award.
players: 3
start: round_end
given:
  Pen.keeper:
    island1_a1: p1
    island1_b1: p1
    island1_a2: p1
    island1_b2: p2
    island1_c1: p2
    island1_c2: p2
    island1_d1: p3
    island1_d2: p3
steps:
  - expect:
      player.points for player in players: [6, 9, 3]
---
playspec: 1
scenario: Island 3 ends the game, and money breaks a tie, example 7 (DB-29, DB-31, DB-32)
text: |
  p1 has the left half of the island and p2 the right. Each scores 6 for pens, 8 for a group of
  five and 1 for the shared award, which makes 58 and 57 in the example.
start: round_end
given:
  current_island: 3
  Pen.keeper:
    island3_b1: p1
    island3_a2: p1
    island3_b2: p1
    island3_a3: p1
    island3_b3: p1
    island3_c1: p2
    island3_c2: p2
    island3_d2: p2
    island3_c3: p2
    island3_d3: p2
  Player.points: {p1: "{points[0]}", p2: "{points[1]}"}
  Player.money: {p1: "{money[0]}", p2: "{money[1]}"}
  p1.stock: {red: 5, green: 5, tech: 5}
  p1.eggs: [tyrannosaurus]
cases:
  - {points: [43, 42], money: [14, 15], totals: [60, 60], winners: [p2]}
  - {points: [44, 42], money: [14, 15], totals: [61, 60], winners: [p1]}
  - {points: [42, 42], money: [15, 15], totals: [60, 60], winners: [p1, p2]}
steps:
  - scores: {p1: "{totals[0]}", p2: "{totals[1]}"}
    winners: "{winners}"
---
playspec: 1
scenario: Only two players with the rulebook mod stop after island 2 (DB-29)
start: round_end
given:
  current_island: 2
  Pen.keeper:
    island2_a1: p1
    island2_b1: p1
    island2_c1: p1
    island2_a2: p1
    island2_b2: p1
    island2_c2: p1
    island2_a3: p1
    island2_b3: p1
    island2_c3: p1
cases:
  - {players: 2, over: false}
  - {players: 2, mods: [rulebook], over: true}
  - {players: 3, mods: [rulebook], over: false}
steps:
  - expect: {p1.points: 26}                     # pens 7, group 16, award 3
    over: "{over}"
---
playspec: 1
scenario: After round 60 an unfinished island is scored as it stands (DB-30)
text: p1 has fame 4, a pen worth 2 and the award.
start: round_end
given:
  round_number: "{round}"
  Pen.keeper: {island1_b2: p1}
  p1.hatched: [iguanodon]
cases:
  - {round: 59, points: 0, over: false}
  - {round: 60, points: 9, over: true}
steps:
  - expect: {p1.points: "{points}", p2.points: 0}
    over: "{over}"
---
playspec: 1
scenario: An empty island gives no award (DB-30)
start: round_end
given: {round_number: 60}
steps:
  - expect: {p1.points: 0, p2.points: 0}
    over: true
