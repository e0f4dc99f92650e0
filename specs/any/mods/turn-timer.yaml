playspec: 1
mod: turn-timer
extends: any
text: Each move must be made in time, or else one is made for you at random.
parameters:
  seconds_a_move: {is: 60, range: 1..3600, text: How long a player has for each move.}
triggers:
  turn_timer:
    text: Each move is timed.
    modifies: any deadline
    is: 1000 * seconds_a_move
  out_of_time:
    text: If your time runs out, a move is made for you at random.
    after: any timeout
    do: log "{me} ran out of time, so that move was made at random"
