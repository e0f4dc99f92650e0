playspec: 1
mod: donkey
extends: tarantel-tango
text: TT-19. The next card goes on top of a donkey.
triggers:
  donkey_stands_still:
    modifies: edge_step
    if: last_card.animal == donkey
    is: 0
