# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Fenland
  components:
    Part:
      caption: " "
      items:
        marsh: {icon: ".", colour: sand}
        stream: {icon: S, colour: blue}
        brook: {icon: B, colour: teal}
        wood: {icon: W, colour: green}
        copse: {icon: C, colour: "#8fbf4a"}
    Player:
      items:
        p1: {colour: red}
        p3: {colour: purple}
  fields:
    bag: {display: count}
    box: {display: count, only_if_any: true}
    latest: {display: hidden}
