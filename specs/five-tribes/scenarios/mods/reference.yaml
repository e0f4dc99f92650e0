playspec: 1
mod: reference
extends: five-tribes
text: For scenarios. The tiles lie in a known order, and the first round is played by seat, unbid.
parameters:
  layout: [                                             # row 1 first
    sacred_15,    small_market, village,      oasis,        large_market, sacred_6,
    large_market, oasis,        small_market, sacred_12,    oasis,        small_market,
    small_market, village,      sacred_6,     large_market, village,      small_market,
    oasis,        sacred_10,    village,      small_market, oasis,        sacred_6,
    village,      small_market, oasis,        sacred_6,     small_market, large_market]
triggers:
  lay_out:
    after: setup
    priority: 1
    do: |
      for tile in Tile: move tile.face to box
      for tile in Tile:
        move 1 from box[layout[6 * (tile.row - 1) + tile.column - 1]] to tile.face
      repeat markers_each:
        for seat in players: move first(queue where it.player == seat) to back of track
