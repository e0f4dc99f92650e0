# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Connect Four
  components:
    Cell: {colour: blue}
    Player:
      items:
        p1: {icon: ●, colour: red}
        p2: {icon: ◆, colour: yellow}
  actions:
    drop: {label: drop a disc in at}
