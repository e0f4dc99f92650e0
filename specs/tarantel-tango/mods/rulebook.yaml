playspec: 1
mod: rulebook
extends: tarantel-tango
text: >-
  Cards that you take as a penalty go under your pile, unshuffled. With the dog, a dog reverses the
  way that cards go round the tile, and not the order of turns.
effects:
  take_cards:
    text: TT-28. The cards go under the loser's pile unshuffled, to come up as they were laid.
    do: move laid to back of loser.pile
---
with: dog
triggers:
  dog_runs_backwards:
    text: TT-29. A dog reverses the way round the tile, and leaves the order of turns alone.
    modifies: edge_step
    priority: -1        # last, so that it also reverses a step that another rule has set
