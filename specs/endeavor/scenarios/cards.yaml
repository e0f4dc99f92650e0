playspec: 1
scenario: With presence 3, a Trade Office takes India 3 but not India 4 (example 5)
text: EN-7, EN-19, EN-29.
start: acting
given:
  first_player: p1
  p1.vacant: [trade_office]
  Region.india.track: [p1, p1, p2, p2, p2, p2, p3, p3]
  in1.holder: p1
  Deck.india.cards: [india_3, india_4, india_5]
steps:
  - move: [p1 activate trade_office, p1 draw india_3]
    expect:
      finance(p1): 3
      politics(p1): 1
      presence(p1, india): 3
      p1.harbor: 3
    to_move: [p2]
---
playspec: 1
scenario: A closed region's deck cannot be drawn from, and nor can a covered card (EN-29, EN-30)
start: acting
given:
  first_player: p1
  p1.vacant: [market]
  Region.india.track: [p1, p1, p1]
  Region.africa.track: [p1, p1, p1, p2, p2, p2]
  Deck.africa.cards: [africa_1, africa_2]
steps:
  - move: p1 activate market
  - legal: [p1 draw europe_0, p1 draw slavery_0, p1 draw africa_1]
---
playspec: 1
scenario: Both decks in Europe use presence there, and count as one region (EN-19, EN-30)
start: acting
given:
  first_player: p1
  p1.vacant: [trade_office]
  City.holder: {eu1: p1, eu5: p1}
  Deck.europe.cards: [europe_2, europe_3]
  slavery.cards: [slavery_2, slavery_3]
steps:
  - move: [p1 activate trade_office, p1 draw europe_2]
  - legal: [p1 draw slavery_2, p1 pass]
---
playspec: 1
scenario: Any discard can be drawn in Europe, by presence there (EN-31)
start: acting
given:
  first_player: p1
  p1.vacant: [trade_office]
  City.holder: {eu1: p1, eu5: p1}
  Region.africa.track: [p1, p1, p1, p1, p1, p1]
  Deck.cards: {africa: [africa_4]}
  discards: [africa_1, india_2, africa_3]
steps:
  - move: p1 activate trade_office
  - legal: [p1 draw africa_1, p1 draw india_2, p1 draw africa_4]
    move: p1 draw africa_1
  - legal: [p1 draw india_2, p1 pass]
    move: p1 draw india_2
    expect: {p1.cards: [africa_1, india_2], discards: [africa_3]}
---
playspec: 1
scenario: The card limit waits until you pass (EN-33, EN-36)
start: acting
given:
  first_player: p1
  p1.cards: [africa_1]
  p1.vacant: [market]
steps:
  - move: [p1 activate market, p1 draw europe_0]
    to_move: [p2]
  - move: [p2 pass_round, p3 pass_round, p1 pass_round]
  - legal: [p1 discard africa_1, p1 discard europe_0]
    move: p1 discard africa_1
    expect: {discards: [africa_1], industry(p1): 0, rounds_played: 1}
---
playspec: 1
scenario: A Governor won after passing is checked against the limit before scoring (EN-33, EN-36)
start: acting
given:
  first_player: p1
  rounds_played: 6
  p1.cards: [caribbean_governor, africa_1]
  p2.vacant: [shipyard]
  Region.africa.track: [p1, p1, p1, p1, p1]
steps:
  - move: [p1 pass_round, p2 activate shipyard, p2 ship africa, p3 pass_round, p2 pass_round]
    over: false
  - legal: [p1 discard africa_governor, p1 discard africa_1, p1 discard caribbean_governor]
    move: p1 discard africa_governor
    expect: {box: [africa_governor], discards: []}
    over: true
---
playspec: 1
scenario: One Governor and one Slavery card are outside a limit of 1 (EN-34, EN-35)
start: acting
cases:
  - {cards: [africa_1, africa_governor, slavery_0], next: p2}
  - {cards: [africa_governor, caribbean_governor], next: p2}
  - {cards: [slavery_0, slavery_1], next: p2}
  - {cards: [africa_1, africa_2], next: p1}
  - {cards: [africa_1, africa_governor, caribbean_governor], next: p1}
  - {cards: [africa_1, slavery_0, slavery_1], next: p1}
