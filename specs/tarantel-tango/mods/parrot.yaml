playspec: 1
mod: parrot
extends: tarantel-tango
text: TT-23, TT-24. A parrot with no spider repeats the animal before it; a pair does so twice.
triggers:
  parrot_repeats:
    modifies: right_call
    if: last_card.animal == parrot and last_card.spiders == 0 and count(laid) > 1
    is: laid[-2].animal.twice if last_card.pair else laid[-2].animal.once   # TT-26
