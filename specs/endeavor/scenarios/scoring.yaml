playspec: 1
scenario: A final score of 40, or 37 by the rulebook (example 8)
text: EN-39, EN-40, EN-41, EN-42. The tracks stand at 9, 7, 5 and 4.
start: last_discards
cases:
  - {mods: [], tracks: 25, total: 40}
  - {mods: [rulebook], tracks: 22, total: 37}
given:
  Player.vacant: {p1: [workshop, workshop, workshop, theater, theater, bank]}
  Player.staffed: {p1: [university, shipyard]}
  Player.tokens: {p1: [culture, culture, finance, finance, politics, politics, politics, politics]}
  Player.cards: {p1: [africa_4]}
  Player.face_down: {p1: [slavery_0]}
  City.holder: {eu5: p1, eu6: p1, af1: p1, af2: p1}
  p1.harbor: 5
steps:
  - scores:
      p1:
        tracks: "{tracks}"
        cities: 5
        connections: 3
        building_icons: 3
        card_icons: 1
        no_governor: 3
        harbor_markers: 1
        discarded_slavery: -1
        total: "{total}"
---
playspec: 1
scenario: Play goes on after round 6, and ends after round 7 (EN-8, EN-39)
start: acting
cases:
  - {played: 5, over: false}
  - {played: 6, over: true}
given:
  first_player: p1
  rounds_played: "{played}"
steps:
  - move: [p1 pass_round, p2 pass_round, p3 pass_round]
    expect: {rounds_played == 7: "{over}"}
    over: "{over}"
---
playspec: 1
scenario: A connection scores only for the holder of both its cities (EN-39)
start: last_discards
given:
  City.holder: {eu8: p1, in1: p1, in2: p2, in3: p1}
steps:
  - scores:
      p1: {cities: 4, connections: 1}
      p2: {cities: 1, connections: 0}
---
playspec: 1
scenario: A track may pass 15, but scores no more (EN-5, EN-40)
start: last_discards
given:
  Player.vacant: {p1: [workshop, workshop, workshop, workshop, workshop]}
  Player.staffed: {}
  Player.tokens: {p1: [industry, industry, industry, industry, industry]}
  Player.cards: {p1: [africa_1]}
steps:
  - expect: {industry(p1): 17}
    scores: {p1: {tracks: 15}}
---
playspec: 1
scenario: Held Slavery, action tokens and markers on buildings score nothing of their own
text: EN-17, EN-38, EN-41, EN-42. The Governor gives 3 on tracks and 1 Glory, but costs the bonus.
start: last_discards
given:
  Player.vacant: {}
  Player.staffed: {p1: [market, barracks, docks]}
  Player.tokens: {p1: [attack, payment]}
  Player.cards: {p1: [slavery_0, africa_governor]}
  Player.face_down: {p2: [slavery_1, slavery_2]}
  Player.harbor: {p1: 2, p2: 6}
  City.holder: {}
steps:
  - scores:
      p1: {tracks: 5, card_icons: 1, discarded_slavery: 0, no_governor: 0, total: 6}
      p2: {discarded_slavery: -2, no_governor: 3, harbor_markers: 2, total: 3}
---
playspec: 1
scenario: The most Glory wins, and a tie is shared (EN-43)
start: last_discards
cases:
  - {harbor: 9, winners: [p2]}
  - {harbor: 8, winners: [p1, p2]}
given:
  Player.vacant: {}
  Player.staffed: {}
  Player.tokens: {}
  Player.cards: {}
  Player.face_down: {}
  City.holder: {}
  Player.harbor: {p1: 6, p2: "{harbor}", p3: 5}
steps:
  - winners: "{winners}"
