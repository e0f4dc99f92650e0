playspec: 1
scenario: The flood clears both rivers, and leaves wells and other huts (AS-16, AS-29)
start: flood
given:
  Hex.hut: {a1: p1, b2: p1, b3: p1, b4: p1, e5: p2}
  Corner.well: {c1-d1-c2: true}
  Player.huts: {p1: 6, p2: 9}
  Dignitary.huts: {}
steps:
  - expect:
      Hex where it.hut: [a1, b3]
      p1.huts: 8
      p2.huts: 10
      count(Corner where it.well): 1
---
playspec: 1
scenario: Three players tie on influence, example 5 (AS-30, AS-31, AS-32, AS-34)
players: 4
start: flood
given:
  reign: 2
  reign_cards: [three, two, four, bonus]
  Dignitary.huts: {higher: [p1], middle: [p2, p2], lower: [p3, p3, p1, p3, p3]}
  Hex.hut: {}
  Player.huts: {p1: 8, p2: 8, p3: 6}
  Player.points: {}
  Player.camels: {}
  Player.offering: {}
  Player.plow: {p1: false, p2: false, p3: false, p4: false}
steps:
  - expect:
      player.points for player in players: [10, 5, 13, 0]
      player.camels for player in players: [1, 0, 4, 0]
      players where it.plow: [p2]
      player.huts for player in players: [10, 10, 10, 10]
      seated: []
---
playspec: 1
scenario: Rank goes by influence, then huts, then the best seat (AS-30, AS-32)
text: Cards of 3, 2 and 4 pay 9, 5 and 2. One hut with the higher dignitary adds 1.
players: 3
start: flood
given:
  reign: 2
  reign_cards: [three, two, four]
  Dignitary.huts: {higher: "{higher}", middle: "{middle}", lower: "{lower}"}
  Player.points: {}
  Player.offering: {}
cases:
  - {higher: [p3], middle: [p2], lower: [p1], points: [2, 5, 10]}
  - {higher: [p3], middle: [p2, p2], lower: [p1, p1], points: [2, 9, 6]}
  - {higher: [], middle: [p1], lower: [p2, p2], points: [5, 9, 0]}
  - {higher: [], middle: [p3, p1, p2], lower: [], points: [5, 2, 9]}
  - {higher: [], middle: [p2, p1], lower: [p1, p2], points: [5, 9, 0]}
  - {higher: [], middle: [], lower: [], points: [0, 0, 0]}
steps:
  - expect:
      player.points for player in players: "{points}"
---
playspec: 1
scenario: Two cards pay only two players, and then leave the game (AS-32)
players: 3
start: flood
given:
  reign_cards: [two, four]
  expansion_deck: [three]
  Dignitary.huts: {lower: [p1, p2, p3]}
  Player.points: {}
  Player.offering: {}
steps:
  - expect:
      player.points for player in players: [6, 2, 0]
      box: [two, four]
      reign_cards: [three]
---
playspec: 1
scenario: The bonus card joins reigns 2 and 3, with four players only (AS-31)
text: It lies under the round's card, so it never sets the number of huts.
start: flood
given:
  reign: "{reign}"
  expansion_deck: [two]
cases:
  - {players: 4, reign: 1, cards: [two, bonus]}
  - {players: 4, reign: 2, cards: [two, bonus]}
  - {players: 3, reign: 1, cards: [two]}
  - {players: 2, reign: 2, cards: [two]}
steps:
  - expect: {reign_cards: "{cards}"}
---
playspec: 1
scenario: Reign 1 has no bonus card (AS-31)
players: 4
start: farming
steps:
  - expect: {count(reign_cards): 1, bonus in reign_cards: false}
---
playspec: 1
scenario: The second of two players scores the lowest card, example 6, or in reign 1 none (AS-33)
start: flood
given:
  reign: "{reign}"
  reign_cards: "{cards}"
  Dignitary.huts: {lower: [p2, p1]}
  Player.points: {}
  Player.offering: {}
cases:
  - {reign: 3, cards: [three, four, two], first: 9, second: 2}
  - {reign: 2, cards: [four, three, four], first: 11, second: 3}
  - {reign: 1, cards: [three, four], first: 7, second: 0}
steps:
  - expect: {p2.points: "{first}", p1.points: "{second}"}
---
playspec: 1
scenario: The higher dignitary gives 1, 4 or 8 points (AS-34)
start: flood
given:
  reign_cards: []
  Dignitary.huts: {higher: "{huts}"}
  Player.points: {}
  Player.offering: {}
cases:
  - {huts: [p1, p2, p1], points: [4, 1]}
  - {huts: [p1, p1, p1], points: [8, 0]}
steps:
  - expect:
      player.points for player in players: "{points}"
---
playspec: 1
scenario: The lower dignitary's camels stop at ten (AS-18, AS-34)
start: flood
given:
  Dignitary.huts: {lower: [p1, p1, p1]}
  p1.camels: 9
steps:
  - expect: {p1.camels: 10}
---
playspec: 1
scenario: Each ziggurat, of any height, scores the multiplier (AS-35)
start: flood
given:
  Dignitary.huts: {}
  Hex.ziggurat: {a1: p1, b1: p1, e6: p2}
  Hex.height: {a1: 1, b1: 3, e6: 1}
  Player.offering: {p1: "{position}"}
  Player.points: {}
cases:
  - {position: 0, points: 0}
  - {position: 1, points: 2}
  - {position: 2, points: 4}
  - {position: 3, points: 4}
  - {position: 4, points: 6}
  - {position: 5, points: 6}
  - {position: 6, points: 6}
  - {position: 7, points: 8}
steps:
  - expect: {p1.points: "{points}", p1.offering: 0, p2.points: 0}
---
playspec: 1
scenario: The last flood and the final count, example 7 (AS-35, AS-36, AS-37)
start: flood
given:
  reign: 3
  Dignitary.huts: {}
  Hex.ziggurat: {a1: p1, b1: p1, c1: p1, e6: p2}
  Hex.height: {a1: 3, b1: 2, c1: 1, e6: 1}
  Player.offering: {p1: 5}
  Player.camels: {p1: 5}
  Player.plow: {p1: true, p2: false}
  Player.points: {p2: "{rival}"}
cases:
  - {rival: 16, winners: [p1]}
  - {rival: 17, winners: [p1, p2]}
  - {rival: 18, winners: [p2]}
steps:
  - scores:
      p1: {in_play: 9, ziggurats: 6, plow: 1, camels: 2, total: 18}
    winners: "{winners}"
