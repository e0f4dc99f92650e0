# A mod has the shape of a game, and is merged into it by name. This one is a start to change.
#   playspec show GAME --hooks                lists all that a trigger can attach to
#   playspec show GAME --mod MOD --resolved   prints the game with the mod merged in
#   playspec test GAME --mod MOD --watch      tests it at each save
playspec: 1
mod: $name
extends: $game
text: $text

# A new name adds something. A name that the game has replaces it, and `null` removes it.
parameters:
  ${word}_points: {is: 1, text: The points for each time.}

components:
  Player:
    fields:
      ${word}_times: int

# A trigger runs `before`, `after` or `instead_of` anything with a name. `me` is whoever acts.
triggers:
  ${word}_count:
    text: Keep count for each player.
    before: $hook
    do: me.${word}_times += 1

scoring:
  lines:
    ${word}_score: ${word}_points * me.${word}_times
