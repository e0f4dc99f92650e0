# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Othello
  components:
    Cell: {colour: green}
    Player:
      items:
        p1: {icon: ●, colour: black}
        p2: {icon: ○, colour: white}
