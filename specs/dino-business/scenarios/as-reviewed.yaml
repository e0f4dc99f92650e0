playspec: 1
scenario: A herbivore may take any empty pen of the island, a carnivore's too (DB-16, DB-18)
mods: [as-reviewed]
start: action_phase
given:
  p1.stock: {green: 2}
  p1.eggs: [protoceratops]
  Pen.keeper: {island1_d2: p2}
steps:
  - move: p1 drop_out
  - legal:
      - p1 hatch protoceratops a1
      - p1 hatch protoceratops b1
      - p1 hatch protoceratops c1
      - p1 hatch protoceratops d1
      - p1 hatch protoceratops a2
      - p1 hatch protoceratops b2
      - p1 hatch protoceratops c2
      - p1 pass
    move: p1 hatch protoceratops c2
    expect: {island1_c2.keeper: p1}
