playspec: 1
scenario: Each way to play a queen against a king
start: opening
given: {p1.card: Q, p2.card: K}
steps:
  - move: "{moves}"
    scores: {p1: "{scores[0]}", p2: "{scores[1]}"}
    winners: "{winner}"
cases:
  - {moves: [p1 check, p2 check], scores: [-1, 1], winner: p2}
  - {moves: [p1 bet, p2 call], scores: [-2, 2], winner: p2}
  - {moves: [p1 bet, p2 fold], scores: [1, -1], winner: p1}
  - {moves: [p1 check, p2 bet, p1 call], scores: [-2, 2], winner: p2}
  - {moves: [p1 check, p2 bet, p1 fold], scores: [-1, 1], winner: p2}
---
playspec: 1
scenario: A bet cannot be raised
steps:
  - legal: [p1 check, p1 bet]
    move: p1 bet
  - legal: [p2 call, p2 fold]
---
playspec: 1
scenario: Cards are shown at a showdown, and not after a fold
force: {draw: [K, J]}
start: deal
steps:
  - sees:
      p1: {p1.card: K, p2.card: "?", deck: ["?"]}
      p2: {p1.card: "?", p2.card: J}
  - move: [p1 bet, "p2 {answer}"]
    sees:
      p2: {p1.card: "{seen}", deck: ["?"]}
cases:
  - {answer: call, seen: K}
  - {answer: fold, seen: "?"}
