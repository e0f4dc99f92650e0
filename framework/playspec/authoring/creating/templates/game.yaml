# A small card game to turn into your own. Change something, save, and try it:
#   playspec validate FOLDER        finds mistakes
#   playspec test FOLDER --watch    runs scenarios/ and random games at each save
#   playspec play FOLDER            plays it
#   playspec show FOLDER            prints the rulebook, from each `text`
playspec: 1
name: $name
text: Play a card each round. The highest card wins the round, and most rounds win the game.
players: 2..4

# Figures to tune. Try `--set hand_size=2`.
parameters:
  hand_size: {is: 3, text: "Cards dealt to each player, and so the number of rounds."}

# What is in the box, and the places where it can lie.
components:
  Card:
    text: Twelve cards, numbered from 1.
    fields: {rank: int}
    items:                                          # or a spreadsheet: `table: cards.csv`
      - {name: "card{rank}", rank: 1..12}           # one card for each rank
  Player:                                           # every player has these
    fields:
      hand: {type: zone of Card, visible: owner}    # a zone has no order
      shown: slot of Card                           # a slot holds one card
      rounds_won: int
  Table:                                            # there is one of each of these
    fields:
      deck: {type: pile of Card, visible: nobody}   # a pile has an order
      discards: zone of Card

# The order of play, starting from `main`.
phases:
  main:
    steps: [deal, rounds]
  deal:
    text: Shuffle, and deal each player a hand.
    do: |
      move Card to deck
      shuffle deck
      for player in players: move hand_size from deck to player.hand
  rounds:
    steps: [showing, award]
    repeat: hand_size
  showing:                                          # with no `do` or `steps`, it asks for an action
    turns: players
  award:
    text: The highest card wins the round. All of the shown cards are discarded.
    do: |
      let winner = max(players by it.shown.rank)
      winner.rounds_won += 1
      log "{winner} wins the round"
      for player in players: move player.shown to discards

# What a player may do. `me` is whoever is doing it.
actions:
  show:
    text: Put a card from your hand face up.
    in: showing
    args: {card: me.hand}                           # the move reads `show card7`
    do: move card to me.shown

# The lines are added up, and the highest total wins.
scoring:
  lines:
    victories: {is: me.rounds_won, text: One point for each round that you won.}

# What must always be true. `playspec test` hunts for a game in which it is not.
invariants:
  no_hand_grows: all(count(player.hand) <= hand_size for player in players)
