playspec: 1
name: tarantel-tango
players: 2..5

parameters: {opening_time: 5000, answer_time: 2000, slap_time: 2000, penalty_limit: 500}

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
      cards: {type: pile of Card, visible: top}                 # TT-7
  Player:
    fields:
      pile: {type: pile of Card, visible: nobody}
      slapped: {type: bool, resets: slapping}
  Table:
    fields:
      box: zone of Card
      laid: list of Card                                        # this round's cards, in order
      last_edge: optional Edge
      layer: optional Player                                            # who laid the last card
      opener: Player = p1
      direction: {type: int = 1, resets: opening}               # TT-11; 1 is clockwise
      penalties: int

phases:
  main:
    steps: [setup, rounds]
  setup:
    text: TT-1. Deal all the cards evenly, face down.
    do: |
      move Card to box
      for player in players: move count(Card) // count(players) from box to player.pile
  rounds:
    steps: [opening, answering]
    until: penalties == penalty_limit                           # TT-18
  opening:
    text: TT-2, TT-3. The opener lays a card on any edge; if they dawdle it goes on edge 0.
    turns: opener
    deadline: opening_time
    if_late: lay_card(first(Edge))
  answering:
    text: TT-4, TT-9. Answer the last card in time. A penalty clears the table and ends the round.
    turns: next_player
    until: not laid
    deadline: answer_time
    if_late: penalty(me)
  slapping:
    text: TT-13, TT-14. Everyone races to slap, until just one has not.
    race: players
    until: count(players where not it.slapped) == 1
    deadline: slap_time

actions:                                                        # TT-12: all else is refused
  open:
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
    in: slapping
    if: not me.slapped
    do: me.slapped = true

effects:
  lay_card:
    args: {edge: Edge}
    do: |
      put_card(edge)
      take_effect(last_card)
  put_card:
    args: {edge: Edge}
    do: |
      move 1 from me.pile to edge.cards
      laid += [first(edge.cards)]
      last_edge = edge
      layer = me
  take_effect:
    text: TT-13, TT-15 to TT-17. A tarantula starts a race. Then, if your pile is empty, you win.
    args: {card: Card}
    do: |
      if card == tarantula:
        run slapping
        penalty(first(clockwise(me + 1) where not it.slapped))
      if not me.pile: win me
  penalty:
    text: TT-10. Shuffle every card on the table into your pile, and open the next round.
    args: {loser: Player}
    do: |
      move laid to loser.pile
      shuffle loser.pile
      laid = []
      opener = loser
      penalties += 1

values:
  last_card: last(laid)
  next_player: layer + direction
  right_call:
    text: TT-5. The last animal's sound, once for each spider.
    is: |
      if last_card.spiders == 1: return last_card.animal.once
      if last_card.spiders == 2: return last_card.animal.twice
      return silence
  right_edge: last_edge + step                                  # TT-6
  step: 2 if last_card.pair else 1

scoring:                                                        # TT-18: the smallest pile wins
  lines:
    cards_left: -count(me.pile)
