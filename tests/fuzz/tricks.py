"""Writes a card game whose conditions a screen settles for a whole hand. Some of them can fault."""

import random
import re

TESTS = """
    card.suit == led | card.rank > pot % 9 | card == last(heap) | card != kept | me == leader
    not any(each.suit == led for each in me.hand) | card.rank == top.rank + 1 | not heap
    card.rank + pot % 3 > 4 | card.suit.is_red | card.is_bent | card.rank in [1, 4] | beats(card)
    card.rank > 12 // (pot % 7) | card in me.hand | count(me.hand) > 6 | kept is card
    (<test> or <test>) | (<test> and <test>) | not (<test>) | (not heap or <test>)
    (<test> if card.rank > 3 else <test>) | (kept and card.rank < kept.rank)
"""

GAME = """\
playspec: 1
name: tricks
players: <2|3>
components:
  Suit: {fields: {is_red: bool}, items: {H: {is_red: true}, S: {}, C: {}}}
  Card:
    fields: {rank: int, suit: Suit, is_bent: bool}
    items: [{name: "{suit}{rank}", rank: 1..<9|21|40>, suit: Suit, copies: <1|1|2>}]
  Player:
    fields: {hand: {type: zone of Card, visible: <owner|owner|everyone>}}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      heap: {type: pile of Card, visible: <top|everyone>}
      kept: optional Card
      leader: Player = p1
      pot: int = 1
phases:
  main: {steps: [deal, rounds]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 8 from deck to player.hand
    move <0|1|1|1> from deck to heap
  rounds: {steps: [trick], repeat: 5}
  trick: {<turns|turns|race>: players, <if_stuck: pot += 1|if_stuck: pot += 2|optional: true>}
actions:
  play:
    in: trick
    args: {card: <me.hand|me.hand where is_fit(it)>}
    if: <test>
    <text: Plain.|text: Plain.|text: Plain.|mistake: card.rank == 2>
    do: |
      move card to heap
      <kept = card|card.is_bent = true|leader = me>
      pot = (3 * pot + card.rank + count(me.hand where is_fit(it))) % 100
values:
  top: first(heap)
  led: top.suit
  beats:
    args: {card: Card}
    is: |
      if not heap: return true
      if card.suit != led: return card.suit.is_red
      return card.rank > top.rank
  is_fit:
    args: {card: Card}
    is: <test>
scoring:
  lines: {points: pot}
"""


def write_tricks(seed):
    dice, forms = random.Random(seed), [each.strip() for each in re.split(r"[|\n]", TESTS.strip())]

    def fill(text, depth=0):
        def hole(found):
            if "|" in found[1]:
                return dice.choice(found[1].split("|"))
            is_nested = depth < 2 and dice.random() < 0.7
            return fill(dice.choice([f for f in forms if ("<test>" in f) == is_nested]), depth + 1)

        return re.sub(r"<(\w[^<>]*)>", hole, text)

    return fill(GAME)
