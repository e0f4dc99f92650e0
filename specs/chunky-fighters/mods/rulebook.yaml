playspec: 1
mod: rulebook
extends: chunky-fighters
text: >-
  A blocked hit always does exactly 1 damage, to the body. Blocking weakens your attack only on your
  next turn, however you spend that turn.

values:
  blocked_damage:
    text: CF-30. A block leaves exactly 1 damage.
    is: 1

triggers:
  regain_balance:
    text: CF-31. Your fighters regain their balance after your turn, whatever you did with it.
    after: turn
    do: |
      for fighter in team(me): fighter.off_balance = false
