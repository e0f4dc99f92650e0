playspec: 1
mod: cow
extends: tarantel-tango
text: TT-21, TT-22. Whoever lays a cow lays again, in silence, on the next edge.
triggers:
  cow_lays_again: {modifies: next_player, if: last_card.animal == cow, is: layer}
  cow_is_silent: {modifies: right_call, if: last_card.animal == cow, is: silence}
  cow_steps_once: {modifies: step, if: last_card.animal == cow, is: 1}
