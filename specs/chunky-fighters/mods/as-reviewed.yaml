playspec: 1
mod: as-reviewed
extends: chunky-fighters
text: A called shot may be aimed at any rival's fighter, and not only at a neighbour's.
actions:
  called_shot:
    args:
      target: living where it.player != me      # CF-6
