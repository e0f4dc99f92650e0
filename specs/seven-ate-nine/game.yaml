playspec: 1
name: seven-ate-nine
players: 2..4

parameters: {idle_limit: 60000, move_limit: 5000}

components:
  Number:
    ring: 1..10                         # SN-7: counting wraps, so 10 + 1 is 1 and 1 - 1 is 10
  Card:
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
      box: zone of Card
      centre: {type: pile of Card, visible: top}

phases:
  main:
    steps: [setup, playing]
  setup:
    text: SN-1, SN-2. Turn one card up and deal the rest evenly, face down.
    do: |
      move Card to box
      move 1 from box to centre
      let share = count(box) // count(players)
      for player in players: move share from box to player.pile
  playing:
    steps: [next_move, stall_check]
    repeat: move_limit                  # SN-21
  next_move:
    text: SN-3, SN-10, SN-11, SN-21. Anyone may move. Each move is judged as it arrives.
    race: players
    deadline: idle_limit
    if_late: end game
  stall_check:
    text: SN-16 to SN-18. While stalled, bring the bottom card to the top, at most once round.
    do: |
      repeat count(centre):
        if stalled: move last(centre) to centre
      if stalled: end game

actions:                                # SN-9, SN-12: all else is refused
  draw:
    text: SN-4, SN-5. Draw one card, whatever you hold.
    in: next_move
    if: me.pile
    do: move 1 from me.pile to me.hand
  play:
    text: SN-8, SN-13, SN-14, SN-20. Lay a card that fits and call its number.
    in: next_move
    args: {card: me.hand where fits(it), call: Number}
    do: |
      move card to centre
      if not me.hand and not me.pile: win me
    mistake: call != card.number
    if_mistake: |
      reveal card
      move card to back of me.pile
  finish:
    text: SN-19, SN-20. Your very last card needs no fit and no call.
    in: next_move
    if: count(me.hand) == 1 and not me.pile
    do: |
      move me.hand to centre
      win me

values:
  top: first(centre)
  fits:
    text: SN-6. The top card's number, plus or minus its step.
    args: {card: Card}
    is: card.number in [top.number + top.step, top.number - top.step]
  stalled:
    text: SN-15. Nobody can draw, finish or play.
    is: not any(p.pile or count(p.hand) == 1 or (p.hand where fits(it)) for p in players)

scoring:                                # SN-22: the fewest cards win
  lines:
    cards_left: -count(me.hand) - count(me.pile)
