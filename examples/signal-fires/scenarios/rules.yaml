playspec: 1
scenario: A shout costs one, and shows no log to its holder
start: building
given: {p1.hand: [oak1, ash2, pine3], p2.hand: [ash1, oak4, ash3], shouts: 1}
steps:
  - move: p1 shout_wood p2 ash
    sees:
      p1: {p1.hand: ["?", "?", "?"], p2.hand: [ash1, oak4, ash3]}
      p2: {p1.hand: [oak1, ash2, pine3], p2.hand: ["?", "?", "?"]}
  - refused: p2 shout_size p1 1
    move: p2 burn ?2
    expect: {burnt: [oak4], shouts: 1}
---
playspec: 1
scenario: The next size is stacked, and any other slips
start: building
given: {p1.hand: [oak1, ash2, pine3], p2.hand: [ash1, oak3, ash3]}
steps:
  - move: [p1 stack ?1, p2 stack ?2]
    expect: {oak.height: 1, p1.stacked: [oak1], burnt: [oak3], slips: 1}
---
playspec: 1
scenario: The third slip loses for everyone
start: building
given: {p1.hand: [oak2], slips: 2}
steps:
  - move: p1 stack ?1
    over: true
    winners: []
---
playspec: 1
scenario: The last beacon ends the game, and the team shares its logs
start: building
given: {p1.hand: [oak4], p2.stacked: [ash1, ash2], ash.height: 4, oak.height: 3, pine.height: 4}
steps:
  - move: p1 stack ?1
    scores: {p1: 3, p2: 3}
    winners: [p1, p2]
