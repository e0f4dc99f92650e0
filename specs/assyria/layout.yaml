# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Assyria
  components:
    Hex: {title: Between the rivers, look_of: region, caption: "{crop}"}
    Column: {title: Harvest}
    Dignitary: {title: Dignitaries, caption: "{seats} seats, price {price}, influence {influence}"}
    Region:
      items:
        outer: {colour: sand}
        between: {colour: green}
        north_river: {icon: ≈, colour: blue}
        south_river: {icon: ≈, colour: blue}
    Crop:
      items:
        grape: {colour: purple}
        palm: {colour: green}
        salt: {colour: teal}
        barley: {colour: yellow}
        date: {colour: orange}
    Food: {look_of: crop, caption: "costs {price}"}
  fields:
    Hex.hut: {icon: ⌂}
    Hex.fed: {icon: ✓, colour: green}
    Hex.ziggurat: {icon: Δ}
    Hex.height: {icon: ↑}
    Hex.built_on: {display: hidden}
    Corner.well: {icon: ◎, colour: teal}
    Column.cards: {display: names}
    Dignitary.huts: {icon: ⌂}
    Player.huts: {icon: ⌂}
    food_deck: {display: count}
    discards: {display: count}
    expansion_deck: {display: count}
    box: {display: hidden}
    round_number: {label: round}
    starved: {display: hidden}
