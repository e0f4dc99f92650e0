# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Kuhn Poker
  components:
    Card:
      items:
        J: {label: Jack, colour: green}
        Q: {label: Queen, colour: pink}
        K: {label: King, colour: yellow}
  fields:
    deck: {display: count}
    taker: {label: pot goes to}
    Player.stake: {icon: ¤, colour: yellow}
    pot: {is: pot, icon: ¤, colour: yellow}
