playspec: 1
scenario: Hatching makes room for an egg, example 4 (DB-11, DB-16, DB-17, DB-18, DB-20)
start: action_phase
given:
  market: {tech: 2}
  market_eggs: [oviraptor]
  p1.money: 9
  p1.stock: {green: 2}
  p1.eggs: [iguanodon, allosaurus]
steps:
  - legal: [p1 buy tech, p1 explore, p1 drop_out]
    move: p1 buy tech
    expect: {p1.money: 6}
  - legal:
      - p1 hatch iguanodon a1
      - p1 hatch iguanodon b1
      - p1 hatch iguanodon c1
      - p1 hatch iguanodon a2
      - p1 hatch iguanodon b2
      - p1 pass
    move: p1 hatch iguanodon b2
    expect: {p1.stock: [0, 0, 0], island1_b2.keeper: p1, p1.eggs: [allosaurus]}
    sees:
      p2: {p1.hatched: [iguanodon]}
  - move: [p2 drop_out, p1 buy_egg oviraptor]
---
playspec: 1
scenario: An egg needs all of its resources (DB-16)
start: action_phase
given:
  p1.stock: {red: "{stock[0]}", green: "{stock[1]}", tech: "{stock[2]}"}
  p1.eggs: [deinocheirus]
cases:
  - {stock: [1, 2, 2]}
  - {stock: [2, 1, 2]}
  - {stock: [2, 2, 1]}
steps:
  - move: p1 drop_out
    to_move: [p2]
---
playspec: 1
scenario: You may hatch after passing, but only one egg (DB-16, DB-17)
start: action_phase
given:
  p1.stock: {red: 5, green: 1}
  p1.eggs: [compsognathus, compsognathus]
steps:
  - refused: p1 hatch compsognathus d1
    move: [p1 drop_out, p1 hatch compsognathus d1]
    expect: {p1.stock: [3, 1, 0], p1.eggs: [compsognathus]}
    to_move: [p2]
  - move: p2 buy red
    to_move: [p2]
---
playspec: 1
scenario: You need not hatch, and declining is not passing (DB-17)
start: action_phase
given:
  market: {green: 3}
  p1.stock: {red: 2}
  p1.eggs: [compsognathus]
steps:
  - move: [p1 buy green, p1 pass, p2 buy green]
    expect: {p1.eggs: [compsognathus]}
    to_move: [p1]
---
playspec: 1
scenario: A dinosaur takes an empty pen that suits it, on the current island (DB-2, DB-18)
start: action_phase
given:
  current_island: "{island}"
  Pen.keeper: {island1_b1: p2}
  p1.stock: {red: 2, green: 2, tech: 1}
  p1.eggs: ["{egg}"]
cases:
  - {island: 1, egg: velociraptor, spaces: [c1, d1, c2, d2], wrong: b1}
  - {island: 1, egg: oviraptor, spaces: [a1, c1, d1, a2, b2, c2, d2], wrong: a3}
  - {island: 2, egg: velociraptor, spaces: [a1, b1, c1, a2, b2, a3], wrong: d1}
  - {island: 2, egg: iguanodon, spaces: [c1, b2, c2, a3, b3, c3], wrong: a1}
  - {island: 3, egg: velociraptor, spaces: [c1, b2, c2, d2, c3, d3], wrong: b1}
  - {island: 3, egg: iguanodon, spaces: [b1, a2, b2, c2, a3, b3], wrong: a1}
steps:
  - move: p1 drop_out
    expect:
      pen.space for pen in pens_for({egg}): "{spaces}"
  - refused: p1 hatch {egg} {wrong}
    move: p1 hatch {egg} {spaces[0]}
    expect:
      "island{island}_{spaces[0]}.keeper": p1
---
playspec: 1
scenario: With no suitable pen left any will do, but its value is lost (DB-19)
text: |
  p1 has fame 4 + 2, the value of b2 but not of c2, and a group of two.
  The award goes to p2.
start: action_phase
given:
  Pen.keeper:
    {island1_a1: p2, island1_b1: p2, island1_c1: p2, island1_d1: p2, island1_a2: p2, island1_b2: p1}
  p1.hatched: [protoceratops]
  p1.stock: {green: 2, tech: 1}
  p1.eggs: [iguanodon]
  p2.stock: {red: 2}
  p2.eggs: [compsognathus]
steps:
  - move: p1 drop_out
  - legal: [p1 hatch iguanodon c2, p1 hatch iguanodon d2, p1 pass]
    move: [p1 hatch iguanodon c2, p2 drop_out, p2 hatch compsognathus d2]
    expect: {p1.points: 10}
