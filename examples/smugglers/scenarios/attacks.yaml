playspec: 1
scenario: A rival with no reaction is still asked, so that their hand stays secret
start: turn
given: {p1.hand: [pirate, rowboat], p2.hand: [rowboat]}
steps:
  - move: [p1 play pirate, p1 rival p2]
  - legal: [p2 pass]
    move: p2 pass
    expect: {p1.chests: 4, p2.chests: 2}
---
playspec: 1
scenario: A lookout in a hidden hand stops the attack, and draws a card
start: turn
given: {p1.hand: [pirate, rowboat], p2.hand: [lookout], p2.deck: [silk]}
steps:
  - move: [p1 play pirate, p1 rival p2]
    sees: {p1: {p2.hand: ["?"]}}
  - legal: [p2 dodge lookout, p2 pass]
    move: p2 dodge lookout
    expect: {p2.chests: 3, p2.hand: [silk], p2.discards: [lookout]}
    to_move: [p1]
---
playspec: 1
scenario: A fireship turns the attack on the attacker
start: turn
given: {p1.hand: [pirate, lookout], p2.hand: [fireship]}
steps:
  - move: [p1 play pirate, p1 rival p2, p2 ram fireship]
    expect: {p1.chests: 2, p2.chests: 4, wrecks: [fireship]}
  - refused: p1 dodge lookout
---
playspec: 1
scenario: A reaction protects its holder alone
players: 3
start: turn
given: {p1.hand: [squall, rowboat], p2.hand: [lookout], p3.hand: []}
steps:
  - move: [p1 play squall, p2 dodge lookout]
    expect: {p2.discards: [lookout], p3.discards: [leak]}
    to_move: [p1]
---
playspec: 1
scenario: The victim of customs picks what to discard
start: turn
given: {p1.hand: [customs, rowboat], p2.hand: [sloop, silk]}
steps:
  - move: [p1 play customs, p2 pass]
  - legal: [p2 seized sloop, p2 seized silk]
    move: p2 seized silk
    expect: {p2.hand: [sloop], p2.discards: [silk]}
---
playspec: 1
scenario: Insurance pays whoever is harmed, even by their own attack
mods: [insurance]
start: turn
given: {p1.hand: [pirate], p1.deck: [sloop], p2.hand: [fireship]}
steps:
  - move: [p1 play pirate, p1 rival p2, p2 ram fireship]
    expect: {p1.hand: [sloop], p2.hand: []}
