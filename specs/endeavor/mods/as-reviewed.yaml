playspec: 1
mod: as-reviewed
extends: endeavor
text: You may use buildings at most five times in a round. Action tokens do not count towards that.
actions:
  activate: {limit: 5 per acting}               # EN-15
