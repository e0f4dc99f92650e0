# A scenario is an example from your rulebook, which `playspec test` checks.
# To add one, copy this file. Its first line gives your editor completion and hints.
playspec: 1
scenario: The highest card wins the round
players: 2
start: rounds                     # skip ahead to this phase
given:                            # and set up this position
  p1.hand: [card2, card9, card12]
  p2.hand: [card1, card5, card10]
steps:
  - refused: p1 show card10       # it is not in p1's hand
  - move: p1 show card9
  - move: p2 show card10
    expect:
      p1.rounds_won: 0
      p2.rounds_won: 1
      discards: [card9, card10]