given:
  first_player: p1
  p1.cards: "{cards}"
steps:
  - move: p1 pass_round
    to_move: ["{next}"]
---
playspec: 1
scenario: A Slavery card is outside a limit of 4, but not a limit of 5 (EN-34)
start: acting
cases:
  - {cards: [europe_2, europe_3, europe_4, europe_0, slavery_0], limit: 4, next: p2}
  - {cards: [europe_2, europe_3, europe_4, india_5, slavery_0], limit: 5, next: p2}
  - {cards: [europe_2, europe_3, europe_4, india_5, africa_1, slavery_0], limit: 5, next: p1}
given:
  first_player: p1
  p1.vacant: [parliament]
  p1.cards: "{cards}"
steps:
  - move: p1 pass_round
    expect: {card_limit(p1): "{limit}"}
    to_move: ["{next}"]
---
playspec: 1
scenario: Discarding Politics lowers the limit, and forces a second discard (example 7, EN-35)
start: acting
cases:
  - {discards: [p1 discard africa_1], kept: [europe_0, europe_1]}
  - {discards: [p1 discard europe_0, p1 discard africa_1], kept: [europe_1]}
given:
  first_player: p1
  p1.cards: [europe_0, europe_1, africa_1]
steps:
  - move: p1 pass_round
  - move: "{discards}"
    expect: {p1.cards: "{kept}"}
    to_move: [p2]
---
playspec: 1
scenario: A discarded Slavery card stays face down, with no icons and no slot (EN-36)
start: acting
given:
  first_player: p1
  p1.cards: [africa_1, slavery_0, slavery_1]
steps:
  - move: [p1 pass_round, p1 discard slavery_1]
    expect: {p1.face_down: [slavery_1], discards: [], industry(p1): 4, finance(p1): 0}
    to_move: [p2]
---
playspec: 1
scenario: Europe 5 abolishes slavery, which costs 2 Industry and 1 Glory (example 6, EN-37)
text: Without abolition p2 would score 6 for Industry and 3 for no Governor, which is 9.
start: acting
given:
  first_player: p1
  rounds_played: 6
  p1.vacant: [market]
  p1.cards: [slavery_1, slavery_2]
  City.holder: {eu1: p1, eu2: p1, eu3: p1, eu4: p1, eu5: p1}
  Deck.europe.cards: [europe_5]
  p2.vacant: [workshop, workshop]
  p2.cards: [slavery_0]
  p2.harbor: 0
steps:
  - expect: {industry(p2): 6}
  - move: [p1 activate market, p1 draw europe_5]
    expect:
      industry(p2): 4
      p2.face_down: [slavery_0]
      p1.face_down: [slavery_1, slavery_2]
      p1.cards: [europe_5]
      slavery.cards: []
      box: [slavery_3, slavery_4, slavery_5]
  - move: [p2 pass_round, p3 pass_round, p1 pass_round]
    scores: {p2: {tracks: 4, discarded_slavery: -1, total: 6}}
---
playspec: 1
scenario: Abolition outlasts Europe 5, and a lower track takes nothing away (EN-38)
start: acting
given:
  first_player: p1
  p1.vacant: [market]
  p1.cards: [africa_1, africa_2]
  City.holder: {eu1: p1, eu2: p1, eu3: p1, eu4: p1, eu5: p1}
  Deck.europe.cards: [europe_5]
  p2.vacant: [market, docks]
  p2.cards: [slavery_5]
steps:
  - move: [p1 activate market, p1 draw europe_5, p2 activate docks, p2 ship india]
  - move: [p3 pass_round, p1 pass_round, p1 discard europe_5, p1 discard africa_1]
  - given: {eu6.holder: p2}
    move: p2 activate market
    expect: {p2.face_down: [slavery_5], p2.staffed: [market, docks]}
  - legal: [p2 draw africa_1]
