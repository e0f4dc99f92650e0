playspec: 1
name: river-market
text: Teams of traders fill orders. Each grows only two goods, and every order needs more.
players: 4..6

parameters:
  days: {is: 5, range: 1.., text: How many days the season lasts.}
  price: {is: 4, range: 1.., text: What the market asks for any one good.}

components:
  Good:
    items: {salt: 16, tea: 16, silk: 16, clay: 16, plums: 16}
  Order:
    fields: {needs: list of Good, points: int}
    items:
      Tea House: {copies: 2, needs: [tea, clay, plums], points: 5}
      Pickler: {copies: 2, needs: [salt, plums, clay], points: 5}
      Tailor: {copies: 2, needs: [silk, silk, salt], points: 5}
      Ferry Inn: {copies: 2, needs: [tea, salt, silk], points: 5}
      Dyer: {copies: 2, needs: [silk, plums, plums], points: 5}
      Kiln: {copies: 2, needs: [clay, clay, tea], points: 5}
      Wedding: {copies: 2, needs: [silk, tea, plums, clay], points: 8}
      Garrison: {copies: 2, needs: [salt, salt, tea, clay], points: 8}
      Palace: {needs: [salt, tea, silk, clay, plums], points: 12}
  Player:
    fields:
      grows: list of Good
      hand: {type: zone of Good, visible: owner}
      coins: int = 4
      filled: zone of Order
  Table:
    fields:
      day: int
      supply: zone of Good
      orders: zone of Order
      coming: {type: pile of Order, visible: nobody}

trading:
  goods: [hand, coins]
  most_goods: 3
  most_counter_offers: 1

phases:
  main: {steps: [setup, season]}
  setup: |
    move Good to supply
    move Order to coming
    shuffle coming
    let crops = [salt, tea, silk, clay, plums, salt, tea]
    for player in players:
      player.grows = crops[:2]
      crops = crops[1:]
  season: {steps: [morning, turns], repeat: days}
  morning: |
    day += 1
    move 4 - count(orders) from coming to orders
    for player in players:
      player.coins += 1
      for good in player.grows: move 1 from supply[good] to player.hand
  turns: {turns: clockwise(p1 + (day - 1)), steps: [market]}
  market:
    text: Trade, buy and fill orders, in any order.
    optional: true
    repeat: forever

actions:
  trade:
    text: Make an offer to a team-mate or a rival.
    in: market
    limit: 2 per market
    args: {other: "players - [me]"}
    do: run haggle(other)
  buy:
    text: Buy one good from the supply.
    in: market
    args: {good: supply}
    if: me.coins >= price
    do: |
      me.coins -= price
      move good to me.hand
  fill:
    text: Hand in the goods that an order needs, and take it.
    in: market
    args: {order: orders}
    if: not order.needs - me.hand
    do: |
      for good in order.needs: move 1 from me.hand[good] to supply
      move order to me.filled

scoring:
  teams: 3 if count(players) == 6 else 2
  lines:
    deliveries: sum(order.points for order in me.filled)
    savings: me.coins // 5
  ties: [me.coins]

invariants:
  nobody_is_in_debt: all(player.coins >= 0 for player in players)

layout:
  title: River Market
  components:
    Good:
      items:
        salt: {colour: white, icon: Sa}
        tea: {colour: green, icon: Te}
        silk: {colour: red, icon: Si}
        clay: {colour: brown, icon: Cl}
        plums: {colour: purple, icon: Pl}
  fields:
    orders: {display: cards}
    supply: {display: count}
    coming: {display: count}
