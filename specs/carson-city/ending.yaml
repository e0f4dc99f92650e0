# The end of a round, and of the game.
phases:
  round_end:
    steps: [recruiting, cash_limits, restocking, clean_up]
  recruiting:
    text: CC-37. Cowboys come from the supply. Each player has only 10, so no reserve exceeds that.
    turns: order
    do: recruit(min(recruits[round - 1], me.supply))
  cash_limits:
    text: CC-38. Those who hold more than their character's limit must pay.
    prompt: >-
      You hold more than your character may keep. Pay the excess; each full $10 scores a point.
    turns: order where it.money > it.character.cash_limit
  restocking:
    text: CC-39. Unsold buildings slide to the cheapest spaces, and the bag fills the rest.
    do: |
      for space in reversed(market):
        if not space.building:
          let dearer = last(market where it.price > space.price and it.building)
          if dearer: move dearer.building to space.building
          else: move 1 from bag to space.building
  clean_up:
    text: CC-29, CC-40. Return the characters, the white cowboy and the borrowed revolvers.
    do: |
      for player in players:
        move player.character to cast
        move player.waiting to player.kept

actions:
  pay:
    text: CC-38. Pay the excess, or a larger multiple of $10. Each full $10 is worth a point.
    in: cash_limits
    args: {amount: up_to_my_money}
    if: amount == excess or (amount > excess and amount % 10 == 0)
    do: |
      me.money -= amount
      me.points += amount // 10

values:
  excess: me.money - me.character.cash_limit
  players_behind: count(reversed(order) while it != me)

scoring:
  text: CC-42. The most points win. A tie goes to whoever is earliest in the order.
  lines:
    earned: me.points
    property: 2 * count(my_parcels where it.tile)       # CC-41. Buildings, houses and mountains.
    savings: me.money // 6                              # CC-41
  ties: [players_behind]
