playspec: 1
name: seven-ate-nine
text: Add or subtract, and race to get rid of your cards. There are no turns.
players: 2..4
include: [layout.yaml]

parameters:
  idle_limit: {is: 60000, range: 0.., text: Milliseconds without a move that end the game.}
  move_limit: {is: 5000, range: 0.., text: The move that ends the game.}

components:
  Number:
    ring: 1..10                         # SN-7: counting wraps, so 10 + 1 is 1 and 1 - 1 is 10
  Card:
    stand_ins: The copies of each card.
    fields: {number: Number, step: 1..3}
    items:
      - {name: "{number}±1", step: 1, number: [1, 2, 3, 4], copies: 3}
      - {name: "{number}±1", step: 1, number: [5, 6, 7, 8, 9, 10], copies: 2}
      - {name: "{number}±2", step: 2, number: [5, 6, 7, 8], copies: 3}
      - {name: "{number}±2", step: 2, number: [1, 2, 3, 4, 9, 10], copies: 2}
      - {name: "{number}±3", step: 3, number: [1, 2, 3, 9, 10], copies: 3}
      - {name: "{number}±3", step: 3, number: [4, 5, 6, 7, 8], copies: 2}
  Player:
    fields:
      pile: {type: pile of Card, visible: nobody}
      hand: {type: zone of Card, visible: owner}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      centre: {type: pile of Card, visible: top}
      face_down: {type: slot of Card, visible: nobody, text: "The winner's card, over the centre."}
      stalls: int
      mistakes: int

phases:
  main:
    steps: [setup, playing]
  setup:
    text: SN-1, SN-2. Shuffle, turn one card up, and deal the rest evenly, face down.
    do: |
      move Card to deck
      shuffle deck
      move 1 from deck to centre
      let share = count(deck) // count(players)
      for player in players: move share from deck to player.pile
  playing:
    text: SN-17, SN-21. Look for a stall after every move, up to the limit of moves.
    steps: [next_move, stall]
    repeat: move_limit
  next_move:
    text: SN-3, SN-10, SN-11, SN-21. Anyone may move. Each move is judged as it arrives.
    prompt: >-
      Draw until a card lights up: the centre's number plus or minus its step. Pick it, then call
      its number. Down to one card, press finish to win. If nobody moves in time, fewest cards win.
    race: players
    deadline: idle_limit
    if_late: end game
  stall:
    text: SN-16, SN-17, SN-18. Bring up the bottom card until play can go on, at most once round.
    if: stalled
    do: |
      stalls += 1
      repeat count(centre):
        move last(centre) to centre
        if not stalled: return
      end game

actions:                                                    # SN-9, SN-12: all else is refused
  draw:
    text: SN-4, SN-5. Draw one card, whatever you hold.
    in: next_move
    if: me.pile
    do: move 1 from me.pile to me.hand
  play:
    text: SN-8, SN-13. Lay a card that fits, and call its number. Any other call is a mistake.
    in: next_move
    args: {card: me.hand where fits(it), call: Number}
    do: |
      move card to centre
      if cards_held(me) == 0: win me        # SN-20
    mistake: call != card.number
    if_mistake: take_back(card)
  finish:
    text: SN-19, SN-20. Your very last card goes face down, with no fit and no call, and wins.
    in: next_move
    if: can_finish(me)
    do: |
      move me.hand to face_down
      win me

effects:
  take_back:
    text: SN-14. Show the card, and put it under your draw pile.
    args: {card: Card}
    do: |
      reveal card
      move card to back of me.pile
      mistakes += 1

values:
  top: first(centre)
  cards_held:
    args: {player: Player}
    is: count(player.hand) + count(player.pile)
  fits:
    text: SN-6. The card's number is the top card's, plus or minus the top card's step.
    args: {card: Card}
    is: card.number == top.number + top.step or card.number == top.number - top.step
  can_finish:
    args: {player: Player}
    is: not player.pile and count(player.hand) == 1
  stalled:
    text: SN-15. Nobody can draw, finish or play.
    is: |
      if any(player.pile or can_finish(player) for player in players): return false
      return not any(fits(card) for player in players for card in player.hand)

scoring:
  text: SN-22. If nobody has gone out, the fewest cards win, and a tie is shared.
  lines:
    cards_left: -cards_held(me)

invariants:
  every_card_is_in_play: |
    sum(cards_held(p) for p in players) + count(centre) + (face_down != none) == count(Card)
  nobody_gains_cards: all(cards_held(p) <= count(Card) // count(players) for p in players)

metrics:
  stalls_met: stalls
  mistakes_made: mistakes
  centre_cards: count(centre)
