playspec: 1
scenario: Tokens, decks, buildings and markers at the start (EN-1, EN-2, EN-3, EN-6)
cases:
  - {players: 3}
  - {players: 4}
  - {players: 5}
steps:
  - expect:
      count(region.tokens) for region in Region: [0, 6, 6, 7, 7, 8, 8]
      count(City where it.token): 27
      count(Connection where it.token): 26
      count(Token): 95
      count(Card): 48
      count(stock): 45
      Deck.europe.cards: [europe_0, europe_1, europe_2, europe_3, europe_4, europe_5]
      Deck.india.cards: [india_governor, india_1, india_2, india_3, india_4, india_5]
      all(player.vacant[0] == colonial_house for player in players): true
      p3.vacant: [colonial_house]
      p3.staffed: []
      industry(p3) + culture(p3) + finance(p3) + politics(p3): 0
      p3.harbor: 2
      p3.supply: 28
      Region where is_open(it): [europe]
---
playspec: 1
scenario: A roll picks the first player (EN-2)
start: setup
cases:
  - {roll: 1, seat: p1}
  - {roll: 3, seat: p3}
force: {roll: ["{roll}"]}
steps:
  - to_move: ["{seat}"]
---
playspec: 1
scenario: A rival sees every card, token and marker (EN-4)
start: acting
given:
  p1.cards: [india_1]
  p1.face_down: [slavery_0]
  p1.tokens: [attack]
  Region.africa.tokens: [finance, culture]
  Deck.africa.cards: [africa_4, africa_5]
steps:
  - sees:
      p2:
        p1.cards: [india_1]
        p1.face_down: [slavery_0]
        p1.tokens: [attack]
        p1.harbor: 4
        Region.africa.tokens: [finance, culture]
        Deck.africa.cards: [africa_4, africa_5]
---
playspec: 1
scenario: Opening with a Workshop gives build level 2 in round 2 (example 1, EN-5, EN-8, EN-9)
start: building
given: {first_player: p1}
steps:
  - legal: [p1 build market, p1 build shipyard, p1 build workshop]
  - move: [p1 build workshop, p2 build market, p3 build market]
    expect: {industry(p1): 2}
  - move: [p1 pass_round, p2 pass_round, p3 pass_round]
    expect: {first_player: p2}
  - refused: p2 build bank
    move: [p2 build market, p3 build market]
  - refused: p1 build docks
    move: p1 build bank
    to_move: [p2]
---
playspec: 1
scenario: Opening with a Shipyard allows both Ship and Occupy (example 1, EN-3, EN-11, EN-16)
start: building
given:
  first_player: p1
  Region.africa.tokens: [industry]
  eu1.token: industry
steps:
  - move: [p1 build shipyard, p2 build market, p3 build market]
    expect: {p1.harbor: 4}
  - move: [p1 activate shipyard, p1 ship africa, p2 pass_round, p3 pass_round]
    expect: {p1.harbor: 2}
  - move: [p1 activate colonial_house, p1 occupy eu1]
    expect: {industry(p1): 2, p1.harbor: 0}
---
playspec: 1
scenario: Opening with a Market draws Slavery 0 with no presence (example 1, EN-29, EN-30)
start: building
given: {first_player: p1}
steps:
  - move: [p1 build market, p2 build market, p3 build market, p1 activate market]
  - legal: [p1 draw europe_0, p1 draw slavery_0]
    move: p1 draw slavery_0
    expect: {industry(p1): 2, p1.harbor: 3}
