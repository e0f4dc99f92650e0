# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Hex
  components:
    Cell: {colour: sand}
    Player:
      items:
        p1: {icon: ↕, colour: red}
        p2: {icon: ↔, colour: blue}
