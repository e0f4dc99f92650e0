parameters:
  egg_price: {is: 4, range: 0.., text: What an egg costs.}
  egg_limit: {is: 2, range: 0.., text: The most eggs that a player may hold.}

phases:
  supply:
    turns: start_player
    steps: [rolling, nudging, stocking]
  rolling:
    text: DB-4. One roll moves all five markers.
    do: |
      let pips = roll(6)
      for marker in Marker: marker.at = marker.at + pips
  nudging:
    prompt: >-
      Move one supply marker a space on. Each then brings the amount (x) on its space to the market.
  stocking:
    text: DB-6, DB-7. Each marker brings its good, and any bonus on its space goes to the pot.
    do: |
      for marker in Marker:
        if marker == money: pot += marker.at.amount
        elif marker == egg: move marker.at.amount from deck to market_eggs
        else: market[marker.resource] += marker.at.amount
        pot += marker.at.bonus

actions:
  nudge:
    text: DB-5. The start player must move one marker a space further.
    in: nudging
    args: {marker: Marker}
    do: marker.at = marker.at + 1
  buy:
    text: DB-10. Buy one resource from the market.
    in: acting
    args: {resource: Resource}
    if: market[resource] > 0 and me.money >= resource.price
    do: |
      me.money -= resource.price
      market[resource] -= 1
      me.stock[resource] += 1
  buy_egg:
    text: DB-11. Buy an egg from the market and keep it face down, if you have room for it.
    in: acting
    args: {card: market_eggs}
    if: me.money >= egg_price and count(me.eggs) < egg_limit
    do: |
      me.money -= egg_price
      move card to me.eggs
  explore:
    text: DB-12, DB-13. Roll, move the shared marker, and earn a multiple of the roll or a set sum.
    in: acting
    limit: 1 per round
    do: |
      let pips = roll(6)
      explorer = explorer + pips
      let earnings = explorer.fixed_sum or pips * explorer.multiplier
      log "{me} rolls {pips} and earns {earnings}"
      me.money += earnings
  drop_out:
    text: DB-14, DB-15. Pass for the rest of the round. The first to do so empties the pot.
    in: acting
    do: |
      me.money += pot
      pot = 0
      me.passed = true

values:
  sold_out: sum(market) == 0
