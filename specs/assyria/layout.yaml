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
    Food: {look_of: crop, caption: "price {price}"}
  fields:
    Hex.hut: {icon: ⌂}
    Hex.fed: {display: hidden, logged: true}
    Hex.fed_hut: {is: this.hut and this.fed, icon: ✓, colour: green}
    Hex.off_the_map: {is: not on_map(this), icon: ×, display: faded}
    Column.unused: {is: "this not in Column[:food_columns]", icon: ×, display: faded}
    Player.plow: {label: holds a plow}
    Hex.ziggurat: {icon: Δ}
    Hex.height: {label: ziggurat height, icon: ↑}
    Hex.built_on: {display: hidden}
    Corner.well: {icon: ◎, colour: teal}
    Column.cards: {display: names}
    Dignitary.huts: {icon: ⌂}
    Player.huts: {icon: ⌂}
    Player.points: {label: track points}
    food_deck: {display: count}
    discards: {display: count}
    expansion_deck: {display: count}
    box: {display: hidden}
    huts_this_round: {is: first(reign_cards).value if reign_cards else 0, only_if_any: true}
    reign_cards: {label: "expansion cards, newest first"}
    round_number: {label: round}
    starved: {display: hidden}
  actions:
    harvest: {label: take food from}
    place: {label: put a hut on}
    settle: {label: start on}
    found: {label: found a ziggurat on}
    add_centre: {label: add a centre on}
    add_roof: {label: add a roof on}
    seat: {label: seat a hut with}
    offer: {label: make an offering}
    use_plow: {label: feed by plow}
    dig: {label: dig a well at}
