playspec: 1
scenario: Goods and coins change hands when an offer is accepted
start: market
given: {p1.hand: [salt, salt], p2.hand: [silk], p1.coins: 5, p2.coins: 5}
steps:
  - move: [p1 trade p2, p1 give salt, p1 give salt, p1 ask silk, p1 ask_coins 2, p1 propose]
  - legal: [p2 accept, p2 refuse, p2 counter]
    move: p2 accept
    expect: {p1.hand: [silk], p2.hand: [salt, salt], p1.coins: 7, p2.coins: 3}
    to_move: [p1]
---
playspec: 1
scenario: One may ask for what the other does not hold, and it cannot be accepted
start: market
given: {p1.hand: [salt], p2.hand: [silk]}
steps:
  - move: [p1 trade p2, p1 give salt, p1 ask clay, p1 propose]
  - legal: [p2 refuse, p2 counter]
    move: p2 refuse
    expect: {p1.hand: [salt], p2.hand: [silk]}
---
playspec: 1
scenario: A counter-offer must be taken or left
start: market
given: {p1.hand: [salt, tea], p2.hand: [silk]}
steps:
  - move: [p1 trade p2, p1 give salt, p1 ask silk, p1 propose, p2 counter]
  - move: [p2 give silk, p2 ask salt, p2 ask tea, p2 propose]
  - legal: [p1 accept, p1 refuse]
    move: p1 accept
    expect: {p1.hand: [silk], p2.hand: [salt, tea]}
---
playspec: 1
scenario: Nothing is given away, even to a team-mate
start: market
given: {p1.hand: [salt]}
steps:
  - move: [p1 trade p3, p1 give salt]
  - refused: p1 propose
---
playspec: 1
scenario: Team-mates add up their points, and win together
parameters: {days: 1}
start: market
given: {p2.filled: [Wedding], p1.filled: [Kiln], p3.filled: [Dyer], p4.filled: []}
steps:
  - move: [p1 pass, p2 pass, p3 pass, p4 pass]
    scores: {p1: 12, p2: 10, p3: 12, p4: 10}
    winners: [p1, p3]
