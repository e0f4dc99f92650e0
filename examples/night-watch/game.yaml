playspec: 1
name: night-watch
players: 5
text: Two of the town's guards are thieves. Vote on who keeps watch, and keep them off it.

parameters:
  nights_to_win: {is: 3, range: 1.., text: "The robberies, or quiet nights, that win."}

components:
  Role:
    fields: {is_thief: bool}
    items:
      guard: {copies: 3}
      thief: {copies: 2, is_thief: true}
  Vote: {items: [aye, nay]}
  Deed: {items: [patrol, steal]}
  Player:
    fields:
      role:
        text: The thieves know each other.
        type: slot of Role
        visible: thieves if owner in thieves else [owner]
      vote: {type: optional Vote, visible: owner}
      deed: {type: optional Deed, visible: owner}
      has_lantern: bool = true
  Table:
    fields:
      hat: {type: zone of Role, visible: nobody}
      captain: Player = p1
      watch: list of Player
      refusals: {type: int, text: Watches voted down in a row.}
      quiet_nights: int
      robberies: int

phases:
  main: {steps: [dealing, days]}
  dealing: |
    move Role to hat
    for player in players: move 1 from hat to player.role
  days: {steps: [naming, voting, counting, dawn], repeat: forever}
  naming: {turns: captain}
  voting: {together: players}
  counting:
    text: Only the number of ayes is told. The third refusal in a row counts as a robbery.
    do: |
      let ayes = count(players where it.vote == aye)
      reveal ayes
      if 2 * ayes > count(players):
        run night
        run stocktaking
      else: refusals += 1
      if refusals == 3: rob()
  night: {together: watch}
  stocktaking: |
    refusals = 0
    if any(player.deed == steal for player in watch): rob()
    else: quiet_nights += 1
  dawn: |
    captain = captain + 1
    if max(robberies, quiet_nights) == nights_to_win:
      reveal thieves
      win thieves if robberies == nights_to_win else players - thieves

actions:
  name:
    text: Put forward two players to keep watch.
    in: naming
    args: {pair: 2 from players}
    do: watch = pair
  inspect:
    text: Once a game, before you name a watch, learn whether another player is a thief.
    in: naming
    args: {suspect: "players - [me]"}
    if: me.has_lantern
    do: |
      me.has_lantern = false
      reveal suspect.role.is_thief to me
      run naming
  cast:
    in: voting
    args: {choice: Vote}
    do: me.vote = choice
  keep_watch:
    text: Only a thief may steal.
    in: night
    args: {choice: Deed}
    if: choice == patrol or me.role.is_thief
    do: me.deed = choice

effects:
  rob: |
    refusals = 0
    robberies += 1

values:
  thieves: players where it.role == thief

scoring:
  teams: me.role.is_thief
