# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Carson City
  passes: [stop]
  kinds:
    Parcel: {title: The town, colour: sand}
    Spot:
      title: Action spaces
      drawn_on: parcel
    Tile:
      hidden: true
      items:
        ranch: {colour: green}
        mine: {colour: orange}
        drugstore: {colour: teal}
        bank: {colour: yellow}
        saloon: {colour: red}
        hotel: {colour: purple}
        church: {colour: blue}
        prison: {colour: pink}
        house: {icon: ⌂, colour: brown}
        mountain: {colour: grey}
    Character: {colour: teal}
  fields:
    Parcel.owner: {icon: ⚑}
    Parcel.tile: {display: ground}
    Parcel.is_doubled: {label: income doubled, icon: $$, colour: yellow}
    Side.road: {colour: yellow}
    Spot.parcel: {display: hidden}
    Spot.step: {display: hidden}
    Spot.is_single: {label: one cowboy only}
    Spot.price: {icon: $}
    Spot.starts_with: {display: hidden}
    Spot.closes_after: {display: hidden}
    Spot.building: {label: sells, display: names}
    Spot.cowboys: {icon: ♙}
    Spot.winner: {label: won by, icon: ✓}
    Tile.is_building: {display: hidden}
    Tile.in_town: {label: "needs a road and a house,"}
    Tile.least: {label: income at least}
    Player.money: {icon: $, colour: yellow}
    Player.reserve: {label: cowboys, icon: ♙}
    Player.supply: {display: hidden}
    Player.die: {display: hidden}
    Player.has_passed: {label: has passed, colour: red}
    Player.has_white: {label: has the white cowboy}
    cast: {label: characters left}
    bag: {display: count}
    white_spot: {label: white cowboy on}
    site: {icon: ◉, colour: orange}
