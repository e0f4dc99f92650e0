"""Generates games so small that every history can be listed, and lists them."""

import json
import random
from collections import Counter, defaultdict

from playspec.engine.observation import Observation

DECKS = [
    "{a: {n: 1}, b: {n: 2}, c: {n: 3}, d: {n: 4}}",
    "{a: {n: 1, copies: 2}, b: {n: 2}, c: {n: 3}}",
]
DEALS = [
    "move Card to bag\nfor p in players: move 1 from bag to p.hand",
    "move Card to bag\nmove 1 from bag to p1.hand\nmove 2 from bag to p2.hand",
    "move Card to deck\nshuffle deck\nfor p in players: move 1 from deck to p.hand",
    # Some cards are given out, and one may stay in the box.
    "move Card[a] to p1.hand\nmove [b, c] to bag\nmove 1 from bag to p2.hand",
]
ROLLS = ["", "p2.coins = roll(3)", "p2.coins = roll(2) + roll(2)", "p2.coins = random([1, 1, 3])"]
# Those whose argument only the mover knows.
HIDDEN = {
    "tuck": "args: {card: me.hand}, do: move card to me.sleeve",
    "note": "args: {n: 0..me.coins}, do: me.coins = n",
}
ACTIONS = HIDDEN | {
    "play": "args: {card: me.hand}, do: move card to discards",
    "follow": "args: {card: (me.hand where it.n < 3) or me.hand}, do: move card to discards",
    "draw": "if: deck or bag, do: move 1 from (deck or bag) to me.hand",
    "steal": "args: {card: (me + 1).hand}, do: move card to me.hand",
    "peek": "if: (me + 1).hand, do: 'reveal random((me + 1).hand) to me'",
    "ask": "do: 'reveal any(c.n % 2 == 0 for c in (me + 1).hand) to me'",
    "compare": "do: 'reveal max(players by sum(c.n for c in it.hand) + it.coins)'",
    "boast": "if: me.coins > 1",
    "age": "do: 'for c in me.hand: c.age += 1'",
    "bury": 'do: "move me.hand to deck\\nshuffle deck"',
    "gamble": "do: 'if roll(2) == 1: me.coins = min(me.coins + 1, 5)'",
}
GAME = """
components:
  Card: {{fields: {{n: int, age: int}}, items: {deck}}}
  Player:
    fields:
      hand: {{type: zone of Card, visible: owner}}
      sleeve: {{type: zone of Card, visible: owner}}
      coins: {{type: 0..5, visible: owner}}
  Table:
    fields:
      bag: {{type: zone of Card, visible: nobody}}
      deck: {{type: pile of Card, visible: nobody}}
      discards: zone of Card
phases:
  main: {{steps: [deal, turn, last]}}
  deal: {deal}
  turn: {{turns: "[p2, p1, p2]", if_stuck: return}}
  last: {{turns: p1}}
actions:
  stop: {{in: last}}
{actions}
"""


def generate(seed):
    """The part of a spec that follows its header."""
    pick = random.Random(seed)
    names = pick.sample(sorted(ACTIONS), 3)
    actions = "\n".join(f"  {name}: {{in: turn, {ACTIONS[name]}}}" for name in names)
    deal = json.dumps(f"{pick.choice(DEALS)}\n{pick.choice(ROLLS)}")
    return GAME.format(deck=pick.choice(DECKS), deal=deal, actions=actions)


def truth(state):
    return json.dumps(Observation.of_everything(state).values())


def information_sets(game, seat, on_twins=lambda one, other: None):
    """By information state: one state that has it, and the chance of each truth behind it."""
    states, chances = {}, defaultdict(Counter)

    def visit(state, chance):
        if state.is_over:
            return
        if state.is_chance:
            branches = state.chance_outcomes()
        else:
            key = state.information_state(seat)
            on_twins(state, states.setdefault(key, state))
            chances[key][truth(state)] += chance
            names = {action: state.describe(action).split()[0] for action in state.legal_actions()}
            alike = Counter(names.values())
            is_mine = state.player == seat
            branches = [
                (a, 1 / alike[n] if n in HIDDEN and not is_mine else 1) for a, n in names.items()
            ]
        for action, share in branches:
            child = state.clone()
            child.apply(action)
            visit(child, chance * share)

    visit(game.start(0, explicit_chance=True), 1)
    return [(states[key], chances[key]) for key in states]


def distance_from(chances, state, seat, samples):
    """The truths that were sampled, and their total variation distance from these chances."""
    counts = Counter(truth(state.seat(seat).sample(seed)) for seed in range(samples))
    total = sum(chances.values())
    gaps = (abs(counts[each] / samples - chances[each] / total) for each in {*counts, *chances})
    return set(counts), sum(gaps) / 2
