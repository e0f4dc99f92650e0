playspec: 1
scenario: A pair beats a higher card, and equal ranks split the pot
start: deal
force: {draw: "{cards}"}
steps:
  - move: [p1 raise, p2 call, p1 call, p2 raise, p1 call]
    scores: {p1: "{scores[0]}", p2: "{scores[1]}"}
cases:
  - {cards: [JS, KS, JH], scores: [7, -7]}
  - {cards: [JS, KS, QH], scores: [-7, 7]}
  - {cards: [QS, QH, KH], scores: [0, 0]}
---
playspec: 1
scenario: A round has two raises at most, and only a raise can be folded to
start: deal
force: {draw: [KS, JS]}
steps:
  - legal: [p1 call, p1 raise]
    move: [p1 raise, p2 raise]
  - legal: [p1 fold, p1 call]
    move: p1 fold
    scores: {p1: -3, p2: 3}
    sees:
      p2: {p1.card: "?"}
