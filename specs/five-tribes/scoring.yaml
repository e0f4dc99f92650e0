# Final scoring, and what a report of many games shows.

scoring:
  text: FT-47, FT-50. The highest total wins, and a tie is shared.
  lines:
    coins:
      text: Score 1 for each coin.
      is: me.coins
    viziers:
      text: Score 1 for each Vizier that you keep.
      is: count(me.meeples[vizier])
    vizier_lead:
      text: FT-48. Score 10 for each opponent with fewer Viziers.
      is: 10 * count(opponents where count(it.meeples[vizier]) < count(me.meeples[vizier]))
    elders:
      text: Score 2 for each Elder that you keep.
      is: 2 * count(me.meeples[elder])
    djinns:
      text: Score the number on each of your djinns.
      is: sum(djinn.points for djinn in me.djinns)
    tiles:
      text: Score the number on each tile with your camel.
      is: sum(tile.face.points for tile in my_tiles)
    palms:
      text: Score 3 for each palm on your tiles.
      is: 3 * sum(tile.palms for tile in my_tiles)
    palaces:
      text: Score 5 for each palace on your tiles.
      is: 5 * sum(tile.palaces for tile in my_tiles)
    goods:
      text: Score each set of different goods at its price.
      is: set_points(my_goods)

values:
  my_tiles: Tile where it.camel == me
  set_points:
    text: FT-49. Form the largest set of different goods, again and again.
    args: {cards: list of Card}
    is: |
      if not cards: return 0
      return set_prices[count(distinct(cards))] + set_points(cards - distinct(cards))

metrics:
  tiles_claimed: count(Tile where it.camel)
  djinns_gained: sum(count(player.djinns) for player in Player)
  meeples_left: sum(count(tile.meeples) for tile in Tile)
