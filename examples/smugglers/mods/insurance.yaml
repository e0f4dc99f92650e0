playspec: 1
mod: insurance
extends: smugglers
text: Whoever suffers an attack draws a card.
triggers:
  pay_out:
    after: harm
    do: victim.draw(1)
