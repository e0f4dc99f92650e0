# What `trading` adds to a game, whatever its goods. trading.py adds the moves for each of them.
components:
  Table:
    fields:
      proposer: {type: optional Player, text: Who makes the offer.}
      responder: {type: optional Player, text: Who answers it.}
      is_proposed: {type: bool, text: The offer waits for its answer.}
      counters_left: {type: int, text: How many counter-offers may still be made.}
layout:
  fields:
    proposer: {label: offer from, only_if_any: true}
    responder: {label: offer to, only_if_any: true}
    is_proposed: {display: hidden}
    counters_left: {display: hidden}
phases:
  haggle:
    text: Make an offer to another player, who accepts it, refuses it or makes a counter-offer.
    args: {other: Player}
    if: other != me and other in players
    do: |
      counters_left = most_counter_offers
      begin_offer(me, other)
      while proposer in players and responder in players:
        run offering
        run answering
      begin_offer(none, none)
  offering:
    text: Put the offer together, a step at a time.
    turns: proposer
    until: is_proposed or proposer not in players or responder not in players
  answering:
    text: Answer the offer.
    if: is_proposed
    turns: responder
actions:
  propose:
    text: Make the offer as it stands.
    in: offering
    if: is_offering(me) and is_offering(responder)
    do: |
      is_proposed = true
      $TELL
  withdraw:
    text: Make no offer after all.
    in: offering
    do: responder = none
  accept:
    text: Exchange the goods.
    in: answering
    if: can_hand_over(me)
    do: |
      exchange(proposer, me)
      responder = none
  refuse:
    text: Turn the offer down.
    in: answering
    do: responder = none
  counter:
    text: Turn the offer down, and make one of your own.
    in: answering
    if: counters_left > 0
    do: |
      counters_left -= 1
      begin_offer(me, proposer)
