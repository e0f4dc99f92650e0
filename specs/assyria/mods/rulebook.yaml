playspec: 1
mod: rulebook
extends: assyria
text: Everyone places four huts in round 1, since its expansion card is always a 4.
triggers:
  open_with_a_four:
    text: AS-2, AS-5. Take out a 4 for round 1, and shuffle the other eight cards.
    instead_of: announcement
    if: round_number == 0
    do: |
      move 1 from expansion_deck[four] to reign_cards
      shuffle expansion_deck
