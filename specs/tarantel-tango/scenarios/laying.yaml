playspec: 1
scenario: TT-1. The cards are dealt evenly, and nobody sees one
steps:
  - expect:
      count(players where count(it.pile) == {share}): "{players}"
      count(deck): 0
      any(p1.pile[n] < p1.pile[n + 1] for n in 0..15): true     # shuffled: neither falling
      any(p1.pile[n] > p1.pile[n + 1] for n in 0..15): true     # nor rising
    to_move: [p1]
  - given: {p1.pile: [cat, dog], p2.pile: [goat]}
    sees:
      p1: {p1.pile: ["?", "?"], p2.pile: ["?"]}
cases:
  - {players: 2, share: 60}
  - {players: 3, share: 40}
  - {players: 4, share: 30}
  - {players: 5, share: 24}
---
playspec: 1
scenario: TT-1. The deck has 115 animals and 5 tarantulas
players: 3
start: rounds
steps:
  - expect:
      count(Card[tarantula]): 5
      count(Card where it.animal == animal) for animal in Animal: [19, 19, 19, 19, 19, 20]
      count(Card where it.spiders == 1): 42
      count(Card where it.spiders == 2): 18
      count(Card where it.pair): 18
---
playspec: 1
scenario: TT-2. The opener picks any edge, and turns then pass clockwise
players: 3
start: rounds
force: {draw: [cat, goat, cow]}
steps:
  - legal: [p1 open 0, p1 open 1, p1 open 2, p1 open 3, p1 open 4]
  - move: p1 open 2
    sees:
      p3: {Edge.2.cards: [cat]}
    to_move: [p2]
  - {move: p2 lay silence 3, to_move: [p3]}
  - {move: p3 lay silence 4, to_move: [p1]}
---
playspec: 1
scenario: TT-3. After 5 seconds the opening card is laid on edge 0, with no penalty
players: 3
start: rounds
force: {draw: [cat]}
steps:
  - {at: 5000, allowed: p1 open 3}
  - at: 5001
    expect: {first(Edge).cards: [cat], count(p1.pile): 39, penalties: 0}
    to_move: [p2]
---
playspec: 1
scenario: TT-4, TT-5, TT-6. The last card sets the call and the edge (example 1)
players: 3
start: rounds
force: {draw: [cat1, goatP, cow2, dog]}
steps:
  - move: [p1 open 3, p2 lay meow 4, p3 lay silence 1, p1 lay moo_moo 2]
    expect: {laid: [cat1, goatP, cow2, dog], penalties: 0}
    to_move: [p2]
---
playspec: 1
scenario: TT-5. The answer to {card} is {call}
players: 3
start: rounds
force: {draw: ["{card}", cat2]}
steps:
  - move: [p1 open 0, "p2 lay {call} 1"]
    expect: {penalties: 0}
    to_move: [p3]
cases:
  - {card: cat, call: silence}
  - {card: cat1, call: meow}
  - {card: cat2, call: meow_meow}
  - {card: cow1, call: moo}
  - {card: cow2, call: moo_moo}
  - {card: dog1, call: woof}
  - {card: dog2, call: woof_woof}
  - {card: donkey1, call: heehaw}
  - {card: donkey2, call: heehaw_heehaw}
  - {card: goat1, call: baa}
  - {card: goat2, call: baa_baa}
  - {card: parrot1, call: ouch}
  - {card: parrot2, call: ouch_ouch}
---
playspec: 1
scenario: TT-7. A card covers the one on its edge
players: 3
start: rounds
force: {draw: [catP, goatP, cow, dog]}
steps:
  - move: [p1 open 0, p2 lay silence 2, p3 lay silence 4, p1 lay silence 0]
    expect: {first(Edge).cards: [dog, catP], penalties: 0}
