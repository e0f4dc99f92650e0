playspec: 1
scenario: A straight route scores each of its connections, and a lone city nothing
mods: [longest-route]
start: last_discards
given:
  City.holder: {eu5: p1, eu6: p1, af1: p1, af2: p1, eu1: p2}
steps:
  - scores:
      p1: {connections: 3, longest_route: 3}
      p2: {longest_route: 0}
      p3: {longest_route: 0}
---
playspec: 1
scenario: A branching route scores only its longest way through
text: Arms of 1, 2 and 3 connections meet at eu3. The route runs from eu1 to ca3.
mods: [longest-route]
start: last_discards
given:
  City.holder: {eu1: p1, eu2: p1, eu3: p1, eu4: p1, ca1: p1, ca2: p1, ca3: p1}
steps:
  - scores:
      p1: {connections: 6, longest_route: 5}
---
playspec: 1
scenario: An attack breaks a route, and only the longer part scores
mods: [longest-route]
start: acting
given:
  first_player: p2
  rounds_played: 6
  p2.vacant: [barracks]
  City.holder: {eu1: p1, eu2: p1, eu3: p1, eu4: p1, eu5: p1, eu6: p1}
steps:
  - expect: {longest_trail(cities_of(p1)): 5}
  - move: [p2 activate barracks, p2 attack eu3, p3 pass_round, p1 pass_round, p2 pass_round]
    scores:
      p1: {connections: 3, longest_route: 2}
---
playspec: 1
scenario: With rulebook and 2 Glory a connection, the longer route decides the game
text: Each has 4 cities, 3 connections and no Governor, which is 10. Industry 3 scores 2.
mods: [longest-route, rulebook]
parameters: {route_glory: 2}
start: last_discards
given:
  Player.vacant: {}
  Player.staffed: {}
  Player.cards: {}
  Player.face_down: {}
  Player.harbor: {}
  Player.tokens: {p1: [industry, industry, industry], p2: [industry, industry, industry]}
  City.holder: {eu2: p1, eu3: p1, eu4: p1, ca1: p1, eu7: p2, eu8: p2, eu9: p2, eu10: p2}
steps:
  - scores:
      p1: {tracks: 2, longest_route: 4, total: 16}
      p2: {tracks: 2, longest_route: 6, total: 18}
    winners: [p2]
