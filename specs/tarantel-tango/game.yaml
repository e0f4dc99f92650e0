playspec: 1
name: tarantel-tango
text: Answer the last card with the right sound and lay yours on the right edge, within 2 seconds.
players: 2..5
include: [layout.yaml]

parameters:
  opening_time: {is: 5000, range: 0.., text: Milliseconds to open a round.}
  answer_time: {is: 2000, range: 0.., text: Milliseconds to answer a card.}
  slap_time: {is: 2000, range: 0.., text: Milliseconds to slap a tarantula.}
  penalty_limit: {is: 500, range: 0.., text: The penalty that ends the game.}

components:
  Call:
    items: [silence, meow, meow_meow, moo, moo_moo, woof, woof_woof,
            heehaw, heehaw_heehaw, baa, baa_baa, ouch, ouch_ouch]
  Animal:
    fields: {once: Call, twice: Call}
    items:
      cat: {once: meow, twice: meow_meow}
      cow: {once: moo, twice: moo_moo}
      dog: {once: woof, twice: woof_woof}
      donkey: {once: heehaw, twice: heehaw_heehaw}
      goat: {once: baa, twice: baa_baa}
      parrot: {once: ouch, twice: ouch_ouch}
  Card:
    stand_ins: How the cards are split among the animals.
    fields: {animal: optional Animal, spiders: 0..2, pair: bool}
    items:
      - {name: "{animal}", animal: [cat, cow, dog, donkey, goat], copies: 6}
      - {name: "{animal}", animal: parrot, copies: 7}
      - {name: "{animal}1", animal: Animal, spiders: 1, copies: 7}
      - {name: "{animal}2", animal: Animal, spiders: 2, copies: 3}
      - {name: "{animal}P", animal: Animal, pair: true, copies: 3}
      - {name: tarantula, copies: 5}
  Edge:
    ring: 0..4
    fields:
      cards: {type: pile of Card, visible: top}
  Player:
    fields:
      pile: {type: pile of Card, visible: nobody}
      slapped: {type: bool, resets: [opening, slapping]}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      laid: {type: list of Card, text: "This round's cards, oldest first."}
      last_edge: {type: optional Edge, resets: opening}
      layer: {type: optional Player, resets: opening, text: Who laid the last card.}
      opener: Player = p1
      penalties: int

phases:
  main:
    steps: [setup, rounds]
  setup:
    text: TT-1. Shuffle, and deal all the cards evenly, face down.
    do: |
      move Card to deck
      shuffle deck
      let share = count(deck) // count(players)
      for player in players: move share from deck to player.pile
  rounds:
    text: TT-18. Rounds go on until somebody wins, or the last penalty has been taken.
    steps: [opening, answering]
    until: penalties >= penalty_limit
  opening:
    text: TT-2, TT-3. The opener lays a card. If they dawdle, it is laid for them on edge 0.
    prompt: Lay your top card on any edge. The first with no cards left wins. Slap only a tarantula.
    turns: opener
    deadline: opening_time
    if_late: lay_card(first(Edge))
  answering:
    text: TT-9. Answer the last card in time. A penalty clears the table and ends the round.
    prompt: >-
      Say the last card's sound once for each of its spiders (a parrot says ouch). Then lay your card
      on the next edge clockwise, or skip an edge if that card is a pair. Slap only a
      tarantula. If wrong or late, you take all the cards.
    turns: next_player
    until: not laid
    deadline: answer_time
    if_late: penalty(me)
  slapping:
    text: TT-13, TT-14. Everyone races to slap, until just one has not.
    prompt: A tarantula! Slap before the others do.
    race: players
    until: count(players where not it.slapped) == 1
    deadline: slap_time

actions:                                                    # TT-12: all else is refused
  open:
    text: TT-2. Lay your top card on any edge, in silence.
    in: opening
    args: {edge: Edge}
    do: lay_card(edge)
  lay:
    text: TT-4, TT-8. Call, then lay. After a wrong call or edge the card has no effect.
    in: answering
    args: {call: Call, edge: Edge}
    do: lay_card(edge)
    mistake: call != right_call or edge != right_edge
    if_mistake: |
      put_card(edge)
      penalty(me)
  slap:
    text: TT-13. Slap the table, once.
    in: slapping
    if: not me.slapped
    do: me.slapped = true

effects:
  lay_card:
    text: TT-16, TT-17. Lay a card with no mistake. If your pile is empty after its effect, you win.
    args: {edge: Edge}
    do: |
      put_card(edge)
      take_effect(last_card)
      if not me.pile: win me
  put_card:
    text: TT-7. Your top card covers whatever lies on the edge.
    args: {edge: Edge}
    do: |
      move 1 from me.pile to edge.cards
      laid += [first(edge.cards)]
      last_edge = edge
      layer = me
  take_effect:
    text: TT-13, TT-15. A tarantula starts a race, lost by the next player who has not slapped.
    args: {card: Card}
    do: |
      if card == tarantula:
        run slapping
        penalty(first(clockwise(layer + 1) where not it.slapped))
  penalty:
    text: TT-10, TT-11. The loser clears the table, and opens a new round with no last card.
    args: {loser: Player}
    do: |
      take_cards(loser)
      laid = []
      opener = loser
      penalties += 1
  take_cards:
    text: TT-10. The loser shuffles every card on the table into their pile.
    args: {loser: Player}
    do: |
      move laid to loser.pile
      shuffle loser.pile

values:     # TT-25: each mod changes these after its own animal only, so mods combine freely
  last_card:
    text: The card laid most recently in this round.
    is: last(laid)
  next_player:
    text: Who must answer the last card.
    is: layer + turn_step
  turn_step:
    text: TT-2. The turn passes one seat clockwise.
    is: 1
  right_call:
    text: TT-5. The last animal's sound, once for each spider.
    is: |
      if last_card.spiders == 1: return last_card.animal.once
      if last_card.spiders == 2: return last_card.animal.twice
      return silence
  right_edge:
    text: TT-6. Where the next card belongs.
    is: last_edge + edge_step
  edge_step:
    text: TT-6. Cards go one edge clockwise, or two after a pair.
    is: 2 if last_card.pair else 1

scoring:
  text: TT-18. If nobody has gone out, the smallest pile wins, and a tie is shared.
  lines:
    cards_left: -count(me.pile)

invariants:
  every_card_is_in_play: count(laid) + sum(count(p.pile) for p in players) == count(Card)
  laid_cards_are_on_the_edges: count(laid) == sum(count(edge.cards) for edge in Edge)

metrics:
  penalties_taken: penalties
  largest_pile: max(count(p.pile) for p in players)
