import pytest

from helpers import fields, legal, play

BASE = """
components:
  Card:
    active_in: Player.hand
    items: ITEMS
  Player: {fields: {coins: int, hand: zone of Card}}
  Table: {fields: {log_: list of int, box: zone of Card}}
phases:
  main: {steps: [setup, round, last]}
  setup: move Card to p2.hand
  round: {turns: players, steps: [turn]}
  turn: {}
  last: {turns: p1}
actions:
  work: {in: turn, args: {n: 1..2}, do: earn(n)}
  stop: {in: last}
effects:
  earn: {args: {wage: int}, if: wage > 0, do: me.coins += wage + bonus}
  note: {args: {n: int}, do: "log_ += [n]"}
values:
  bonus: 0
"""


@pytest.fixture
def start(make):
    def start_with(*triggers, items="{a: {}}"):
        lines = "".join(f"  t{n}: {trigger}\n" for n, trigger in enumerate(triggers))
        return make(BASE.replace("ITEMS", items) + "triggers:\n" + lines).start()

    return start_with


def noted(state):
    return fields(state)["log_"]


@pytest.mark.parametrize("target", ["earn", "work", "turn", "Player.coins", "p1.coins"])
def test_before_after_and_instead_of_attach_to_anything(start, target):
    hooks = [f"{{{when}: {target}, do: note(me.coins)}}" for when in ("after", "before")]
    assert noted(play(start(*hooks), "p1 work 2")) == [0, 2] + [0] * (target == "turn")
    state = start(*hooks, *(f"{{instead_of: {target}, do: note({n})}}" for n in (7, 8)))
    if target != "turn":
        play(state, "p1 work 2")
    assert noted(state)[:2] == [0, 7]
    assert (8 in noted(state), fields(state)["p1.coins"]) == (False, 0)


def test_before_may_assign_arguments_and_after_sees_them(start):
    state = start("{before: earn, do: wage *= 5}", "{after: earn, do: note(wage)}")
    assert (noted(play(state, "p1 work 2")), fields(state)["p1.coins"]) == ([10], 10)


def test_a_field_trigger_sees_the_change_and_only_a_change(start):
    state = start(
        "{before: p2.coins, do: new = 9}",
        "{after: Player.coins, do: note(100 * (item == p2) + 10 * old + new)}",
        "{after: work, do: me.coins += 0}",
    )
    assert noted(play(state, "p1 work 2", "p2 work 1")) == [2, 109]


def test_an_effect_whose_condition_fails_fires_nothing(start):
    state = start("{before: work, do: n = 0}", "{before: earn, do: note(1)}")
    assert noted(play(state, "p1 work 2")) == []


def test_modifiers_chain_by_priority_and_then_as_declared(start):
    state = start(
        "{modifies: bonus, is: result * 10}",
        "{modifies: bonus, is: result + 1}",
        "{modifies: bonus, priority: 1, is: result + 3}",
        "{modifies: bonus, if: me == p2, is: 0}",
    )
    found = fields(play(state, "p1 work 1", "p2 work 1"))
    assert (found["p1.coins"], found["p2.coins"]) == (32, 1)


def test_a_modifier_changes_whether_an_action_is_legal(start):
    assert legal(start("{modifies: work, is: result and n != 1}")) == ["work 2"]


def test_no_trigger_fires_inside_itself(start):
    state = start("{instead_of: earn, do: earn(2 * wage)}", "{modifies: bonus, is: bonus + 10}")
    found = fields(play(state, "p1 work 1", "p2 work 2"))
    assert (found["p1.coins"], found["p2.coins"]) == (12, 14)


def test_places_fire_for_each_piece(start):
    state = start(
        "{enters: box, do: note(2)}",
        "{leaves: Player.hand, do: note(10 * (item == p2) + (piece == b))}",
        "{enters: p1.hand, do: note(99)}",
        "{after: work, do: move p2.hand to box}",
        items="[a, b]",
    )
    assert noted(play(state, "p1 work 1")) == [10, 2, 11, 2]


def test_an_item_fires_for_each_live_copy_up_to_its_limit(start):
    trigger = "{t: {after: earn, limit: 1 per round, do: owner.coins += 10}}"
    state = start(items=f"{{a: {{copies: 2, triggers: {trigger}}}}}")
    assert fields(play(state, "p1 work 1", "p2 work 1"))["p2.coins"] == 21


def test_a_piece_that_an_earlier_trigger_removed_does_not_fire(start):
    thief = "{triggers: {t: {after: earn, do: move b to box}}}"
    victim = "{triggers: {t: {after: earn, do: note(1)}}}"
    assert noted(play(start(items=f"{{a: {thief}, b: {victim}}}"), "p1 work 1")) == []
    assert noted(play(start(items=f"{{b: {victim}, a: {thief}}}"), "p1 work 1")) == [1]


def test_an_items_action_is_its_holders_alone(start):
    state = start(items="{a: {copies: 2, actions: {use: {in: turn, do: move this to box}}}}")
    assert legal(state) == ["work 1", "work 2"]
    assert legal(play(state, "p1 work 1")) == ["work 1", "work 2", "use a"]
    assert fields(play(state, "p2 use a"))["box"] == ["a"]


def test_an_offer_asks_its_owner_in_the_middle_of_an_effect(start):
    trigger = (
        "{before: earn, limit: 1 per round, offer: {cut: 1..2}, if: cut <= wage, do: wage -= cut}"
    )
    state = play(start(items=f"{{a: {{triggers: {{tax: {trigger}}}}}}}"), "p1 work 1")
    assert (state.player, legal(state)) == (1, ["tax a 1", "pass"])
    passed = play(state.clone(), "p2 pass", "p2 work 2")
    assert (fields(passed)["p1.coins"], legal(passed)) == (1, ["tax a 1", "tax a 2", "pass"])
    taken = play(state, "p2 tax a 1", "p2 work 2")
    assert (fields(taken)["p1.coins"], legal(taken)) == (0, ["stop"])


HOOKS = ["before: earn", "after: earn", "instead_of: earn", "after: Player.coins", "enters: box"]
CLOSING = [
    "{after: turn, do: note(1)}",
    "{after: round, do: note(2)}",
    "{after: work, do: move p2.hand to box}",
]


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(
    ("ending", "notes", "asked"),
    [("end turn", [1], "work 1"), ("end round", [2], "stop"), ("win me", [], None)],
)
def test_ending_from_any_trigger_closes_once_and_skips_nobody(start, hook, ending, notes, asked):
    state = play(start(f"{{{hook}, do: {ending}}}", *CLOSING), "p1 work 1")
    assert (noted(state), next(iter(legal(state)), None)) == (notes, asked)
    assert state.player == {"work 1": 1, "stop": 0, None: None}[asked]


def test_a_win_while_a_question_is_pending_ends_the_game(start):
    state = start(
        '{before: earn, do: "p2 choose x from [1]\\nnote(x)\\np1 choose y from [1]"}',
        "{after: note, do: win p2}",
    )
    play(state, "p1 work 1", "p2 x 1")
    assert (state.is_over, state.winners, state.legal_actions()) == (True, [1], [])


def test_a_trigger_that_was_cut_short_can_fire_again(start):
    state = start('{before: earn, do: "note(wage)\\nearn(5)\\nend turn"}')
    assert noted(play(state, "p1 work 1", "p2 work 2")) == [1, 2]
