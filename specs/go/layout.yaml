# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Go
  components:
    Point: {colour: sand}
    Player:
      items:
        p1: {icon: ●, colour: black}
        p2: {icon: ○, colour: white}
  fields:
    ko: {icon: ×, only_if_any: true}
    passes: {only_if_any: true}
    moves: {logged: false}
