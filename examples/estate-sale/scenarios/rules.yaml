playspec: 1
scenario: The highest bidder pays the second bid, and purses and bids stay secret
players: 3
start: bidding
given: {lot: piano, p1.purse: 9, p2.purse: 12, p3.purse: 14}
steps:
  - refused: p1 bid 10
    move: [p1 bid 4, p2 bid 11, p3 bid 6]
    expect: {p1.purse: 9, p2.purse: 6, p3.purse: 14, p2.bought: [piano]}
    sees: {p1: {p1.purse: 9, p2.purse: "?", p2.offer: "?"}}
---
playspec: 1
scenario: A tie leaves the lot unsold, and two coins left are a point
start: bidding
given: {attic: [], lot: piano, p1.purse: 9, p2.purse: 5, p2.bought: [kettle]}
steps:
  - move: [p1 bid 5, p2 bid 5]
    expect: {unsold: [piano]}
    scores: {p1: 4, p2: 5}
---
playspec: 1
scenario: A purse is 8 coins and a roll
start: inheriting
force: {roll: [1, 6]}
steps:
  - expect: {p1.purse: 9, p2.purse: 14}
