playspec: 1
mod: random-first
extends: any
text: The first player is drawn by lot, and play goes round from them.
components:
  Table:
    fields:
      drawn_to_start: {type: optional Player, text: The player on whom the lot fell.}
triggers:
  lot_for_first_player:
    text: Draw lots for the first player.
    before: any game
    do: |
      drawn_to_start = random(players)
      me = drawn_to_start
      log "The lot falls on {me}"
layout:
  fields:
    drawn_to_start: {logged: false}
