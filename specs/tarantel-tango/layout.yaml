# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Tarantel Tango
  components:
    Edge:
      title: The five edges
      colour: purple
    Animal:
      items:
        cat: {colour: orange}
        cow: {colour: pink}
        dog: {colour: brown}
        donkey: {colour: blue}
        goat: {colour: yellow}
        parrot: {colour: green}
    Card:
      look_of: animal
      label: "{animal}"
      items:
        tarantula: {icon: ✱, colour: red, label: tarantula}
  fields:
    Card.animal: {display: hidden}
    Card.spiders: {label: spiders}
    deck: {display: count}
    laid: {display: hidden}
    last_edge: {icon: ★, label: last card, colour: yellow, logged: false}
    spiders_on_it: {is: "first(last_edge.cards).spiders if last_edge and last_edge.cards else 0", label: spiders on the last card}
    layer: {label: laid by, logged: false}
    penalties: {display: hidden}
    Player.pile: {display: count}
  actions:
    lay: {label: say}
    open: {label: lay a card on}
