playspec: 1
mod: bonus
extends: pig
text: Banking earns a point more.
parameters: {target: 20}
triggers:
  tip: {before: stop, do: at_stake += 1}
