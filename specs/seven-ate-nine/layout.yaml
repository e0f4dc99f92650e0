# How the tables draw the game. Nothing here changes a rule.
layout:
  title: 7 ate 9
  components:
    Number:
      items:
        1: {colour: red}
        2: {colour: orange}
        3: {colour: yellow}
        4: {colour: green}
        5: {colour: teal}
        6: {colour: blue}
        7: {colour: purple}
        8: {colour: pink}
        9: {colour: brown}
        10: {colour: sand}
    Card: {caption: "", look_of: number, sorted_by: number}
  fields:
    deck: {display: count}
    stalls: {display: hidden}
    mistakes: {display: hidden}
    Player.pile: {display: count}
