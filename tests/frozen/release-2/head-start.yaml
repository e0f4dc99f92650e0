playspec: 1
mod: head-start
extends: any
text: Whoever did not win the last game of a series scores 10 more.
triggers:
  catching_up:
    modifies: any score
    is: result + 10 * (games_played() > 0 and not won_last(me))
