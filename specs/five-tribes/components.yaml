# What is in the box, but for the djinns, and where it can lie.

parameters:
  starting_coins: {is: 50, range: 0.., text: FT-3. Each player's coins at the start.}
  starting_camels:
    text: Each player's camels. Placing the last one ends the game.
    is: 11 if count(players) == 2 else 8
    range: 0..
  markers_each:
    text: Each player's turn markers, and so their turns in a round.
    is: 2 if count(players) == 2 else 1
    range: 0..

components:
  Meeple:
    items: {vizier: 16, elder: 20, merchant: 18, builder: 18, assassin: 18}
  Card:
    items: {ivory: 2, jewels: 2, gold: 2, papyrus: 4, silk: 4, spice: 4,
            fish: 6, wheat: 6, pottery: 6, fakir: 18}
  Face:
    table: faces.csv
    fields: {points: int, blue: bool, sacred: bool}
  Tile:
    grid: {columns: 6, rows: 5}
    fields:
      face: slot of Face
      meeples: zone of Meeple
      camel: optional Player
      palms: int
      palaces: int
  Marker:
    fields: {player: Player, bid: int}
    items:
      - {name: "{player}", player: players, copies: markers_each}
  Player:
    fields:                                             # FT-5
      coins: {type: int = starting_coins, visible: owner, countable: true}
      cards: {type: zone of Card, visible: owner}
      camels: int = starting_camels
      meeples: zone of Meeple
      djinns: zone of Djinn
      peek: {type: zone of Djinn, visible: owner, text: What Sibittis shows you.}
  Table:
    fields:
      box: zone of Face
      bag: zone of Meeple
      deck: {type: pile of Card, visible: nobody, refills_from: discards}               # FT-35
      card_row: pile of Card
      discards: zone of Card
      djinn_deck: {type: pile of Djinn, visible: nobody, refills_from: djinn_discards}
      djinn_row: pile of Djinn
      djinn_discards: zone of Djinn
      queue: pile of Marker
      track: pile of Marker
      hand: {type: zone of Meeple, text: The meeples being moved.}
      here: {type: optional Tile, text: "Where the move stands, and then the final tile."}
      came_from: {type: optional Tile, resets: lifting}
      tribe: {type: optional Meeple, text: The last meeple dropped.}
      gathered: {type: int, text: How many of that tribe left the final tile.}
      last_round: bool
