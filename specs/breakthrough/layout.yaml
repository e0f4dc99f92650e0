# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Breakthrough
  components:
    Cell: {colour: sand}
    Player:
      items:
        p1: {icon: ▼}
        p2: {icon: ▲}
  fields:
    Player.ways: {display: hidden}
    Player.goal: {display: hidden}
    Player.goal_row: {is: me.goal}
