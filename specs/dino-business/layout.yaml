# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Dino Business
  components:
    SupplySpace: {title: Supply, columns: 5, colour: blue}
    ExplorationSpace: {title: Exploration, columns: 3, colour: sand}
    Pen:
      title: Island
      placed_by: space
      split_by: island
      look_of: diet
      label: "{space}"
      caption: "worth {value}"
    Diet:
      items:
        carnivore: {icon: C, colour: red}
        herbivore: {icon: H, colour: green}
        omnivore: {icon: O, colour: yellow}
    Resource:
      items:
        tech: {colour: blue}
    Marker:
      items:
        money: {icon: $, colour: yellow}
        red: {icon: R}
        green: {icon: G}
        tech: {icon: T, colour: blue}
        egg: {icon: E, colour: sand}
    Egg:
      look_of: diet
  fields:
    SupplySpace.amount: {icon: x}
    SupplySpace.bonus: {icon: +}
    ExplorationSpace.multiplier: {icon: x}
    ExplorationSpace.fixed_sum: {icon: $}
    Egg.diet: {display: hidden}
    Egg.red: {icon: R}
    Egg.green: {icon: G}
    Egg.tech: {icon: T}
    Pen.keeper: {label: dinosaur}
    Pen.closed: {is: this.island != current_island, icon: ×, display: faded}
    current_island: {label: open island}
    market: {label: resources for sale}
    Pen.unsuitable: {label: wrong kind of pen, icon: "!", colour: red}
    Player.money: {icon: $, colour: yellow}
    Player.eggs: {display: cards}
    round_number: {label: round}
    explorer: {icon: ♙, colour: orange}
    market_eggs: {label: eggs for sale, display: cards}
    deck: {display: count}
    discards: {display: count}
  actions:
    nudge: {label: move the marker}
    drop_out: {label: drop out of this round}
