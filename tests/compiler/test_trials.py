"""Trying a move with `after`: it foretells what the effect does, and leaves no trace."""

import random

import pytest

import playspec
from helpers import BUILDS, evaluate, fields, legal, play
from playspec.authoring.testing.coverage import Coverage
from playspec.engine.execution.counters import counting, counts_of
from playspec.engine.internals import description_of, runner_for

CHANGES = [
    "pot += 3",
    "cell.keeper = me",
    "for near in neighbours(cell): near.is_lit = not near.is_lit",
    "move 1 from stack to cell.heap",
    "move cell.heap to back of stack",
    "move first(Coin) to me.purse",
    "trail = (trail + [cell])[-3:]",
    "me.stock[tin] += 1",
    "remember(seen)",
    "run tidy",
    "if after(cell.polish(), cell.shine) > 2: pot = 0",
    "cell.polish()",
]
FORETOLD = """
components:
  Coin: {items: {gold: 2, tin: 3}}
  Cell:
    grid: {columns: 3, rows: 3}
    fields: {keeper: optional Player, is_lit: bool, heap: zone of Coin, shine: int}
    effects: {polish: this.shine += 1}
  Player: {fields: {purse: zone of Coin, stock: int by Coin}}
  Table:
    fields: {pot: int, taxes: {type: int, resets: tidy}, stack: pile of Coin, trail: list of Cell,
             foretold: {type: list of int, capacity: 99}, found: {type: list of int, capacity: 99}}
values:
  seen: times_seen(Cell.keeper)
  everything: |
    let all = [pot, taxes, seen, count(Cell where it.is_lit), count(Cell where it.keeper == me)]
    all += (count(c.heap) * 10 + c.shine for c in Cell) + (c.row * 10 + c.column for c in trail)
    return all + (1 + (coin == gold) for coin in stack + me.purse) + me.stock
effects:
  change:
    args: {cell: Cell, way: int}
    do: |
WAYS
triggers:
  tax: {after: pot, limit: 2 per tidy, do: taxes += 1}
  toll: {enters: Cell.heap, do: pot += 1}
phases:
  main: {steps: [setup, play]}
  setup: move Coin to stack
  play: {turns: players, repeat: 60}
  tidy: pot = pot // 2
actions:
  act:
    in: play
    args: {cell: "[a1, b2, c2]", way: 0..LAST}
    if: after(change(cell, way), pot) < 1000
    do: |
      foretold = after(change(cell, way), everything)
      change(cell, way)
      found = everything
""".replace("LAST", str(len(CHANGES) - 1)).replace(
    "WAYS", "\n".join(f"      if way == {n}:\n        {each}" for n, each in enumerate(CHANGES))
)


@pytest.mark.parametrize("build", BUILDS)
def test_a_trial_foretells_the_effect_and_changes_nothing(make, build):
    state, pick, results = make(FORETOLD, build=build).start(1), random.Random(1).choice, set()
    while not state.is_over:
        before = bytes(state._data)
        action = pick(state.legal_actions())
        assert bytes(state._data) == before
        state.apply(action)
        now = fields(state)
        assert now["foretold"] == now["found"]
        results.add(tuple(now["found"]))
    assert len(results) > 100


def trying(do, look="n", rest=""):
    return f"""
    components:
      Card: {{items: [a, b]}}
      Table:
        fields: {{n: int, bag: zone of Card, deck: {{type: pile of Card, visible: nobody}}}}
    effects:
      tried: |
        {do}
    phases: {{main: {{turns: players}}}}
    actions:
      go: {{in: main, if: "after(tried(), {look}) >= 0", do: n += 1}}
    {rest}
    """


def test_nothing_in_a_trial_is_logged_or_counted(make):
    trigger = "triggers: {echo: {after: tried, do: move a to bag}}"
    game = make(trying('log "imagined"', rest=trigger))
    with counting(runner := runner_for(game, "checked")):
        state = play(game.start(1), "p1 go", "p2 go")
    names = [each.name for each in description_of(game).counters]
    assert {name: sum(counts_of(runner, n)) for n, name in enumerate(names)} == {
        "go": 2,
        "echo": 0,
        "main": 1,
    }
    assert state.log(0) == play(make(trying("n += 0")).start(1), "p1 go", "p2 go").log(0)


def test_coverage_does_not_miss_what_only_a_trial_runs(make):
    coverage = Coverage()
    coverage.play(make(trying("if n > 0: n = 5", "half", "values: {half: n // 2}")), 2, seed=1)
    report = coverage.report()
    assert report["rules"]["missed"] == report["branches"]["missed"] == []
    assert report["uncounted"] == ["half"]


