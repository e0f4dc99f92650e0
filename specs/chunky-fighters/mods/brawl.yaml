playspec: 1
mod: brawl
extends: chunky-fighters
text: Each player has a team of fighters, and acts with one of them on each turn.

parameters:
  team_size: {is: 2, range: 2..4, text: CF-26. How many fighters each player has.}

components:
  Letter:
    items: [a, b, c, d]
  Fighter:
    fields: {letter: Letter}
    items:
      - {name: "{player}{letter}", player: Player, letter: "Letter[:team_size]"}

phases:
  setup:
    text: CF-27. In seat order, choose and roll each of your fighters before the next.
    do: |
      for fighter in Fighter:
        pick_character(fighter)
        build(fighter)

effects:
  step_up:
    text: CF-28, CF-29. Any one of your fighters acts, and the action is that fighter's alone.
    do: |
      choose fighter from team(me)
      active = fighter

invariants:
  teams_have_two_to_four: 2 <= team_size <= 4
