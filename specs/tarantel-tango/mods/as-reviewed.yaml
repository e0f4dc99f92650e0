playspec: 1
mod: as-reviewed
extends: tarantel-tango
text: >-
  A tarantula that empties your pile wins at once, with no race to slap. With the cow and the
  parrot, a parrot copies the card of the player before, and never its own player's cow.
triggers:
  out_before_the_race:
    text: TT-17. Your final card wins, whatever it is.
    before: take_effect
    if: not me.pile
    do: win me
---
with: [cow, parrot]
triggers:
  parrot_repeats:
    text: TT-26. Any cows just before a parrot are its own player's, so it looks past them.
    is: |
      let earlier = last(laid[:-1] where it.animal != cow)
      if not earlier: return silence
      return earlier.animal.twice if last_card.pair else earlier.animal.once
