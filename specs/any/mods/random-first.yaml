playspec: 1
mod: random-first
extends: any
text: The first player is drawn by lot, and play goes round from them.
triggers:
  lot_for_first_player:
    text: Draw lots for the first player.
    before: any game
    do: |
      me = random(players)
      log "The lot falls on {me}"
