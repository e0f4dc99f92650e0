# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Endeavor
  passes: [pass_round]
  totals:
    industry: [vacant, staffed, tokens, cards]
    culture: [vacant, staffed, tokens, cards]
    finance: [vacant, staffed, tokens, cards]
    politics: [vacant, staffed, tokens, cards]
  components:
    City:
      title: The world
      look_of: region
      items:
        eu1: {at: [4, 1]}
        eu2: {at: [4, 2]}
        eu3: {at: [4, 3]}
        eu4: {at: [4, 4]}
        eu5: {at: [4, 5]}
        eu6: {at: [5, 5]}
        eu7: {at: [5, 4]}
        eu8: {at: [5, 3]}
        eu9: {at: [5, 2]}
        eu10: {at: [5, 1]}
        na1: {at: [3, 1]}
        na2: {at: [2, 1]}
        na3: {at: [1, 1]}
        ca1: {at: [3, 3]}
        ca2: {at: [2, 3]}
        ca3: {at: [1, 3]}
        sa1: {at: [3, 5]}
        sa2: {at: [2, 5]}
        sa3: {at: [1, 5]}
        af1: {at: [6, 5]}
        af2: {at: [7, 5]}
        in1: {at: [6, 3]}
        in2: {at: [7, 3]}
        in3: {at: [8, 3]}
        fe1: {at: [6, 1]}
        fe2: {at: [7, 1]}
        fe3: {at: [8, 1]}
    Region:
      title: Shipping
      items:
        europe: {colour: blue}
        africa: {colour: orange}
        south_america: {colour: green}
        caribbean: {colour: teal}
        north_america: {colour: red}
        india: {colour: yellow}
        far_east: {colour: purple}
    Deck: {title: Decks, look_of: region, caption: ""}
    Token:
      caption: ""
      items:
        industry: {icon: I, colour: orange}
        culture: {icon: C, colour: purple}
        finance: {icon: F, colour: yellow}
        politics: {icon: P, colour: teal}
        ship_or_draw: {icon: s, colour: blue}
        occupy_or_draw: {icon: o, colour: blue}
        attack: {icon: a, colour: blue}
        payment: {icon: p, colour: blue}
    Building:
      colour: sand
      items:
        colonial_house: {caption: occupy an empty city for 1 marker}
        market: {caption: "level 1: draw a card"}
        shipyard: {caption: "level 1: ship for 1 marker. Owning it gives +1 culture"}
        workshop: {caption: "level 1: +2 industry"}
        bank: {caption: "level 2: +2 finance"}
        barracks: {caption: "level 2: take a rival's city for 2 markers"}
        guildhall: {caption: "level 2: ship for 1 marker or draw a card"}
        docks: {caption: "level 3: occupy and ship for 1 marker each"}
        fortress: {caption: "level 3: occupy for 1 marker or attack for 2"}
        theater: {caption: "level 3: +2 culture"}
        cartographer: {caption: "level 4: ship twice for 1 marker each"}
        trade_office: {caption: "level 4: draw two cards"}
        university: {caption: "level 4: 3 glory"}
        exchange: {caption: "level 5: +2 finance and 1 glory; free a building"}
        museum: {caption: "level 5: +2 culture and 1 glory; free a building"}
        parliament: {caption: "level 5: +2 politics and 1 glory; free a building"}
  fields:
    City.region: {display: hidden}
    City.glory: {icon: ✦}
    Region.track: {icon: ≈, label: ships on the track}
    Region.tokens: {label: tokens, display: icons}
    Region.sea: {label: open sea}
    Deck.cards: {label: top, display: top}
    Card.deck: {display: hidden}
    Card.governor: {display: hidden}
    Card.value: {display: hidden}
    Card.industry: {icon: I, colour: orange}
    Card.culture: {icon: C, colour: purple}
    Card.finance: {icon: F, colour: yellow}
    Card.politics: {icon: P, colour: teal}
    Building.industry: {icon: I, colour: orange}
    Building.culture: {icon: C, colour: purple}
    Building.finance: {icon: F, colour: yellow}
    Building.politics: {icon: P, colour: teal}
    Card.glory: {icon: ✦}
    Building.level: {icon: L}
    Building.deeds: {label: "does one of:"}
    Building.both: {label: (or both)}
    Building.glory: {icon: ✦}
    Player.build_level: {is: build_level(me), text: Industry raises it.}
    Player.new_markers: {is: new_markers(me), label: markers a round, text: Culture raises it.}
    Player.salaries: {is: salaries(me), text: Finance raises it.}
    Player.card_limit: {is: card_limit(me), text: Politics raises it.}
    Player.harbor: {label: harbor markers}
    Player.supply: {logged: false}
    Player.vacant: {label: vacant buildings}
    Player.staffed: {label: staffed buildings}
    granted: {label: actions left, logged: false}
    acting_in: {logged: false}
    Player.cards: {display: cards}
    Player.tokens: {display: icons}
    stock: {label: buildings}
    spare_houses: {display: hidden}
    spent: {display: hidden}
    bag: {display: hidden}
    box: {display: hidden}
  actions:
    activate: {label: use the building}
    spend: {label: spend the token}
    pass_round: {label: pass for this round}
    ship: {label: ship to}
    draw: {label: draw the card}
    pay: {label: pay to free}
    free: {label: take the marker back from}
