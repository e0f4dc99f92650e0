playspec: 1
scenario: Stopping banks the stake, and a 1 loses it
force: {roll: [4, 6, 5, 1]}
steps:
  - move: [p1 roll, p1 roll]
    expect: {at_stake: 10, p1.banked: 0}
  - move: [p1 stop, p2 roll, p2 roll]
    expect: {at_stake: 0, p1.banked: 10, p2.banked: 0}
    to_move: [p1]
---
playspec: 1
scenario: You may stop with nothing at stake
players: 3
steps:
  - move: [p1 stop, p2 stop]
    to_move: [p3]
---
playspec: 1
scenario: With enough to win you must stop, and only then do you win
given: {p1.banked: 95}
force: {roll: [3, 2]}
steps:
  - move: [p1 roll, p1 roll]
    over: false
  - legal: [p1 stop]
    move: p1 stop
    winners: [p1]
    scores: {p1: 100, p2: 0}
---
playspec: 1
scenario: The 1,000th decision ends the game in a draw, unless it wins
given: {decisions: 998, p2.banked: 90}
steps:
  - move: p1 stop
    over: false
  - given: {at_stake: "{stake}"}
    move: p2 stop
    winners: "{winners}"
cases:
  - {stake: 9, winners: []}
  - {stake: 10, winners: [p2]}
