playspec: 1
mod: rulebook
extends: super-circles
text: >-
  You call only a ring, with no colour. No card is banned, but you may not call the ring that was
  called last. You win as soon as you are down to one card.

actions:
  play:
    text: SC-24. Lay a card and call a ring that matches. No colour is called, so none is wrong.
    args: {colour: null}
    mistake: null
    if_mistake: null

values:
  is_banned:
    text: SC-23. The ban is on a call, and never on a card.
    is: false
  may_call:
    text: SC-23. The ring matches, and is not the one that was called last.
    is: ring != banned_ring and colour_of(card, ring) == colour_of(top, ring)
  has_gone_out:
    text: SC-25. You are down to one card, in your hand or your draw pile.
    is: cards_held(me) <= 1
