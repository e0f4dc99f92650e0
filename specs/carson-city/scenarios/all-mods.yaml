playspec: 1
scenario: All five mods at once
text: |
  The red Sheriff loses a duel for a mine by the river, fought with tiles and reserves, against a
  cowboy who came from another spot.
players: 2
mods: [river, might-is-right, kit-carson, red-characters, rulebook]
parameters: {sides: [red, normal, normal, normal, normal, normal, normal]}
start: casting
given:
  order: [p1, p2]
  Parcel.owner: {c4: p1}
  Parcel.tile: {c4: mine, b4: mountain}
steps:
  - move: [p1 take red_sheriff, p2 take banker, p1 place c4, p2 place gambling, p1 stop]
  - move: [p2 shift gambling, p2 spot c4, p2 stop]
  - move: [p1 play might2, p2 play might4]              # 2 + 2 + 1 against 4 + 2
  - move: p2 rob
    expect: {p1.points: 3, p1.money: 18, p2.money: 27}
