# A scenario is an example from your rulebook, which `playspec test` checks.
# To add one, copy this file. Its first line gives your editor completion and hints.
playspec: 1
scenario: $title
players: 2
start: choice                     # skip ahead to this phase
given:                            # and set up this position
  p1.hand: $hand
steps:
  - move: $move
    expect:
      $place: $hand
