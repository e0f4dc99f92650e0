playspec: 1
library: auction
text: Players raise or drop out in turn. The last one in pays their bid.
needs:
  coins: the number that each player pays from.
gives: [auction, bid, drop_out, price, high_bidder, award, opener, least_bid, least_raise, most_bid]

parameters:
  least_raise: {is: 1, range: 1.., text: By how much a bid must beat the last.}
  most_bid: {is: 100, range: 1..10000, text: No bid may be higher.}

components:
  Player:
    fields:
      has_dropped_out: {type: bool, resets: auction}
  Table:
    fields:
      price: {type: int, resets: auction}
      high_bidder: {type: optional Player, resets: auction}

phases:
  auction: {steps: [bidding, sale]}
  bidding:
    prompt: Bid more than {price}, or drop out of this auction.
    turns: clockwise(opener)
    skip_if: me.has_dropped_out or me == high_bidder
    until: all(player.has_dropped_out or player == high_bidder for player in players)
  sale:
    text: The highest bidder pays their bid, and takes the lot.
    if: high_bidder
    do: |
      high_bidder.coins -= price
      high_bidder.award()

actions:
  bid:
    text: Outbid the others. You pay only if you win.
    in: bidding
    args: {amount: "0..min(me.coins, most_bid)"}
    if: amount >= (price + least_raise if high_bidder else least_bid)
    do: |
      price = amount
      high_bidder = me
  drop_out:
    text: Take no further part in this auction.
    in: bidding
    do: me.has_dropped_out = true

effects:
  award: {}  # what the winner gets, as me

values:
  opener: {type: Player, is: me}
  least_bid: {type: int, is: 1}

layout:
  fields:
    Player.has_dropped_out: {label: dropped out, only_if_any: true}
    high_bidder: {only_if_any: true}
