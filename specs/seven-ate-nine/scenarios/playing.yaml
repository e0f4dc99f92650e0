playspec: 1
scenario: SN-1, SN-2, SN-3. One card is turned up, the rest are dealt, and anyone may start
steps:
  - expect:
      count(centre): 1
      any(p1.pile[n] < p1.pile[n + 1] for n in 0..15): true     # shuffled: neither falling
      any(p1.pile[n] > p1.pile[n + 1] for n in 0..15): true     # nor rising
      count(players where count(it.pile) == {share} and not it.hand): "{players}"
    legal: "{moves}"
cases:
  - {players: 2, share: 36, moves: [p1 draw, p2 draw]}
  - {players: 3, share: 24, moves: [p1 draw, p2 draw, p3 draw]}
  - {players: 4, share: 18, moves: [p1 draw, p2 draw, p3 draw, p4 draw]}
---
playspec: 1
scenario: The deck has 73 cards
players: 2
start: playing
steps:
  - expect:
      count(Card where it.step == step) for step in 1..3: [24, 24, 25]
      count(Card where it.number == n) for n in Number: [8, 8, 8, 7, 7, 7, 7, 7, 7, 7]
---
playspec: 1
scenario: SN-4. A draw takes your top card, and only you see it
players: 2
start: playing
given: {p1.pile: [1±1, 2±2, 3±3]}
steps:
  - move: p1 draw
    sees:
      p1: {p1.hand: [1±1], p1.pile: ["?", "?"]}
      p2: {p1.hand: ["?"], p1.pile: ["?", "?"]}
---
playspec: 1
scenario: SN-5, SN-6, SN-8. You may draw with a card that fits, and play in a row (example 1)
players: 2
start: playing
given: {centre: [7±2], p1.hand: [9±3, 5±1, 6±1, 2±2, 7±2]}
steps:
  - allowed: [p1 draw, p1 play 5±1 5]
    refused: [p1 play 6±1 6, p1 play 2±2 2, p1 play 7±2 7]
  - move: p1 play 9±3 9
  - allowed: p1 play 6±1 6
    refused: p1 play 5±1 5
  - move: p1 play 2±2 2
    expect: {centre: [2±2, 9±3, 7±2], p1.hand: [5±1, 6±1, 7±2]}
---
playspec: 1
scenario: SN-6, SN-7. {top} takes {low} or {high}, and nothing else (example 2)
players: 2
start: playing
given:
  centre: ["{top}"]
  p1.hand: [1±2, 2±2, 3±2, 4±2, 5±2, 6±2, 7±2, 8±2, 9±2, 10±2]
steps:
  - allowed: ["p1 play {low}±2 {low}", "p1 play {high}±2 {high}"]
    expect:
      count(p1.hand where fits(it)): 2
cases:
  - {top: 9±2, low: 7, high: 1}
  - {top: 1±3, low: 8, high: 4}
  - {top: 8±2, low: 6, high: 10}
  - {top: 1±1, low: 10, high: 2}
  - {top: 10±3, low: 7, high: 3}
---
playspec: 1
scenario: SN-9. You cannot draw from an empty pile, or play a card that is not in your hand
players: 2
start: playing
given: {centre: [7±2], p1.pile: [], p1.hand: [1±1, 2±1], p2.hand: [9±1], p2.pile: [5±1]}
steps:
  - refused: [p1 draw, p1 play 9±1 9, p2 play 5±1 5]
    allowed: p2 play 9±1 9
---
playspec: 1
scenario: SN-10, SN-11, SN-12. A slow card is judged against the new top card (example 3)
start: playing
players: 3
given: {centre: [5±1], p1.hand: [6±1], p2.hand: [6±2], p3.hand: [4±1]}
steps:
  - {at: 800, allowed: p1 play 6±1 6, move: p2 play 6±2 6}
  - {at: 830, refused: p1 play 6±1 6}
  - at: 860
    move: p3 play 4±1 4
    expect: {centre: [4±1, 6±2, 5±1], p1.hand: [6±1]}
---
playspec: 1
scenario: SN-11. Moves at the same time count as they are received
players: 2
start: playing
given: {centre: [5±1], p1.hand: [6±1], p2.hand: [6±2]}
steps:
  - {at: 800, move: p2 play 6±2 6}
  - {at: 800, refused: p1 play 6±1 6, allowed: p1 draw}
---
playspec: 1
scenario: SN-12, SN-13, SN-14. A misfit is refused; a wrong call buries the card (example 4)
players: 2
start: playing
given:
  centre: [3±3]
  p1.hand: [9±1, 6±2, 1±1, 2±1]
  p1.pile: [1±2, 2±2, 3±2, 4±2, 5±2, 7±2, 8±2, 9±2, 10±2, 1±3]
steps:
  - refused: [p1 play 9±1 9, p1 play 9±1 6]
  - move: p1 play 6±2 10
    expect: {p1.hand: [9±1, 1±1, 2±1], centre: [3±3]}
    sees:
      p2: {p1.pile: ["?", "?", "?", "?", "?", "?", "?", "?", "?", "?", 6±2]}
