playspec: 1
name: liars-dice
text: Roll in secret, and raise the bid on everyone's dice until somebody calls it a lie.
players: 2
include: [layout.yaml]

parameters:
  dice: {is: 1, range: 1.., text: Each player's dice.}
  sides: {is: 6, range: 1.., text: The faces of a die. The highest is wild.}

components:
  Player:
    fields:
      cup: {type: list of int, visible: owner, text: The faces rolled.}
  Table:
    fields:
      bidder: optional Player
      bid_count: int
      bid_face: int

phases:
  main:
    steps: [rolling, bidding]
  rolling: |
    for player in players: player.cup = sorted(roll(sides) for die in 1..dice)
  bidding:
    prompt: >-
      Each cup holds {dice}. Bid on all the dice: more of them, or as many of a higher face ({sides}
      is wild). Pick the number, then the face. Or call the last bid a lie.
    turns: players
    repeat: forever

actions:
  bid:
    text: Claim that so many of all the dice show a face. Name more dice, or as many of a higher face.
    in: bidding
    args: {number: 1..2 * dice, face: 1..sides}
    if: number > bid_count or (number == bid_count and face > bid_face)
    do: |
      bidder = me
      bid_count = number
      bid_face = face
  liar:
    text: Lift the cups. The bidder wins if the bid is met, and otherwise you do.
    in: bidding
    if: bidder
    do: |
      for player in players: reveal player.cup
      win bidder if matches >= bid_count else me

values:
  matches:
    text: The dice that show the face that was bid, or are wild.
    is: count(die for player in players for die in player.cup where it == bid_face or it == sides)
