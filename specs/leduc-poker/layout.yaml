# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Leduc Poker
  components:
    Card:
      items:
        JS: {label: J♠, colour: grey}
        JH: {label: J♥, colour: red}
        QS: {label: Q♠, colour: grey}
        QH: {label: Q♥, colour: red}
        KS: {label: K♠, colour: grey}
        KH: {label: K♥, colour: red}
  fields:
    deck: {display: count}
    Card.rank: {display: hidden}
    Player.stake: {icon: ¤, colour: yellow}
    Player.has_folded: {label: folded, only_if_any: true}
    pot: {is: sum(player.stake for player in players), icon: ¤, colour: yellow}
    shared: {label: shared card}
    raises: {label: raises in this round}
  actions:
    call: {label: call or check}
