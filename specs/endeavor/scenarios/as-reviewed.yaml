playspec: 1
scenario: A sixth building must wait for the next round, and tokens do not count (EN-15, EN-17)
mods: [as-reviewed]
start: acting
given:
  first_player: p1
  p1.harbor: 20
  p1.vacant: [shipyard, shipyard, shipyard, shipyard, shipyard, guildhall]
  p1.tokens: [ship_or_draw, ship_or_draw]
  Region.india.tokens: [culture, culture, culture, culture, culture, culture, culture, culture]
steps:
  - move: [p1 spend ship_or_draw, p1 ship india, p2 pass_round, p3 pass_round]
  - move: [p1 activate shipyard, p1 ship india, p1 activate shipyard, p1 ship india]
  - move: [p1 activate shipyard, p1 ship india, p1 activate shipyard, p1 ship india]
  - move: [p1 activate shipyard, p1 ship india]
  - legal: [p1 spend ship_or_draw, p1 pass_round]
    move: p1 pass_round
  - move: [p2 build workshop, p3 build workshop, p1 build workshop, p1 free shipyard]
  - move: [p2 pass_round, p3 pass_round, p1 activate guildhall]
