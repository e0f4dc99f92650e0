playspec: 1
mod: dog
extends: tarantel-tango
text: TT-20. A dog reverses the order of turns, until the next dog or the end of the round.
triggers:
  dog_reverses_play:
    after: take_effect
    if: card.animal == dog
    do: direction = -direction
