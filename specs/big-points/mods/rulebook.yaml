playspec: 1
mod: rulebook
extends: big-points
text: A white disc scores 1 for each other colour that you hold, and nothing for white itself.
scoring:
  lines:
    whites:
      text: BP-22. A white disc scores the number of other colours that you hold.
      is: count(me.discs[white]) * count(distinct(me.discs) - [white])
