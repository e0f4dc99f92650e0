playspec: 1
scenario: All 16 combinations of mods (example 6)
game: tarantel-tango
players: 3
start: rounds
force:
  draw: [donkey1, parrot, dogP, cow2, parrotP, goat]
steps:
  - {at: 1000, move: p1 open 0}
  - {at: 2000, move: "p2 lay heehaw {edge[0]}"}
  - {at: 3000, move: "p3 lay {call[0]} {edge[1]}"}
  - {at: 4000, move: "{who[0]} lay silence {edge[2]}"}
  - {at: 5000, move: "{who[1]} lay {call[1]} {edge[3]}"}
  - {at: 6000, move: "{who[2]} lay {call[2]} {edge[4]}"}
  - expect: {penalties: 0, count(laid): 6}
cases:    # who lays cards 4 to 6; the edges of cards 2 to 6; the calls before cards 3, 5 and 6
  - {who: [p1, p2, p3], edge: [1, 2, 4, 0, 2], call: [silence, moo_moo, silence], mods: []}
  - {who: [p1, p2, p3], edge: [0, 1, 3, 4, 1], call: [silence, moo_moo, silence], mods: [donkey]}
  - {who: [p2, p1, p3], edge: [1, 2, 4, 0, 2], call: [silence, moo_moo, silence], mods: [dog]}
  - {who: [p1, p1, p2], edge: [1, 2, 4, 0, 2], call: [silence, silence, silence], mods: [cow]}
  - {who: [p1, p2, p3], edge: [1, 2, 4, 0, 2], call: [heehaw, moo_moo, moo_moo], mods: [parrot]}
  - {who: [p2, p1, p3], edge: [0, 1, 3, 4, 1], call: [silence, moo_moo, silence], mods: [donkey, dog]}
  - {who: [p1, p1, p2], edge: [0, 1, 3, 4, 1], call: [silence, silence, silence], mods: [donkey, cow]}
  - {who: [p1, p2, p3], edge: [0, 1, 3, 4, 1], call: [heehaw, moo_moo, moo_moo], mods: [donkey, parrot]}
  - {who: [p2, p2, p1], edge: [1, 2, 4, 0, 2], call: [silence, silence, silence], mods: [dog, cow]}
  - {who: [p2, p1, p3], edge: [1, 2, 4, 0, 2], call: [heehaw, moo_moo, moo_moo], mods: [dog, parrot]}
  - {who: [p1, p1, p2], edge: [1, 2, 4, 0, 2], call: [heehaw, silence, moo_moo], mods: [cow, parrot]}
  - {who: [p2, p2, p1], edge: [0, 1, 3, 4, 1], call: [silence, silence, silence], mods: [donkey, dog, cow]}
  - {who: [p2, p1, p3], edge: [0, 1, 3, 4, 1], call: [heehaw, moo_moo, moo_moo], mods: [donkey, dog, parrot]}
  - {who: [p1, p1, p2], edge: [0, 1, 3, 4, 1], call: [heehaw, silence, moo_moo], mods: [donkey, cow, parrot]}
  - {who: [p2, p2, p1], edge: [1, 2, 4, 0, 2], call: [heehaw, silence, moo_moo], mods: [dog, cow, parrot]}
  - {who: [p2, p2, p1], edge: [0, 1, 3, 4, 1], call: [heehaw, silence, moo_moo], mods: [donkey, dog, cow, parrot]}
