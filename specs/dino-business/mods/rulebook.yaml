playspec: 1
mod: rulebook
extends: dino-business
text: A game for two ends after the second island, not the third.
parameters:
  last_island: 2 if count(players) == 2 else 3          # DB-29
