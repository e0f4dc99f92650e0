# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Super Circles
  components:
    Colour:
      items:
        blue: {icon: B}
        green: {icon: G}
        pink: {icon: P}
        yellow: {icon: Y}
    Card: {caption: "", stripes: colours}
  fields:
    deck: {display: count}
    banned_ring: {only_if_any: true}
    stalls: {display: hidden}
    mistakes: {display: hidden}
    Player.pile: {display: count}
