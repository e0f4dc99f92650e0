# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Hearts
  components:
    Suit:
      items:
        C: {label: clubs, icon: ♣, colour: green}
        D: {label: diamonds, icon: ♦, colour: orange}
        H: {label: hearts, icon: ♥, colour: red}
        S: {label: spades, icon: ♠, colour: blue}
    Rank:
      items:
        T: {label: 10}
    Card: {label: "{rank}{suit}", caption: "", look_of: suit, sorted_by: suit}
  fields:
    deck: {display: count}
    offset: {display: hidden}
    Player.passes_to: {is: me + offset, display: hidden}
    led: {label: suit led, logged: false}
    broken: {label: hearts are broken, colour: red}
  actions:
    give: {label: pass the cards}
