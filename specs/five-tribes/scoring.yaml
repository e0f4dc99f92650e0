# Final scoring, and what a report of many games shows.

scoring:
  text: FT-47, FT-50. The highest total wins, and a tie is shared.
  lines:
    coins: me.coins
    viziers: count(me.meeples[vizier])
    vizier_lead:
      text: FT-48. Score 10 for each opponent with fewer Viziers.
      is: 10 * count(opponents where count(it.meeples[vizier]) < count(me.meeples[vizier]))
    elders: 2 * count(me.meeples[elder])
    djinns: sum(djinn.points for djinn in me.djinns)
    tiles: sum(tile.face.points for tile in my_tiles)
    palms: 3 * sum(tile.palms for tile in my_tiles)
    palaces: 5 * sum(tile.palaces for tile in my_tiles)
    goods: set_points(my_goods)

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
