playspec: 1
name: kuhn-poker
text: Poker with three cards, one each, and a single bet.
players: 2
include: [layout.yaml]

components:
  Card:
    items: [J, Q, K]
  Player:
    fields:
      card: {type: slot of Card, visible: owner}
      stake: {type: 1..2, text: "The ante, and then perhaps a bet."}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      taker: {type: optional Player, text: Who takes the pot.}

phases:
  main:
    steps: [deal, opening, showdown]
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 1 from deck to player.card
  opening:
    text: In turn, check or bet.
    prompt: Check, or bet 1 more that your card is the higher.
    turns: players
  answer:
    text: The other player calls the bet, or folds.
    prompt: Call the bet for 1, and compare cards. Or fold, and give up the pot.
    turns: me + 1
  showdown:
    text: The higher card takes the pot.
    do: |
      for player in players: reveal player.card
      taker = max(players by it.card)

actions:
  check:
    text: Stake no more. If both check, the higher card takes the pot.
    in: opening
  bet:
    in: opening
    do: |
      me.stake += 1
      run answer
      end opening
  call:
    in: answer
    do: me.stake += 1
  fold:
    text: Give up the pot. No card is shown.
    in: answer
    do: |
      taker = me + 1
      end game

values:
  pot: sum(player.stake for player in players)

scoring:
  lines:
    winnings: pot if me == taker else 0
    staked: -me.stake

invariants:
  one_card_is_left_over: count(deck) == 1
