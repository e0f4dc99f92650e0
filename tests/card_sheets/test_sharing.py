"""Cells that share compiled code play as the same cards do when written out one by one."""

import csv
import io
import json
import random
import textwrap

import pytest

import playspec
from helpers import fields, legal
from playspec.engine.blueprint import Blueprint

# Each depends on the order in which it runs.
SCRIPTS = [
    "me.life = (me.life * {} + {}) % 97",
    "mix(me + 1, {})",
    "mix(me, roll({}) - {})",
    "if me.life > {}0: mix(me, {})\nelse: mix(me + 1, -{})",
    "repeat {} % 3: move 1 from deck to me.hand",
    "for n in 1..{}: me.life = (me.life * 2 + n) % 97",
    "choose n from {}..{}0\nme.life = (me.life + n) % 97",
    "if me.played: move first(me.played) to back of deck",
    "me.life = sum([{}, {}, me.life][:{}]) % 97",
    "mix(me, count(Card[:{}]) + max({}, count(me.hand)))",
]
CONDITIONS = ["", "", "me.life % {} == 0", "count(me.hand) > {} // 3"]
EVENTS = ["after: play", "before: play", "after: mix", "enters: Player.hand"]
RULES = """
phases:
  main: {steps: [deal, turn]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 4 from deck to player.hand
  turn: {turns: players where it.hand, repeat: 6, if_stuck: ""}
actions:
  play:
    in: turn
    args: {card: me.hand}
    do: |
      move card to me.played
CALL
effects:
  mix: {args: {who: Player, n: int}, do: who.life = (who.life * 3 + n) % 97}
scoring: {lines: {alive: me.life}}
"""


def made_up_cards(luck, count):
    def code(forms):
        return luck.choice(forms).format(*(luck.randint(1, 9) for _ in range(3)))

    def card(n):
        trigger = luck.choice(EVENTS), code(CONDITIONS), code(SCRIPTS) if n % 3 else ""
        return f"c{n}", luck.choice([0, 1, 1, 2, 3]), code(SCRIPTS), *trigger

    return list(map(card, range(count)))


def as_a_sheet(lay_out, cards):
    rows = [["Name", "Copies", "On play", "Power.when", "Power.if", "Power"]]
    for *start, event, condition, power in cards:
        rows.append([*start, *([event.replace(":", ""), condition, power] if power else [])])
    csv.writer(text := io.StringIO()).writerows(rows)
    keys = "effects: {on_play: {}}\ntriggers: {power: {}}\nactive_in: Player.played"
    return lay_out(text.getvalue(), keys, RULES.replace("CALL", "      card.on_play()"))


def one_by_one(lay_out, cards):
    items, branches = {}, []
    for name, _, script, event, condition, power in cards:
        branches.append(f"if card == {name}:\n{textwrap.indent(script, '  ')}")
        trigger = dict([event.split(": ")], do=power) | ({"if": condition} if condition else {})
        items[name] = {"triggers": {"power": trigger}} if power else {}
    text = "\n".join(["name,copies", *(f"{name},{copies}" for name, copies, *_ in cards)])
    call = textwrap.indent("\n".join(branches), " " * 6)
    keys = f"items: {json.dumps(items)}\nactive_in: Player.played"
    return lay_out(text, keys, RULES.replace("CALL", call))


def story(game, seed):
    state, luck, seen = game.start(seed=seed), random.Random(seed), []
    while not state.is_over:
        seen.append((state.player, legal(state), fields(state)))
        state.apply(luck.choice(state.legal_actions()))
    return [*seen, state.scores]


@pytest.mark.parametrize(("seed", "build"), [(1, "checked"), (2, "checked"), (3, "python")])
def test_a_sheet_plays_as_its_cards_written_out(lay_out, seed, build):
    cards = made_up_cards(random.Random(seed), 24)
    shared = playspec.load(as_a_sheet(lay_out, cards), build=build)
    apart = playspec.load(one_by_one(lay_out, cards))
    for deal in range(12):
        assert story(shared, deal) == story(apart, deal)


def test_cells_that_differ_only_in_figures_add_no_code(lay_out):
    def lines_of_code(count):
        cards = [
            (f"c{n}", 1, f"mix(me + 1, {n})", EVENTS[0], f"me.life > {n}", f"me.life += {n}")
            for n in range(count)
        ]
        program = Blueprint.find(as_a_sheet(lay_out, cards)).program
        return program.llvm("fast", can_deposit=False).count("\n")

    assert lines_of_code(400) < lines_of_code(100) + 300  # under a line for each card
