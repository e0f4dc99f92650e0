playspec: 1
name: oh-hell
text: One hand, of 1 to 17 tricks. Score each trick, and ten more for taking exactly your bid.
players: 3

components:
  Suit: {items: [C, D, S, H]}
  Card:
    fields: {rank: int, suit: Suit}
    items:
      - {name: "{suit}{rank}", rank: 2..14, suit: Suit}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      played: slot of Card
      contract: int
      tricks: int
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      discard: zone of Card
      trump: slot of Card
      size: 1..17
      dealer: Player = p1
      leader: Player = p1

phases:
  main: {steps: [deal, bidding, playing]}
  deal: |
    size = roll(17)
    dealer = random(players)
    leader = dealer + 1
    move Card to deck
    shuffle deck
    for player in players: move size from deck to player.hand
    move 1 from deck to trump
  bidding: {turns: clockwise(dealer + 1)}
  playing:
    steps: [trick, taking]
    until: not leader.hand
  trick: {turns: clockwise(leader)}
  taking: |
    leader = max(players by strength(it.played))
    leader.tricks += 1
    for player in players: move player.played to discard

actions:
  bid:
    in: bidding
    args: {number: 0..size}
    if: me != dealer or number + sum(player.contract for player in players) != size
    do: me.contract = number
  play:
    in: trick
    args: {card: me.hand}
    if: me == leader or card.suit == led or not any(each.suit == led for each in me.hand)
    do: move card to me.played

values:
  led: leader.played.suit
  strength:
    args: {card: Card}
    is: |
      if card.suit == trump.suit: return 100 + card.rank
      return card.rank if card.suit == led else 0

scoring:
  lines:
    taken: me.tricks
    bonus: 10 if me.tricks == me.contract else 0
