playspec: 1
name: super-circles
text: Match a coloured ring, but not the last one called, and race to get rid of your cards.
players: 2..4
include: [layout.yaml]

parameters:
  idle_limit: {is: 60000, range: 0.., text: Milliseconds without a move that end the game.}
  move_limit: {is: 5000, range: 0.., text: The move that ends the game.}

components:
  Colour:
    items: [blue, green, pink, yellow]
  Card:
    stand_ins: The copies of each card, the colours green and yellow, and the order of the rings.
    table: cards.csv
    fields:
      colours: {type: list of Colour, text: "Those of rings 1 to 4, from the inside."}
  Player:
    fields:
      pile: {type: pile of Card, visible: nobody}
      hand: {type: zone of Card, visible: owner}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      centre: {type: pile of Card, visible: top}
      banned_ring: {type: 0..4, resets: stall, text: It is 0 while there is no ban.}
      banned_colour: {type: optional Colour, resets: stall}
      stalls: int
      mistakes: int

phases:
  main:
    steps: [setup, playing]
  setup:
    text: SC-1, SC-2. Shuffle, turn one card up, and deal the rest evenly, face down.
    do: |
      move Card to deck
      shuffle deck
      move 1 from deck to centre
      let share = count(deck) // count(players)
      for player in players: move share from deck to player.pile
  playing:
    text: SC-18, SC-21. Look for a stall after every move, up to the limit of moves.
    steps: [next_move, stall]
    repeat: move_limit
  next_move:
    text: SC-3, SC-11, SC-12, SC-21. Anyone may move. Each move is judged as it arrives.
    prompt: >-
      Draw until a card lights up. Pick it, a ring that matches the centre (1 is inmost), and its
      colour. The next card may not have that colour on that ring. A wrong card goes under your
      pile. Play all your cards to win, or have fewest if time ends.
    race: players
    deadline: idle_limit
    if_late: end game
  stall:
    text: SC-17, SC-18, SC-19. Lift the ban, and bring up bottom cards, at most once round.
    if: stalled
    do: |
      stalls += 1
      repeat count(centre):
        move last(centre) to centre
        if not stalled: return
      end game

actions:                                                    # SC-10, SC-13: all else is refused
  draw:
    text: SC-4, SC-5. Draw one card, whatever you hold.
    in: next_move
    if: me.pile
    do: move 1 from me.pile to me.hand
  play:
    text: SC-6, SC-9, SC-14. Lay a card and call a ring that matches. A wrong colour is a mistake.
    in: next_move
    args: {card: me.hand, ring: 1..4, colour: Colour}
    if: not is_banned(card) and may_call(card, ring)
    do: lay_card(card, ring)
    mistake: colour != colour_of(card, ring)
    if_mistake: take_back(card)

effects:
  lay_card:
    text: SC-8. The card goes on top, and its call replaces the ban.
    args: {card: Card, ring: int}
    do: |
      move card to centre
      banned_ring = ring
      banned_colour = colour_of(card, ring)
      if has_gone_out: win me
  take_back:
    text: SC-15. Show the card, and put it under your draw pile.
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
  colour_of:
    args: {card: Card, ring: int}
    is: card.colours[ring - 1]
  is_banned:
    text: SC-7. The card has the banned colour on the banned ring, so no call can save it.
    args: {card: Card}
    is: banned_ring != 0 and colour_of(card, banned_ring) == banned_colour
  may_call:
    text: SC-6. The card has the top card's colour on this ring.
    args: {card: Card, ring: int}
    is: colour_of(card, ring) == colour_of(top, ring)
  playable:
    args: {card: Card}
    is: not is_banned(card) and any(may_call(card, ring) for ring in 1..4)
  stalled:
    text: SC-16. Nobody can draw or play.
    is: |
      if players where it.pile: return false
      return not any(playable(card) for player in players for card in player.hand)
  has_gone_out:
    text: SC-20. You have played every card.
    is: cards_held(me) == 0

scoring:
  text: SC-22. If nobody has gone out, the fewest cards win, and a tie is shared.
  lines:
    cards_left: -cards_held(me)

invariants:
  every_card_is_in_play: sum(cards_held(p) for p in players) + count(centre) == count(Card)
  the_ban_is_on_the_top_card: banned_ring == 0 or colour_of(top, banned_ring) == banned_colour

metrics:
  stalls_met: stalls
  mistakes_made: mistakes
  centre_cards: count(centre)
