playspec: 1
mod: might-is-right
extends: carson-city
text: Duels are fought with secret tiles in place of dice.

components:
  DuelTile:
    fields: {might: int}
    items:
      - {name: "might{might}", might: 0..5, copies: count(players)}
  Player:
    fields:
      duel_tiles: {type: zone of DuelTile, visible: owner}
      played: slot of DuelTile
  Table:
    fields:
      discards: {type: zone of DuelTile, visible: nobody}

triggers:
  deal_duel_tiles:
    text: CC-47. Two players each have a set. More are dealt 6 each. A weak hand brings more cash.
    after: setup
    do: |
      move DuelTile to discards
      for player in order:
        if count(players) == 2: move distinct(discards) to player.duel_tiles
        else: move 6 from discards to player.duel_tiles
        player.money = 30 - sum(tile.might for tile in player.duel_tiles)
        log "The duel tiles of {player} add up to {30 - player.money}"
  tiles_for_dice:
    text: CC-48. The tiles are shown and discarded. Then each player who has none left draws 3.
    instead_of: shooting
    do: |
      run showdown(duellists)
      for player in duellists: move player.played to discards
      for player in duellists where not it.duel_tiles: move 3 from discards to player.duel_tiles

phases:
  showdown:
    text: CC-48. The duellists each choose a tile in secret.
    args: {duellists: list of Player}
    together: duellists

actions:
  play:
    text: CC-48. The tile counts as your die.
    in: showdown
    args: {tile: me.duel_tiles}
    do: |
      move tile to me.played
      me.die = tile.might

invariants:
  duel_tiles_are_conserved: |
    count(discards) + sum(count(player.duel_tiles) for player in players) == count(DuelTile)
  everyone_can_duel: all(count(player.duel_tiles) > 0 for player in players)