def test_an_ending_stops_the_effect_and_not_the_game(make):
    game = make(trying("lose p2\n        n = 4\n        win me\n        n = 9"))
    assert evaluate(game, ["after(tried(), [n, count(players)])", "count(players)"]) == [[4, 1], 2]
    assert legal(play(game.start(1), "p1 go")) == ["go"]


def test_a_fault_in_a_trial_is_located_and_leaves_the_state_as_it_was(make):
    state = make(trying("n -= 1\n        n = 4 // n * 0")).start(1)
    before = bytes(state._data)
    with pytest.raises(playspec.Fault, match=r"(?s)11:9: This divides by zero.*the trial of tried"):
        play(state, "p1 go")
    assert bytes(state._data) == before and legal(state) == ["go"]


def test_a_trial_may_change_more_than_its_log_holds(make):
    inner = "{args: {k: int}, do: 'repeat k: n += 1'}"
    game = make(f"""
    components: {{Table: {{fields: {{n: int, m: int}}}}}}
    effects:
      add: {inner}
      early: m = after(add(100000), n) + 1
      late: |
        add(100000)
        m = after(add(1), n)
    phases: {{main: {{turns: players}}}}
    actions: {{go: {{in: main}}}}
    """)
    asked = ["[after(add(100000), n), n]", "[after(early(), m + n), m]", "after(late(), m)"]
    alone, early, late = evaluate(game, asked)
    assert (alone, early) == ([100000, 0], [100001, 0])
    assert "This trial is inside one that has made over 65,536 changes." in late


HOLDING = """
components:
  Card: {items: {ace: 3, king: 3}}
  Player: {fields: {hand: {type: zone of Card, visible: owner}}}
  Table: {fields: {shown: zone of Card, plays: int}}
values:
  pairs: sum(count(me.hand[card]) // 2 for card in [ace, king])
phases:
  main: {steps: [deal, turn]}
  deal: |
    move 2 from Card[ace] to p1.hand
    move 1 from Card[king] to p1.hand
    move Card where not place_of(it) to p2.hand
  turn: {turns: players, repeat: 2, optional: true}
actions:
  go:
    in: turn
    args: {card: me.hand}
    limit: 1 per turn
    if: after(go, pairs) == 1 and after(go, plays) == plays + 1
    do: move card to shown
triggers:
  count_plays: {after: go, do: plays += 1}
"""


@pytest.mark.parametrize("build", BUILDS)
def test_a_move_tries_itself_with_its_triggers_and_its_players_own_hand(make, build):
    state = make(HOLDING, build=build).start(1)
    assert set(legal(state)) == {"go king", "pass"}  # an ace would break up the pair
    assert set(legal(play(state, "p1 go king"))) == {"go ace", "pass"}
    assert (fields(state)["plays"], state.view(0)["fields"]["p2.hand"]) == (1, ["?"] * 3)


def test_a_trial_of_ones_own_hand_tells_no_secret(make, cli):
    make(HOLDING)
    code, printed = cli("test", "demo", "--games", "10")
    assert code == 0, printed


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (trying("n = roll(6)"), "10:9: This is left to chance, .* trial at .*game.yaml:13:"),
        (trying("shuffle bag"), "10:5: This is left to chance"),
        (trying("move 1 from Card to bag"), "10:5: This may draw at random"),
        (trying("choose x from 1..2"), "10:5: This asks a player"),
        (trying("n = 1", "count(deck where it == a)"), "13:44: This uses deck, which is secret"),
        (trying("n = 1", "count(place_of(a))"), "This looks at where a Card lies"),
        (
            trying("n = 1", rest="triggers: {luck: {after: n, do: move random(Card) to bag}}"),
            "14:38: This is left to chance",
        ),
        (
            trying("move a to bag", rest="triggers: {spy: {leaves: deck, do: n = 1}}"),
            "14:12: This looks at what leaves deck, which is secret",
        ),
        (trying("n = 1").replace("tried(),", "go(),"), "leave out the brackets: after.go, "),
        (trying("n = after(go, n)"), "'go' is an action, which only its own 'if' can try"),
        (HOLDING.replace("count(me.hand", "count(p1.hand"), "only its own player's, as 'me.hand'"),
        (HOLDING.replace("go, pairs", "go, (me + 1).pairs"), "uses Player.hand, which is secret"),
        (trying("n = 1").replace("tried(),", "tried,"), "after takes a call of an effect first"),
        (trying("n = 1").replace("tried(),", "tired(),"), "no effect 'tired'. Did you mean"),
    ],
)
def test_what_cannot_be_tried_gets_a_located_error(make, body, message):
    with pytest.raises(playspec.SpecError, match=message):
        make(body)
