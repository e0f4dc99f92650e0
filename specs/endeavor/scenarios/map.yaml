playspec: 1
scenario: Ships fill a track in order and take its tokens, and none goes to Europe (EN-20, EN-21)
start: acting
given:
  first_player: p1
  Player.vacant: {p1: [shipyard], p2: [shipyard]}
  Region.africa.tokens: [finance, politics, culture]
steps:
  - move: p1 activate shipyard
  - legal:
      - p1 ship africa
      - p1 ship south_america
      - p1 ship caribbean
      - p1 ship north_america
      - p1 ship india
      - p1 ship far_east
  - move: [p1 ship africa, p2 activate shipyard, p2 ship africa]
    expect:
      Region.africa.track: [p1, p2]
      p1.tokens: [finance]
      p2.tokens: [politics]
      is_open(africa): false
      Deck.africa.cards[0]: africa_governor
---
playspec: 1
scenario: A ship to an open region adds presence on its sea, and gains nothing (EN-7, EN-21)
start: acting
given:
  first_player: p1
  p1.vacant: [shipyard]
  Region.africa.track: [p2, p2, p2, p2, p2, p2]
steps:
  - move: [p1 activate shipyard, p1 ship africa]
    expect:
      Region.africa.sea[p1]: 1
      presence(p1, africa): 1
      count(Region.africa.track): 6
      p1.tokens: []
      p2.cards: []
---
playspec: 1
scenario: Presence counts the track, the sea and the cities of one region (EN-7)
start: acting
given:
  Region.africa.track: [p1, p2, p1, p2, p2, p2]
  Region.africa.sea: {p1: 4, p2: 1}
  City.holder: {af1: p1, af2: p2, eu1: p1, eu2: p1, eu3: p2}
steps:
  - expect:
      presence(p1, region) for region in Region: [2, 7, 0, 0, 0, 0, 0]
---
playspec: 1
scenario: A tie for the Governor goes to the later marker, even after a pass (example 3)
text: EN-6, EN-22.
players: 4
start: acting
given:
  first_player: p1
  p4.vacant: [shipyard]
  Region.africa.track: [p1, p2, p2, p1, p3]
  Region.africa.tokens: [culture]
steps:
  - move: [p1 pass_round, p2 pass_round, p3 pass_round, p4 activate shipyard, p4 ship africa]
    expect:
      p4.tokens: [culture]
      p1.cards: [africa_governor]
      industry(p1): 2
      finance(p1): 1
      is_open(africa): true
      Deck.africa.cards[0]: africa_1
---
playspec: 1
scenario: The Governor goes to the most markers, and then to the last of them (EN-22)
start: acting
cases:
  - {track: [p2, p2, p2, p3, p1], leader: p2}
  - {track: [p2, p3, p3, p2, p1], leader: p1}
  - {track: [p2, p2, p3, p3, p3], leader: p3}
given:
  first_player: p1
  p1.vacant: [shipyard]
  Region.africa.track: "{track}"
steps:
  - move: [p1 activate shipyard, p1 ship africa]
    expect: {owner_of(africa_governor): "{leader}"}
---
playspec: 1
scenario: Markers on tracks and seas cannot be attacked, score nothing and stay (EN-23)
start: acting
given:
  first_player: p1
  p1.vacant: [barracks]
  Region.africa.track: [p1, p2, p2, p2, p2, p2]
  Region.africa.sea: {p2: 2}
  p2.harbor: 0
  rounds_played: 6
steps:
  - legal: [p1 pass_round]
  - move: [p1 pass_round, p2 pass_round, p3 pass_round]
    expect: {"presence(p2, africa)": 7}
    scores: {p2: {no_governor: 3, total: 3}}
---
playspec: 1
scenario: Occupy an empty city in Europe, or in an open region with presence (EN-6, EN-24)
start: acting
given:
  first_player: p1
  Region.africa.track: [p1, p2, p2, p2, p2, p2]
  Region.south_america.track: [p2, p2, p2, p2, p2, p2]
  Region.india.track: [p1, p1]
  City.holder: {eu1: p2, eu3: p2, eu4: p2, eu5: p2, eu6: p3, eu7: p3, eu8: p3, eu9: p1, af1: p2}
  af2.token: politics
steps:
  - move: p1 activate colonial_house
  - legal: [p1 occupy eu2, p1 occupy eu10, p1 occupy af2]
  - move: p1 occupy af2
    expect: {af2.holder: p1, af2.token: none, p1.tokens: [politics], p1.harbor: 2}
---
playspec: 1
scenario: An attack costs each side a marker, and completes two connections (example 4)
text: EN-25, EN-27.
start: acting
given:
  first_player: p1
  p1.vacant: [barracks]
  p1.harbor: 3
  Player.supply: {p1: 20, p2: 20}
  City.holder: {eu2: p1, eu3: p2, eu4: p1}
  City.token: {}
  Connection.token: {eu2-eu3: culture, eu3-eu4: finance, eu3-ca1: politics}
steps:
  - move: [p1 activate barracks, p1 attack eu3]
    expect:
      eu3.holder: p1
      p1.harbor: 0
      p1.supply: 21
      p2.supply: 21
      p2.harbor: 4
      p1.tokens: [culture, finance]
---
playspec: 1
scenario: An attack needs presence overseas but not in Europe, and never a connection (EN-26)
start: acting
given:
  first_player: p1
  p1.vacant: [barracks]
  Region.africa.track: [p1, p2, p2, p2, p2, p2]
  Region.south_america.track: [p2, p2, p2, p2, p2, p2]
  Region.caribbean.track: [p2, p2, p2, p2, p2, p2, p2]
  City.holder: {eu9: p3, af2: p2, sa1: p2, ca1: p1, ca3: p3}
steps:
  - move: p1 activate barracks
  - legal: [p1 attack eu9, p1 attack af2, p1 attack ca3]
---
playspec: 1
scenario: Only the first to control a connection takes its token (EN-27, EN-28)
start: acting
given:
  first_player: p1
  p2.vacant: [barracks, barracks]
  p2.harbor: 6
  City.holder: {eu1: p1}
  City.token: {eu2: industry}
  Connection.token: {eu1-eu2: culture, eu2-eu3: finance}
steps:
  - move: [p1 activate colonial_house, p1 occupy eu2]
    expect: {p1.tokens: [industry, culture]}
  - move: [p2 activate barracks, p2 attack eu1, p3 pass_round, p1 pass_round]
    expect:
      controls(p1, "eu1-eu2"): false
  - move: [p2 activate barracks, p2 attack eu2]
    expect:
      controls(p2, "eu1-eu2"): true
      p1.tokens: [industry, culture]
      p2.tokens: []
---
playspec: 1
scenario: Whoever loses a city loses presence, but keeps their cards (EN-28)
start: acting
given:
  first_player: p1
  p1.vacant: [fortress]
  eu1.holder: p2
  p2.cards: [europe_1]
steps:
  - move: [p1 activate fortress, p1 attack eu1]
    expect:
      presence(p2, europe): 0
      p2.cards: [europe_1]
