playspec: 1
name: estate-sale
players: 2..3
text: Sealed bids for six lots, from purses whose size only their owners know.

components:
  Lot:
    fields: {worth: int}
    items:
      kettle: {worth: 3}
      mirror: {worth: 4}
      clock: {worth: 5}
      carpet: {worth: 6}
      piano: {worth: 8}
      portrait: {worth: 10}
  Player:
    fields:
      purse: {type: 0..14, visible: owner}
      offer: {type: 0..14, visible: owner}
      bought: zone of Lot
  Table:
    fields:
      attic: {type: pile of Lot, visible: nobody}
      lot: slot of Lot
      unsold: zone of Lot

phases:
  main: {steps: [inheriting, sale]}
  inheriting:
    text: Each player has 8 coins and the roll of a die.
    do: |
      move Lot to attic
      shuffle attic
      for player in players: player.purse = 8 + roll(6)
  sale:
    steps: [showing, bidding, hammer]
    until: not attic
  showing: move 1 from attic to lot
  bidding: {together: players}
  hammer:
    text: The highest bidder pays the second highest bid, which is told. A tie leaves the lot unsold.
    do: |
      let buyer = max(players by it.offer)
      let price = max(player.offer for player in players - [buyer])
      if buyer.offer == price:
        move lot to unsold
      else:
        reveal price
        buyer.purse -= price
        move lot to buyer.bought

actions:
  bid:
    text: Write down what you would pay. Nobody else ever reads it.
    in: bidding
    args: {coins: 0..me.purse}
    do: me.offer = coins

scoring:
  lines:
    lots: sum(item.worth for item in me.bought)
    savings: {is: me.purse // 2, text: A point for every two coins left.}
