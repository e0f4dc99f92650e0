# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Tic-tac-toe
  components:
    Player:
      items:
        p1: {icon: X}
        p2: {icon: O}
