playspec: 1
mod: as-reviewed
extends: big-points
text: A pawn that lands with no disc to take on either side climbs the staircase at once.
triggers:
  climb_from_a_bare_path:
    text: BP-7, BP-9. With no free disc ahead or behind, the pawn climbs and you take its prize.
    instead_of: take_disc
    if: not free_discs(pawn, backward) and not free_discs(pawn, forward)
    do: |
      pawn.at = none
      climb(pawn)
