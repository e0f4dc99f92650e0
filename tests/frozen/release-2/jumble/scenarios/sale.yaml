playspec: 1
scenario: A clock pays the rival
start: auction
given: {lot: Aunt's Clock}
steps:
  - move: [p1 bid 2, p2 drop_out]
    at_end_of: auction
    expect: {p1.coins: 4, p2.coins: 7, p1.won: [Aunt's Clock]}
---
playspec: 1
scenario: A piggy bank pays its buyer
like: A clock
given: {lot: Piggy Bank}
steps:
  - move: [p1 bid 2, p2 drop_out]
    expect: {p1.coins: 7}
    sees: {p2: {p1.coins: "?"}}
