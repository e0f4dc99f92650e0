# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Liar's Dice
  fields:
    Player.cup: {label: dice showing}
    bidder: {label: last bidder, logged: false}
    bid_count: {label: dice bid, only_if_any: true}
    bid_face: {label: showing, only_if_any: true}
  actions:
    liar: {label: call it a lie}
