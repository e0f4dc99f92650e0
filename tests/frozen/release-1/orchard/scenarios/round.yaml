playspec: 1
scenario: A walk picks the fruit, and the higher bid buys from the cart
start: walking
given: {a2.crop: cherry, c2.crop: quince, cart: [pear, apple]}
force: {roll: [1]}
steps:
  - legal: [p1 walk b1, p1 walk a2, p1 walk c2, p1 walk b3]
    move: p1 walk a2
  - move: p2 walk c2
  - refused: p1 discard pear
    move: p1 pass
  - move: p2 pass
  - move: p2 offer 1
  - move: p1 offer 2
    expect: {p1.hand: [pear, cherry], p1.coins: 1, p2.coins: 4, "p1.picked[red]": 1}
---
playspec: 1
scenario: Red fruit is worth double in a red year
mods: [red-year]
start: walking
steps:
  - expect: {worth_of(cherry): 6, worth_of(pear): 2}
