playspec: 1
scenario: TT-8, TT-10. A wrong edge takes the table, with the card just laid (example 2)
players: 3
start: rounds
force: {draw: [cat1, goatP, cow2]}
steps:
  - move: [p1 open 3, p2 lay meow 4, p3 lay silence 0]
    expect:
      count(p.pile) for p in players: [39, 39, 42]
      Edge where it.cards: []
    to_move: [p3]
---
playspec: 1
scenario: TT-8. It is a mistake to answer {card} on edge 0 with {answer}
players: 3
start: rounds
force: {draw: ["{card}", goat]}
steps:
  - move: [p1 open 0, "p2 lay {answer}"]
    expect:
      count(p.pile) for p in players: [39, 41, 40]
    to_move: [p2]
cases:
  - {card: cat1, answer: woof 1}
  - {card: cat1, answer: meow_meow 1}
  - {card: cat2, answer: meow 1}
  - {card: cat1, answer: silence 1}
  - {card: cat, answer: meow 1}
  - {card: catP, answer: meow_meow 2}
  - {card: catP, answer: silence 1}
  - {card: cat, answer: silence 0}
---
playspec: 1
scenario: TT-8. A final tarantula that is laid wrongly starts no race and does not win
players: 3
start: rounds
given: {p1.pile: [cat, dog], p2.pile: [tarantula]}
steps:
  - move: [p1 open 0, p2 lay silence 3]
  - refused: [p1 slap, p3 slap]
    expect: {count(p2.pile): 2}
    to_move: [p2]
---
playspec: 1
scenario: TT-9. Two seconds are in time; any later, no card is laid (example 3)
players: 3
start: rounds
force: {draw: [cat1, goatP]}
steps:
  - {at: 1000, move: p1 open 3}
  - {at: 3000, move: p2 lay meow 4}
  - {at: 5000, allowed: p3 lay silence 1}
  - at: 5001
    refused: p3 lay silence 1
    expect:
      count(p.pile) for p in players: [39, 39, 42]
    to_move: [p3]
---
playspec: 1
scenario: TT-10. The cards that are taken are shuffled out of sight
players: 3
start: rounds
given: {p1.pile: [cat, dog], p2.pile: [goat, cow]}
steps:
  - move: [p1 open 0, p2 lay baa 1]
    expect:
      sorted(p2.pile by it): [cat, cow, goat]
    sees:
      p1: {p2.pile: ["?", "?", "?"]}
      p2: {p2.pile: ["?", "?", "?"]}
---
playspec: 1
scenario: TT-10, TT-11. The loser opens a round that has no last card
players: 3
start: rounds
force: {draw: [cat2, goat2, dog]}
steps:
  - move: [p1 open 0, p2 lay silence 1]
  - legal: [p2 open 0, p2 open 1, p2 open 2, p2 open 3, p2 open 4]
    expect: {last_card: none}
  - move: p2 open 4
    expect: {laid: [dog], penalties: 1}
    to_move: [p3]
---
playspec: 1
scenario: TT-12. Moves out of turn, and slaps without a tarantula, are refused
players: 3
start: rounds
force: {draw: [cat]}
steps:
  - refused: [p2 open 0, p1 slap, p1 lay silence 0]
  - move: p1 open 0
  - refused: [p1 lay silence 1, p3 lay silence 1, p2 open 1, p1 slap, p2 slap]
    allowed: p2 lay silence 1
