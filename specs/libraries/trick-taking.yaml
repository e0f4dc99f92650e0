playspec: 1
library: trick-taking
text: Tricks are played until the hands are empty. Follow suit if you can.
needs:
  Card: the kind of the cards, each with a suit and a rank.
  Suit: the kind of their suits.
  hand: each player's cards.
  suit: a card's suit.
  rank: a card's number, of which the higher wins.
gives: [tricks, trick, play, playable, strength, trumps, led, leader, played, taken, tricks_won]

components:
  Player:
    fields:
      played: slot of Card
      taken: zone of Card
      tricks_won: {type: int, resets: tricks}
  Table:
    fields:
      leader: Player = p1
      led: {type: optional Suit, resets: trick}

phases:
  tricks:
    steps: [trick, taking]
    until: not leader.hand
  trick:
    prompt: Play a card, of the suit led if you can. The highest trump, or else of that suit, wins.
    turns: clockwise(leader)
  taking:
    text: The highest trump takes the trick, or else the highest of the suit led. Its player leads.
    do: |
      leader = max(players by strength(it.played))
      leader.tricks_won += 1
      for player in players: move player.played to leader.taken

actions:
  play:
    text: Play a card to the trick. You must follow suit if you can.
    in: trick
    args: {card: playable}
    do: |
      move card to me.played
      led = led or card.suit

values:
  trumps: {type: optional Suit, is: none}
  playable: (me.hand where it.suit == led) or me.hand
  strength:
    args: {card: Card}
    is: |
      if card.suit == trumps: return 1000 + card.rank
      return card.rank if card.suit == led else -1000

layout:
  fields:
    led: {label: suit led, logged: false, only_if_any: true}
    Player.taken: {display: count}
    trump_suit: {is: trumps, label: trumps, only_if_any: true}
