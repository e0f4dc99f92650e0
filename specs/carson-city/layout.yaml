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
        wages: {caption: "take $4 (one cowboy only)"}
        ammunition: {caption: "3 revolvers this round"}
        three_roads: {label: three roads, caption: "take 3 roads"}
        one_road: {label: one road, caption: "take 1 road (one cowboy only)"}
        parcel_income: {caption: "$2 for each parcel"}
        cowboy_income: {caption: "$2 for each firepower"}
        gambling: {caption: "two dice of $"}
        parcel_vp: {label: parcel points, caption: "1 for 2 parcels"}
        cowboy_vp: {label: cowboy points, caption: "1 for each firepower"}
        estate_vp: {label: estate points, caption: "1 for each building"}
        vp5: {label: buy points at $5, caption: "each"}
        vp4: {label: buy points at $4, caption: "each, until round 3"}
        vp3: {label: buy points at $3, caption: "each, until round 2"}
        vp2: {label: buy points at $2, caption: "each, in round 1"}
        market12: {label: building at $12, caption: ""}
        market10: {label: building at $10, caption: ""}
        market8: {label: building at $8, caption: ""}
        market6: {label: building at $6, caption: ""}
        market5: {label: building at $5, caption: ""}
        market4: {label: building at $4, caption: ""}
        market3: {label: building at $3, caption: ""}
    Tile:
      caption: ""
      items:
        ranch: {caption: "$1 per empty parcel", colour: green, text: "$1 for each empty neighbour, and a revolver."}
        mine: {caption: "$3 per mountain", colour: orange, text: "$3 for each mountain beside it, and a revolver."}
        drugstore: {caption: "$3 per house", colour: teal, text: "$3 for each house beside it and each of your ranches."}
        bank: {caption: "$3 per house", colour: yellow, text: "$3 for each house beside it and each of your mines."}
        saloon: {caption: "$5 per house", colour: red, text: "$5 for each house beside it."}
        hotel: {caption: "$6", colour: purple, text: "$6. It counts as two houses."}
        church: {caption: "guards", colour: blue, text: "Counts as a house, and guards your buildings beside it."}
        prison: {caption: "2 revolvers", colour: pink, text: "Two revolvers. It cannot be attacked."}
        house: {icon: ⌂, colour: brown}
        mountain: {colour: grey}
    Character:
      colour: teal
      caption: "no. {number}, cash limit ${cash_limit}"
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
    Spot.winner: {label: won by, icon: ✓, logged: false}
    Player.money: {icon: $, colour: yellow}
    Player.reserve: {label: cowboys, icon: ♙}
    Player.firepower: {is: firepower}
    Player.supply: {display: hidden}
    Player.borrowed_revolvers: {label: revolvers this round, only_if_any: true}
    Player.die: {display: hidden}
    Player.has_passed: {label: has passed, colour: red}
    Player.has_white: {label: has the white cowboy}
    cast: {label: characters left}
    bag: {display: count}
    white_spot: {label: white cowboy, icon: ♙, colour: white}
    order: {logged: false}
    round: {logged: false}
    site: {icon: ◉, colour: white}
  actions:
    stop: {label: stop for this round}
    place: {label: send a cowboy to}
    place_white: {label: send the white cowboy to}
    take: {label: take the character}
    road: {label: lay a road on}
    house: {label: put the house on}
    build: {label: build on}
    unpack: {label: place the kept}
    double: {label: double the income of}
    cash: {label: take $8}
    cash_in: {label: take $8 now as}
