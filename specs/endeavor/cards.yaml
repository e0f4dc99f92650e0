# Asset cards: drawing, the card limit and slavery.

parameters:
  slavery_slot_until:
    text: EN-34. The highest card limit with a free Slavery slot.
    is: 4
    range: 0..

components:
  Deck:
    fields: {region: Region, cards: pile of Card}
    items:
      - {name: "{region}", region: Region}
      - {name: slavery, region: europe}
  Card:
    stand_ins: The icons of every card but slavery_0.
    table: tables/cards.csv
    fields:
      deck: Deck
      value: int
      industry: int
      culture: int
      finance: int
      politics: int
      glory: int
      governor: bool
      abolishes: bool
  Player:
    fields:
      cards: zone of Card
      face_down: {type: zone of Card, text: "Discarded Slavery cards, which everyone has seen."}
  Table:
    fields:
      discards: zone of Card
      box: {type: zone of Card, text: Cards that have left the game.}

phases:
  discarding:
    prompt: Your card limit is {card_limit}. Discard a card.

actions:
  draw:
    text: EN-29, EN-31. Take the top card of a deck or, in Europe, a discarded card.
    in: [first_action, second_action]
    args: {card: drawable}
    if: may(Deed.draw) and same_region(drawn_in(card))
    do: |
      begin(Deed.draw, drawn_in(card))
      move card to me.cards
      if card.abolishes: abolish_slavery()
  discard:
    text: EN-35. Give up any one of your cards.
    in: discarding
    args: {card: me.cards}
    do: give_up(card)

effects:
  stack_decks:
    text: EN-1. Each deck lies face up, with its lowest value on top. A Governor's is 0.
    do: |
      for card in sorted(Card by it.value): move card to back of card.deck.cards
  keep_card_limit:
    text: EN-33, EN-35. A discard may lower the limit, and so force another.
    do: |
      while counted_cards(me) > card_limit(me): run discarding
  give_up:
    text: EN-36. Slavery stays with its player, face down. A Governor leaves the game.
    args: {card: Card}
    do: |
      if card.deck == slavery: move card to owner_of(card).face_down
      elif card.governor: move card to box
      else: move card to discards
  abolish_slavery:
    text: EN-37, EN-38. Everyone discards their Slavery cards, and the deck is gone for good.
    do: |
      for player in players:
        for card in player.cards where it.deck == slavery: give_up(card)
      move slavery.cards to box

values:
  drawable:
    text: EN-29, EN-30, EN-31. The cards on offer for which you have enough presence.
    is: |
      let tops = deck.cards[0] for deck in Deck where it.cards and is_open(it.region)
      return tops + discards where it.value <= presence(me, drawn_in(it))
  drawn_in:
    args: {card: Card}
    is: Region.europe if card in discards else card.deck.region
  counted_cards:
    text: EN-34. One Governor is outside the limit, and so is one Slavery card while it is low.
    args: {player: Player}
    is: |
      let counted = count(player.cards)
      if any(card.governor for card in player.cards): counted -= 1
      if card_limit(player) <= slavery_slot_until:
        if any(card.deck == slavery for card in player.cards): counted -= 1
      return counted
  abolished: any(card.abolishes and card not in card.deck.cards for card in Card)

invariants:
  no_slavery_after_abolition: >
    not abolished
    or not any(card.deck == slavery for player in players for card in player.cards)
  governors_wait_until_their_region_opens: >
    all((card in card.deck.cards) != is_open(card.deck.region) for card in Card where it.governor)
