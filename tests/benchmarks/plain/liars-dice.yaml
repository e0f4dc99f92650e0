playspec: 1
name: liars-dice
text: One round with a die each. Sixes are wild.
players: 2

parameters: {dice_each: 1}

components:
  Player:
    fields:
      dice: {type: list of int, capacity: dice_each, visible: owner}
  Table:
    fields: {quantity: int, face: int, bidder: optional Player}

phases:
  main: {steps: [rolling, bidding]}
  rolling: |
    for player in players:
      repeat dice_each: player.dice = player.dice + [roll(6)]
  bidding: {turns: players, repeat: forever}

actions:
  bid:
    in: bidding
    args:
      number: 1..dice_each * count(players)
      pips: 1..6
    if: number > quantity or (number == quantity and pips > face)
    do: |
      quantity = number
      face = pips
      bidder = me
  liar:
    in: bidding
    if: bidder
    do: |
      let found = count(die for player in players for die in player.dice where it == face or it == 6)
      win bidder if found >= quantity else me
