playspec: 1
scenario: CC-49. Three times a round, a turn may move a placed cowboy to another legal spot
players: 3
mods: [kit-carson]
start: casting
given: {order: [p1, p2, p3]}
steps:
  - move: [p1 take banker, p2 take coolie, p3 take mercenary]
  - move: [p1 place gambling, p2 place wages, p3 stop]
  - refused: p1 shift wages
    move: p1 shift gambling
  - refused: [p1 spot gambling, p1 spot wages]
    move: p1 spot ammunition
    expect: {gambling.cowboys: [0, 0, 0], ammunition.cowboys: [1, 0, 0], p1.reserve: 2}
    to_move: [p2]
  - move: [p2 stop, p1 shift ammunition, p1 spot h8, p1 shift h8, p1 spot one_road]
  - refused: p1 shift one_road
    move: [p1 stop, p2 pass, p1 pass]
  - move: [p3 take mercenary, p2 take coolie, p1 take banker, p1 place wages, p2 stop, p3 stop]
  - move: [p1 shift wages, p1 spot gambling]
---
playspec: 1
scenario: CC-14, CC-49. The white cowboy moves only for the Sheriff, and to an empty spot
players: 3
mods: [kit-carson]
start: casting
given: {order: [p1, p2, p3]}
steps:
  - move: [p1 take sheriff, p2 take coolie, p3 take mercenary, p1 place_white gambling]
  - refused: p2 shift_white
    move: [p2 place ammunition, p3 stop, p1 shift_white]
  - refused: [p1 spot ammunition, p1 spot gambling]
    move: [p1 spot wages, p2 place gambling]
    expect: {white_spot: wages, p1.shifts: 1}
---
playspec: 1
scenario: CC-49. Each player scores 1 for each player behind them
players: 3
mods: [kit-carson]
start: last_roads
given: {order: [p2, p3, p1]}
steps:
  - move: [p2 pass, p3 pass, p1 pass]
    scores: {p1: {lead: 0}, p2: {lead: 2}, p3: {lead: 1}}
