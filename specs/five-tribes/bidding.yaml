# Bidding for turn order.

parameters:
  spots: {is: [18, 12, 8, 5, 3, 1, 0], length: 1.., text: "The turn track, by price."}

phases:
  bidding:
    text: FT-7. The markers bid in the order of the queue.
    prompt: Bid for your place in the order of play. The highest bid plays first.
    turns: first(queue).player
    until: not queue

actions:
  bid:
    text: FT-7, FT-9. Pay for a free spot. With no coins you may always bid 0.
    in: bidding
    args: {spot: spots where it <= me.coins}
    if: is_free(spot) or me.coins == 0
    do: place_marker(spot, spot)

effects:
  place_marker:
    text: FT-8, FT-9. A 0 goes in front of earlier ones, but a fourth 0 goes last.
    args: {spot: int, price: int}
    do: |
      me.coins -= price
      first(queue).bid = spot
      if is_free(spot): move first(queue) to track
      else: move first(queue) to back of track

values:
  next_marker: max(track by it.bid)                     # of equal bids, the one in front
  is_free:
    text: FT-7, FT-8. The track has three spots that cost 0, and one at each other price.
    args: {spot: int}
    is: count(track where it.bid == spot) < (3 if spot == 0 else 1)
