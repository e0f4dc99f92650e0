playspec: 1
mod: dog
extends: tarantel-tango
text: TT-20. A dog reverses the order of turns, until the next dog or the end of the round.
components:
  Table:
    fields:
      backwards: {type: bool, resets: opening}      # TT-11
triggers:
  dog_turns_round: {after: take_effect, if: card.animal == dog, do: backwards = not backwards}
  dog_runs_backwards: {modifies: turn_step, if: backwards, is: -result}
