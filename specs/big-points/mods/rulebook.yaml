playspec: 1
mod: rulebook
extends: big-points
text: As published, a white disc does not count its own colour.
scoring:
  lines:
    whites:
      text: BP-22. A white disc scores the number of other colours that you hold.
      is: count(me.discs[white]) * count(distinct(me.discs) - [white])
