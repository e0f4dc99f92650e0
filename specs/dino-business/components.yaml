parameters:
  starting_money: {is: 10, range: 0.., text: Each player's dollars at the start.}

components:
  Resource:
    fields: {price: int}
    items: {red: {price: 2}, green: {price: 2}, tech: {price: 3}}
  SupplySpace:
    stand_ins: The ring's length, its numbers and its bonus spaces are made up.
    ring: 0..11
    table: supply-ring.csv
    fields: {amount: int, bonus: int}
  Marker:
    stand_ins: The spaces where the markers start are made up.
    table: markers.csv
    fields: {at: SupplySpace, resource: optional Resource}
  ExplorationSpace:
    stand_ins: The ring's length and its spaces are made up.
    ring: 0..7
    table: exploration-ring.csv
    fields: {multiplier: int, fixed_sum: int}

  Diet:
    items: [carnivore, herbivore, omnivore]
  Egg:
    stand_ins: All the egg cards are made up.
    table: eggs.csv
    fields: {diet: Diet, red: int, green: int, tech: int, fame: int}
  Space:
    text: The grid on which each island is drawn.
    grid: {columns: 4, rows: 3, row_1: top}
  Pen:
    stand_ins: The shapes of the islands and all their pens are made up.
    table: pens.csv
    fields:
      island: int
      space: Space
      diet: {type: optional Diet, text: A pen with none suits every dinosaur.}
      value: int
      keeper: {type: optional Player, text: Whose dinosaur is in it.}
      unsuitable: {type: bool, text: Whether that dinosaur is in the wrong kind of pen.}

  Player:
    text: DB-1, DB-3. All is public but the faces of unhatched eggs.
    fields:
      money: int = starting_money
      stock: int by Resource
      eggs: {type: zone of Egg, visible: owner, countable: true}        # DB-11
      hatched: zone of Egg
      points: int
      passed: {type: bool, resets: round}
  Table:
    fields:
      round_number: int
      current_island: int = 1
      start_player: Player = p1
      explorer: ExplorationSpace = 0
      pot: int
      market: int by Resource
      market_eggs: zone of Egg
      deck: {type: pile of Egg, visible: nobody, refills_from: discards}        # DB-8
      discards: zone of Egg
