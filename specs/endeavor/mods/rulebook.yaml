playspec: 1
mod: rulebook
extends: endeavor
text: >-
  You start with no markers in your harbor, not two. At the end, each status track is rounded down
  to 0, 2, 4, 7, 10, 12 or 15 before it scores.
stand_ins: The values at which a track scores.
parameters:
  starting_harbor: 0                            # EN-3
  scoring_steps: {is: [0, 2, 4, 7, 10, 12, 15], length: 1.., text: EN-40. What a track can score.}
values:
  track_glory:
    text: EN-40. A track is rounded down to a step.
    is: max(scoring_steps where it <= value)
