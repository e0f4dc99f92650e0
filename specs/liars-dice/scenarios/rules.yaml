playspec: 1
scenario: "Sixes are wild: a bid of {bid} against 2 3 and 3 6"
parameters: {dice: 2}
start: bidding
given: {p1.cup: [2, 3], p2.cup: [3, 6]}
steps:
  - move: ["p1 bid {bid}", p2 liar]
    winners: ["{winner}"]
cases:
  - {bid: 3 3, winner: p1}
  - {bid: 4 3, winner: p2}
  - {bid: 1 5, winner: p1}
  - {bid: 2 6, winner: p2}
---
playspec: 1
scenario: A bid must be higher than the last, and only a bid can be called a lie
steps:
  - refused: p1 liar
    move: p1 bid 1 5
  - allowed: [p2 bid 1 6, p2 bid 2 1]
    refused: [p2 bid 1 5, p2 bid 1 4]
    move: p2 bid 2 6
  - legal: [p1 liar]
---
playspec: 1
scenario: Each sees only their own dice
parameters: {dice: 2}
start: rolling
force: {roll: [5, 1, 4, 4]}
steps:
  - expect: {p1.cup: [1, 5], p2.cup: [4, 4]}
    sees:
      p1: {p1.cup: [1, 5], p2.cup: "?"}
      p2: {p1.cup: "?", p2.cup: [4, 4]}
