playspec: 1
mod: rulebook
extends: dino-business
text: As published, two players stop after the second island.
parameters:
  last_island: 2 if count(players) == 2 else 3          # DB-29
