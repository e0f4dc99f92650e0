phases:
  bidding: {together: players}
  award:
    if: any(player.bid for player in players)
    do: |
      let buyer = max(players by it.bid)
      buyer.coins -= buyer.bid
      move roll(2) from cart to buyer.hand

actions:
  offer:
    in: bidding
    args: {coins: "0..min(me.coins, 3)"}
    do: me.bid = coins
