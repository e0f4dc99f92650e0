# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Carson City
  passes: [stop]
  components:
    Parcel: {title: The town, colour: sand}
    Spot:
      title: Action spaces
      drawn_on: parcel
      items:
        wages: {caption: "$4; one cowboy"}
        ammunition: {caption: "3 revolvers"}
        three_roads: {caption: ""}
        one_road: {caption: "one cowboy"}
        parcel_income: {caption: "$2 a parcel"}
        cowboy_income: {caption: "$2 a firepower"}
        gambling: {caption: "$ of two dice"}
        parcel_vp: {caption: "1 for 2 parcels"}
        cowboy_vp: {caption: "1 a firepower"}
        estate_vp: {caption: "1 a building"}
        vp5: {caption: "$5 a point"}
        vp4: {caption: "$4, to round 3"}
        vp3: {caption: "$3, to round 2"}
        vp2: {caption: "$2, in round 1"}
    Tile:
      caption: ""
      items:
        ranch: {colour: green, text: "$1 for each empty neighbour, and a revolver."}
        mine: {colour: orange, text: "$3 for each mountain beside it, and a revolver."}
        drugstore: {colour: teal, text: "$3 for each house beside it and each of your ranches."}
        bank: {colour: yellow, text: "$3 for each house beside it and each of your mines."}
        saloon: {colour: red, text: "$5 for each house beside it."}
        hotel: {colour: purple, text: "$6. It counts as two houses."}
        church: {colour: blue, text: "Counts as a house, and guards your buildings beside it."}
        prison: {colour: pink, text: "Two revolvers. It cannot be attacked."}
        house: {icon: ⌂, colour: brown}
        mountain: {colour: grey}
    Character:
      colour: teal
      caption: "{number}, keeps ${cash_limit}."
      items:
        sheriff: {text: "Gain the white cowboy."}
        banker: {text: "Take $9."}
        grocer: {text: "Take $8, or double one building's income."}
        coolie: {text: "Take 2 roads. Buildings are half price."}
        settler: {text: "Claim a parcel."}
        captain: {text: "Hire up to 3 cowboys."}
        mercenary: {text: "Gain 3 revolvers for the round."}
  fields:
    Parcel.owner: {icon: ⚑}
    Parcel.tile: {display: ground}
    Parcel.is_doubled: {label: income doubled, icon: $$, colour: yellow}
    Tile.refused_by: {display: hidden}
    Side.road: {colour: red}
    Spot.parcel: {display: hidden}
    Spot.step: {display: hidden}
    Spot.price: {icon: $}
    Spot.starts_with: {display: hidden}
    Spot.closes_after: {display: hidden}
    Spot.building: {label: sells, display: names}
    Spot.cowboys: {icon: ♙}
    Spot.winner: {label: won by, icon: ✓}
    Player.money: {icon: $, colour: yellow}
    Player.reserve: {label: cowboys, icon: ♙}
    Player.supply: {display: hidden}
    Player.borrowed_revolvers: {label: revolvers this round, only_if_any: true}
    Player.die: {display: hidden}
    Player.has_passed: {label: has passed, colour: red}
    Player.has_white: {label: has the white cowboy}
    cast: {label: characters left}
    bag: {display: count}
    white_spot: {label: white cowboy on}
    site: {icon: ◉, colour: white}
