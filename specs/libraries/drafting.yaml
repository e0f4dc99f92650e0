playspec: 1
library: drafting
text: Everyone keeps a card at the same time, and passes the rest on.
needs:
  Card: the kind of the cards.
  hand: each player's cards, which should be hidden from the others.
gives: [draft, keep, kept, passes_by, leftovers]

parameters:
  leftovers: {is: 0, range: 0.., text: The draft ends when each hand is down to so many cards.}

components:
  Player:
    fields:
      incoming: {type: zone of Card, visible: owner}
      kept: zone of Card

phases:
  draft:
    steps: [picking, passing]
    until: any(count(player.hand) <= leftovers for player in players)
  picking:
    prompt: Pick a card to keep. The rest are passed on.
    together: players
  passing:
    text: Pass the rest of your hand on.
    do: |
      for player in players: move player.hand to (player + passes_by).incoming
      for player in players: move player.incoming to player.hand

actions:
  keep:
    text: Keep a card from the hand that you hold.
    in: picking
    args: {card: me.hand}
    do: move card to me.kept

values:
  passes_by: {type: int, is: 1}  # seats to the left

layout:
  fields:
    Player.incoming: {display: hidden}
