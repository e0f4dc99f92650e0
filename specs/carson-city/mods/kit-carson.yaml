playspec: 1
mod: kit-carson
extends: carson-city
text: Placed cowboys may change their minds, and passing early in the last round scores.

parameters:
  shifts_per_round: {is: 3, range: 0.., text: How often a player may shift a cowboy in one round.}

components:
  Player:
    fields:
      shifts: {type: int, resets: clean_up}

actions:
  shift:
    text: CC-49. Use your turn to move a cowboy that you placed to another spot.
    in: placing
    args: {origin: "Spot where it.cowboys[me] > 0"}
    if: me.shifts < shifts_per_round and other_spots(origin)
    do: |
      choose spot from other_spots(origin)
      origin.cowboys[me] -= 1
      spot.cowboys[me] += 1
      me.shifts += 1
  shift_white:
    text: CC-49. The white cowboy moves by its own rules.
    in: placing
    if: me.shifts < shifts_per_round and white_spot and me.character == sheriff and spots_for_white
    do: |
      choose spot from spots_for_white
      white_spot = spot
      me.shifts += 1

values:
  other_spots:
    args: {origin: Spot}
    is: Spot where it != origin and may_stand(it)
  spots_for_white: Spot where it != white_spot and white_may_stand(it)

scoring:
  lines:
    lead:
      text: CC-49. Score 1 for each player who is behind you in the order.
      is: players_behind
