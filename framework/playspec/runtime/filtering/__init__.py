"""History filtering: finds games that could have happened, as far as one player can tell.

It is compiled once, and calls any game as its host. The real game is replayed only to note the
*evidence*: what the witness noticed at each step. A *candidate* is then a tape of its own chance
outcomes and hidden choices, which is repaired until a replay gives the same evidence, and after
that shuffled by steps that keep it so. Nothing else of the real game is ever read.
"""
