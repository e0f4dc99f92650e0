playspec: 1
mod: reverse-stairs
extends: big-points
text: The pawns fill the staircase from the bottom.
parameters:
  staircase: [0, 1, 2, 3, 4]
