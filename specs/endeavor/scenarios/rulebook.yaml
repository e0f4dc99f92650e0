playspec: 1
scenario: With an empty harbor, a Shipyard opening manages only one action (example 1, EN-3)
mods: [rulebook]
start: building
given: {first_player: p1}
steps:
  - expect: {p1.harbor: 0, p1.supply: 30}
  - given: {Region.africa.tokens: [industry]}
    move: [p1 build shipyard, p2 build market, p3 build market]
  - move: [p1 activate shipyard, p1 ship africa, p2 pass_round, p3 pass_round]
  - legal: [p1 pass_round]
---
playspec: 1
scenario: A track scores the highest step that it has reached (EN-40)
mods: [rulebook]
steps:
  - expect:
      track_glory(value) for value in 0..8: [0, 0, 2, 2, 4, 4, 4, 7, 7]
      track_glory(value) for value in 9..17: [7, 10, 10, 12, 12, 12, 15, 15, 15]
