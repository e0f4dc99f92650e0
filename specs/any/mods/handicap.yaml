playspec: 1
mod: handicap
extends: any
text: One seat gets extra points, or with a number below 0 gives some up.
parameters:
  handicap_seat: {is: p1, choices: players, text: Whose score is changed.}
  handicap_points: {is: 10, range: -10000..10000, text: What is added to it.}
triggers:
  handicap:
    text: The seat with the handicap adds its points.
    modifies: any score
    if: me == handicap_seat
    is: result + handicap_points
