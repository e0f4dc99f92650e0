# A small game round your cards, to turn into your own. Change it or the sheet, save, and try it:
#   playspec validate FOLDER        finds mistakes
#   playspec test FOLDER --watch    runs scenarios/ and random games at each save
#   playspec play FOLDER            plays it
#   playspec show FOLDER            lists the cards, as they were read
playspec: 1
name: $name
text: On your turn, draw a card. Then play one, or discard one.
players: 2..4

# Figures to tune. Try `--set turns=3`, or a card's own as `--set CARD.FIELD=2`.
parameters:
  hand_size: {is: $hand_size, text: Cards dealt to each player.}
  turns: {is: 5, text: Turns for each player.}

# What is in the box, and the places where it can lie.
components:
$kinds
  Card:
$card
  Player:                                           # every player has these
    fields:
      hand: {type: zone of Card, visible: owner}    # a zone has no order
      played: zone of Card
$player
  Table:                                            # there is one of each of these
    fields:
      deck: {type: pile of Card, visible: nobody, refills_from: discards}
      discards: zone of Card
$table_fields

# The order of play, starting from `main`.
phases:
  main:
    steps: [setup, rounds]
  setup:
    text: Shuffle, and deal each player a hand.
    do: |
      move Card to deck
      shuffle deck
      for player in players: move hand_size from deck to player.hand
  rounds:
    turns: players
    steps: [turn]
    repeat: turns
  turn:
    steps: [drawing, choice]
  drawing: ${draw}
  choice:                                           # with no `do` or `steps`, it asks for an action
    if: me.hand                                     # `me` is whoever has the turn

# What a player may do.
actions:
  ${play_action}:
    text: Put a card from your hand in front of you.
    in: choice
$play
  ${discard_action}:
    text: Put a card from your hand on the discards.
    in: choice
    args: {card: me.hand}
    do: move card to discards
$effects

# The lines are added up, and the highest total wins.
scoring:
  lines:
$lines
