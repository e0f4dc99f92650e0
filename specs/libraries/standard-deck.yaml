playspec: 1
library: standard-deck
text: The 52 cards in four suits, with aces high, and a deal.
gives: [Card, Suit, hand, deck, turned_up, deal, hand_size, lowest_rank, shows_top_card]

parameters:
  lowest_rank: {is: 2, range: 2..14, text: Lower cards are left out. An ace is 14.}
  shows_top_card: {is: false, text: Whether a card is turned up after the deal.}
  hand_size:
    is: (4 * (15 - lowest_rank) - shows_top_card) // count(players)
    range: 0..(4 * (15 - lowest_rank) - shows_top_card) // count(players)
    text: How many cards each player is dealt.

components:
  Suit: {items: [C, D, H, S]}
  Rank:
    fields: {number: int}
    items:
      {2: {number: 2}, 3: {number: 3}, 4: {number: 4}, 5: {number: 5}, 6: {number: 6},
       7: {number: 7}, 8: {number: 8}, 9: {number: 9}, T: {number: 10}, J: {number: 11},
       Q: {number: 12}, K: {number: 13}, A: {number: 14}}
  Card:
    fields: {index: Rank, suit: Suit}
    values:
      rank: {text: From 2 to 14., is: this.index.number}
    items:
      - {name: "{index}{suit}", index: Rank where it.number >= lowest_rank, suit: Suit}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      turned_up: slot of Card

phases:
  deal:
    text: Gather all the cards, shuffle them, and deal each player a hand.
    do: |
      move Card to deck
      shuffle deck
      for player in players: move hand_size from deck to player.hand
      if shows_top_card: move 1 from deck to turned_up

layout:
  components:
    Suit:
      items:
        C: {label: clubs, icon: ♣, colour: green}
        D: {label: diamonds, icon: ♦, colour: orange}
        H: {label: hearts, icon: ♥, colour: red}
        S: {label: spades, icon: ♠, colour: blue}
    Rank:
      items:
        T: {label: 10}
    Card: {label: "{index}{suit}", caption: "", look_of: suit, sorted_by: suit}
  fields:
    deck: {display: count}
    turned_up: {only_if_any: true}
