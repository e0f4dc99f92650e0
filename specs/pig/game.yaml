playspec: 1
name: pig
text: Roll a die as often as you dare, and bank the total before a 1 wipes it out.
players: 2..10
include: [layout.yaml]

parameters:
  target: {is: 100, range: 0.., text: The score that wins.}
  sides: {is: 6, range: 1.., text: The sides of the die.}
  horizon: {is: 1000, range: 0.., text: The game is a draw after this many decisions.}

components:
  Player:
    fields: {banked: int}
  Table:
    fields:
      at_stake: {type: int, resets: turn}
      decisions: int

phases:
  main:
    turns: players
    repeat: forever
    steps: [turn]
  turn:
    prompt: "{at_stake} is at stake. Roll, and lose it on a 1, or bank it? {target} wins."
    repeat: forever

actions:
  roll:
    text: Add a roll to the stake. A 1 loses it and ends the turn. With enough to win, you must stop.
    in: turn
    if: me.banked + at_stake < target
    do: |
      let die = roll(sides)
      count_decision()
      if die == 1:
        log "{me} loses the {at_stake} at stake"
        end turn
      at_stake += die
  stop:
    text: Bank the stake, even if it is nothing.
    in: turn
    do: |
      me.banked += at_stake
      if me.banked >= target: win me
      count_decision()
      end turn

effects:
  count_decision: |
    decisions += 1
    if decisions >= horizon: win nobody

scoring:
  lines:
    banked: me.banked
