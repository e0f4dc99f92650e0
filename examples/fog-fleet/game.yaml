playspec: 1
name: fog-fleet
players: 2
text: Hide two ships in the fog, and sink the other's first.

parameters:
  longest: {is: 3, range: 2.., text: Each player has a ship of each length from 2 to this.}

components:
  Sea:
    grid: {columns: 5, rows: 5}
  Player:
    fields:
      fleet: {type: list of Sea, visible: owner, text: The squares that your ships lie on.}
      hits: {type: list of Sea, text: Your shots that struck.}
      misses: {type: list of Sea, text: Your shots that did not.}
      has_sonar: bool = true

phases:
  main: {steps: [anchoring, battle]}
  anchoring: |
    for length in reversed(2..longest): run placing(length)
  placing:
    args: {length: int}
    turns: players
  battle:
    turns: players
    repeat: forever

actions:
  anchor:
    text: Lay a ship from its stern, heading north or east. Ships may touch, but not cross.
    in: placing
    args: {stern: Sea, heading: "[north, east]"}
    if: count(hull(stern, heading, length) - me.fleet) == length
    do: me.fleet += hull(stern, heading, length)
  fire:
    text: Shoot at a square. Hit every square of the other's fleet, and you win.
    in: battle
    args: {target: Sea - me.hits - me.misses}
    do: |
      let rival = me + 1
      reveal target in rival.fleet
      if target in rival.fleet: me.hits += [target]
      else: me.misses += [target]
      if count(me.hits) == sum(2..longest): win me
  ping:
    text: Once a game, learn how many squares of a row the other's ships lie on.
    in: battle
    args: {row: 1..5}
    if: me.has_sonar
    do: |
      me.has_sonar = false
      let rival = me + 1
      reveal squares_in_row(rival, row) to me

values:
  squares_in_row:
    args: {player: Player, row: int}
    is: count(player.fleet where it.row == row)
  hull:
    args: {stern: Sea, heading: Direction, length: int}
    is: ([stern] + ray(stern, heading))[:length]

layout:
  title: Fog Fleet
  components:
    Sea: {colour: blue}
  fields:
    Player.fleet: {icon: "#"}
    Player.hits: {icon: X}
    Player.misses: {icon: o}
