playspec: 1
mod: cow
extends: tarantel-tango
text: TT-21, TT-22, TT-27. Whoever lays a cow lays again, in silence, on the next edge.
triggers:
  cow_lays_again: {modifies: turn_step, if: last_card.animal == cow, is: 0}
  cow_is_silent: {modifies: right_call, if: last_card.animal == cow, is: silence}
  cow_steps_once: {modifies: edge_step, if: last_card.animal == cow, is: 1}
