playspec: 1
name: fenland
text: Lay tiles to grow a fen, and send wardens to its streams and woods.
players: 2..3
include: [layout.yaml]

parameters:
  reach: {is: 6, range: 1.., text: How many steps from the spring the fen may spread.}
  on_offer: {is: 3, range: 1.., text: The tiles that lie face up to choose from.}

components:
  Land:
    fields: {worth: {type: int, text: The points for each tile of a closed feature.}}
    items: {reeds: {}, water: {worth: 1}, trees: {worth: 2}}
  Part:
    text: The edges of a tile that show the same part are joined.
    fields: {land: Land}
    items:
      marsh: {land: reeds}
      stream: {land: water}
      brook: {land: water}
      wood: {land: trees}
      copse: {land: trees}
  Tile:
    fields: {edges: list of Part}
    table: tiles.csv
  Cell:
    grid: {grows: reach}
    tiles: {edges: tile.edges, turn: turn, match: land}
    fields:
      tile: slot of Tile
      turn: 0..3
      warden: optional Player
      post: {type: optional Part, text: The part of the tile that the warden keeps.}
  Player:
    fields: {wardens: int = 4, points: int}
  Table:
    fields:
      bag: {type: pile of Tile, visible: nobody}
      offer: zone of Tile
      box: zone of Tile
      latest: Cell = centre

phases:
  main:
    steps: [setup, play]
  setup: |
    move Tile to bag
    move bag[spring] to centre.tile
    shuffle bag
    move on_offer from bag to offer
  play:
    turns: players
    steps: [laying, refill]
    until: not offer
  laying:
    text: If no tile on offer fits anywhere, they all go back in the box, and you lose your turn.
    if_stuck: move offer to box
  posting: {optional: true}
  refill: move on_offer - count(offer) from bag to offer

actions:
  lay:
    text: Lay a tile beside the fen, turned so that it matches every tile that it touches.
    in: laying
    args:
      tile: offer
      cell: shore
      turn: turns(tile)
    if: fits(tile, cell, turn)
    do: |
      move tile to cell.tile
      cell.turn = turn
      latest = cell
      run posting
      for part in features where not open_ends(cell, it): pay(cell, part)
  post:
    text: Put a warden on a stream or wood of your tile. You may join a rival, but not yourself.
    in: posting
    args:
      part: features
    if: me.wardens > 0 and not any(cell.warden == me for cell in kept(latest, part))
    do: |
      latest.warden = me
      latest.post = part
      me.wardens -= 1

effects:
  pay:
    text: The wardens of a closed feature share its points, rounded down, and go home.
    args: {cell: Cell, part: Part}
    do: |
      let posts = kept(cell, part)
      for each in posts:
        each.warden.points += count(feature(cell, part)) * part.land.worth // count(posts)
        each.warden.wardens += 1
        each.warden = none
        each.post = none

values:
  shore: neighbours(Cell where it.tile) where not it.tile and distance(centre, it) <= reach
  features: distinct(latest.tile.edges) where it.land.worth
  kept:
    text: The tiles on which a warden keeps this feature.
    args: {cell: Cell, part: Part}
    is: feature(cell, part) where it.post and joined(cell, part, it, it.post)

scoring:
  lines:
    closed: me.points
    stranded: -count(Cell where it.warden == me)

invariants:
  no_warden_is_lost: all(p.wardens + count(Cell where it.warden == p) == 4 for p in players)
