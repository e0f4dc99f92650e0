playspec: 1
scenario: Coins buy what they can afford, and the market refills
start: turn
given:
  p1.hand: [sloop, rowboat]
  market: [chart, lookout, silk, pearls]
  harbour: [pirate]
steps:
  - move: p1 pass
    expect: {p1.purse: 3}
  - legal: [p1 buy chart, p1 buy lookout, p1 pass]
    move: p1 buy chart
    expect:
      market: [lookout, silk, pearls, pirate]
      chart in p1.deck + p1.hand + p1.discards: true
    to_move: [p2]
---
playspec: 1
scenario: A chart draws two cards, shuffling the discards when the deck runs out
start: turn
given: {p1.hand: [chart], p1.deck: [silk], p1.discards: [sloop]}
steps:
  - move: p1 play chart
    expect: {p1.hand: [silk, sloop], p1.discards: []}
---
playspec: 1
scenario: Each shipwright scraps one card
start: turn
given: {p1.hand: [shipwright, shipwright, leak, leak, leak]}
steps:
  - move: [p1 play shipwright, p1 scrap shipwright leak]
  - move: [p1 play shipwright, p1 scrap shipwright leak]
    expect: {wrecks: [leak, leak], p1.hand: [leak]}
  - refused: p1 scrap shipwright leak
---
playspec: 1
scenario: Cargo and chests score, and leaks count against them
parameters: {rounds: 1}
start: turn
given: {p1.hand: [pearls, leak], p2.hand: [silk], p2.chests: 1}
steps:
  - move: [p1 pass, p2 pass]
    scores: {p1: {cargo: 5, treasure: 3}, p2: 4}
    winners: [p1]
