playspec: 1
name: leduc-poker
text: Poker with six cards, one each and one shared, and two rounds of betting.
players: 2
include: [layout.yaml]

parameters:
  first_raise: {is: 2, range: 0.., text: What a raise adds before the shared card is shown.}
  second_raise: {is: 4, range: 0.., text: What a raise adds after it.}
  most_raises: {is: 2, range: 0.., text: The most raises in each round.}

components:
  Card:
    fields: {rank: int}
    items:
      JS: {rank: 1}
      JH: {rank: 1}
      QS: {rank: 2}
      QH: {rank: 2}
      KS: {rank: 3}
      KH: {rank: 3}
  Player:
    fields:
      card: {type: slot of Card, visible: owner}
      stake: {type: int = 1, text: "The ante, and all that has been added to it."}
      has_folded: bool
  Table:
    fields:
      deck: {type: zone of Card, visible: nobody}
      shared: slot of Card
      raises: {type: int, text: In this round.}

phases:
  main:
    steps: [deal, betting, flop, betting, showdown]
  deal: |
    move Card to deck
    for player in players: move 1 from deck to player.card
  flop:
    text: One card is turned up for both players.
    do: |
      move 1 from deck to shared
      raises = 0
  betting:
    text: The first player begins each round.
    prompt: >-
      Make your bet. A shared card is turned up after the first round, and a pair with it is best.
    turns: players
    repeat: forever
  showdown: |
    for player in players: reveal player.card

actions:
  fold:
    text: Give up the pot. No card is shown.
    in: betting
    if: me.stake < stakes
    do: |
      me.has_folded = true
      end game
  call:
    text: Match the other's stake. That ends the round, unless it is its first move.
    in: betting
    do: |
      me.stake = stakes
      if raises > 0 or me == p2: end betting
  raise:
    text: Match the other's stake, and add to it.
    in: betting
    if: raises < most_raises
    do: |
      me.stake = stakes + (second_raise if shared else first_raise)
      raises += 1

values:
  stakes: max(player.stake for player in players)
  strength:
    text: A pair with the shared card is best, and then the higher rank.
    is: |
      if me.has_folded: return 0
      return me.card.rank + (10 if shared and shared.rank == me.card.rank else 0)

scoring:
  lines:
    chips:
      text: The stronger hand takes the other's stake. Equal hands take back their own.
      is: |
        let rival = me + 1
        if me.strength == rival.strength: return 0
        return rival.stake if me.strength > rival.strength else -me.stake
