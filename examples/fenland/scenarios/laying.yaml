playspec: 1
scenario: A tile goes beside the fen, and matches what it touches
players: 2
start: play
given:
  centre.tile: spring
  offer: [channel]
steps:
  # The spring's stream runs north. A channel looks the same after half a turn.
  - legal: [p1 lay channel s1 1, p1 lay channel w1 0, p1 lay channel e1 0, p1 lay channel n1 0]
---
playspec: 1
scenario: A closed stream pays a point a tile, and its warden goes home
players: 2
start: play
given:
  centre.tile: spring
  offer: [bend, pool, thicket]
steps:
  - move: [p1 lay bend n1 1, p1 post stream]
    expect: {p1.wardens: 3, p1.points: 0, "open_ends(n1, stream)": 1}
  - refused: p2 lay pool n1e1 0
    move: [p2 lay pool n1e1 3, p2 pass]
    expect: {p1.points: 3, p1.wardens: 4, p2.points: 0, n1.warden: none}
---
playspec: 1
scenario: Rivals share a wood
players: 2
start: play
given:
  Cell.tile: {centre: spring, e1: thicket}
  Cell.turn: {e1: 1}
  offer: [belt, belt, thicket]
steps:
  - move: [p1 lay belt e2 1, p1 post wood, p2 lay belt e3 1, p2 post wood]
  - move: p1 lay thicket e4 3
    expect: {p1.points: 4, p2.points: 4, e2.warden: none, e3.warden: none}
---
playspec: 1
scenario: Two streams on one tile stay apart
players: 2
start: play
given:
  Cell.tile: {centre: spring}
  offer: [oxbows, pool, pool]
steps:
  # The brook runs from south to west, and the stream from north to east.
  - move: [p1 lay oxbows n1 0, p1 post stream, p2 lay pool n1w1 1, p2 post stream]
    expect: {p2.points: 3, p1.points: 0, n1.warden: p1}
  - move: p1 lay pool n2 2
    expect: {p1.points: 0, "open_ends(n1, stream)": 1}
---
playspec: 1
scenario: An offer that fits nowhere goes back in the box
players: 2
parameters: {reach: 1}
start: play
given:
  Cell.tile: {centre: spring, e1: bend, w1: channel, s1: channel}
  Cell.turn: {s1: 1}
  offer: [thicket, belt]
  bag: [pool]
steps:
  - expect: {count(box): 2}
    to_move: [p2]
---
playspec: 1
scenario: Nobody posts two wardens on one stream, and one that is left out costs a point
players: 2
start: play
given:
  Cell.tile: {centre: spring}
  offer: [channel, channel, channel]
  bag: []
steps:
  - move: [p1 lay channel n1 0, p1 post stream, p2 lay channel n2 0, p2 pass, p1 lay channel n3 0]
    scores: {p1: -1, p2: 0}
    winners: [p2]
