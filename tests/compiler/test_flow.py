import pytest

import playspec
from helpers import fields, legal, play

NOTES = """
components:
  Table: {fields: {who: {type: list of Player, capacity: 30}, n: int}}
actions:
  act: {in: asking, do: "who += [me]"}
"""


def turns_taken(state):
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    return " ".join(fields(state)["who"])


@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("{turns: players}", "p1 p2 p3"),
        ("{turns: p2, repeat: 2}", "p2 p2"),
        ("{turns: clockwise(p3)}", "p3 p1 p2"),
        ("{turns: players, until: count(who) == 5}", "p1 p2 p3 p1 p2"),
        ("{turns: players, until: true}", ""),
        ("{turns: players, repeat: 1, until: count(who) == 5}", "p1 p2 p3"),
        ("{turns: p1 - count(who), repeat: 3}", "p1 p3 p2"),
        ("{turns: players, if: n != 0}", ""),
        ("{repeat: 0}", ""),
        ("{together: reversed(players)}", "p3 p2 p1"),
    ],
)
def test_who_takes_which_turn(make, phase, order):
    game = make(NOTES + f"phases:\n  main: {{steps: [asking]}}\n  asking: {phase}", seats=3)
    assert turns_taken(game.start()) == order


def test_an_optional_phase_ends_after_a_pass_in_which_everyone_passed(make):
    phases = "phases: {main: run asking, asking: {turns: players, optional: true, repeat: forever}}"
    state = play(make(NOTES + phases).start(), "p1 pass", "p2 act", "p1 act", "p2 pass", "p1 pass")
    assert not state.is_over
    assert play(state, "p2 pass").is_over


@pytest.mark.parametrize(
    ("loser", "order"),
    [
        ("me", "p1 p2 p3 p4 p1 p3 p4"),
        ("me + 1", "p1 p2 p4 p1 p2 p4"),
        ("p1", "p1 p2 p3 p4 p2 p3 p4"),
    ],
    ids=["current", "next", "first"],
)
def test_a_player_who_has_lost_never_acts_again_and_nobody_else_is_skipped(make, loser, order):
    rules = f"""
phases:
  main: {{turns: players, repeat: 2, steps: [asking, again]}}
  asking: {{}}
  again: {{if: me not in players}}
triggers:
  out: {{after: act, if: count(who) == 2, do: lose {loser}}}
"""
    state = make(NOTES + rules, seats=4).start()
    assert turns_taken(state) == order
    assert len(state.winners) == 3


def test_locals_and_loops_survive_a_question_and_a_clone(make):
    game = make("""
        components: {Table: {fields: {sums: list of int}}}
        phases:
          main: |
            let kept = [10, 20]
            for outer in kept:
              kept += [0]
              repeat 2: add(outer, kept)
        effects:
          add:
            args: {base: int, kept: list of int}
            do: |
              p2 choose n from 1..count(kept)
              sums += [base + n + kept[1]]
    """)
    state = play(game.start(), "p2 n 1")
    other = play(state.clone(), "p2 n 3", "p2 n 4", "p2 n 4")
    assert fields(play(state, "p2 n 2", "p2 n 1", "p2 n 2"))["sums"] == [31, 32, 41, 42]
    assert fields(other)["sums"] == [31, 33, 44, 44]


def test_a_rule_that_asks_may_call_itself(make):
    game = make("""
        components: {Table: {fields: {seen: list of int}}}
        phases: {main: respond()}
        effects:
          respond: |
            choose n from 0..3
            if n: respond()
            seen += [n]
    """)
    assert fields(play(game.start(), "p1 n 3", "p1 n 1", "p1 n 0"))["seen"] == [0, 1, 3]


def test_phase_arguments_limits_resets_and_can(make):
    game = make("""
        components: {Player: {fields: {spent: {type: int, resets: shop}, stock: int by Good = 1}}, Good: {items: [ore, oil]}}
        phases:
          main: |
            run shop(2)
            run shop(5)
            if not can(closed): run closed
          shop: {args: {price: int}, turns: players, repeat: 2, optional: true}
          closed: {if_stuck: win p2}
        actions:
          buy:
            in: shop
            limit: 1 per shop
            args: {good: Good}
            do: |
              me.spent += price
              me.stock[good] *= price
          peek: {in: closed, if: me.spent > 5}
    """)  # noqa: E501
    state = play(game.start(), "p1 buy oil", "p2 buy ore")
    assert (fields(state)["p1.spent"], state.player) == (0, 0)
    play(state, "p1 buy oil", "p2 pass", "p2 pass")
    assert (fields(state)["p1.stock"], state.winners) == ({"ore": 1, "oil": 10}, [1])


@pytest.mark.parametrize(
    ("script", "scoring", "scores", "winners"),
    [
        ("end game", "{}", [0, 0, 0], []),
        ("win [p1, p3]", "{}", [1, 0, 1], [0, 2]),
        ("lose p2", "{}", [1, 0, 1], [0, 2]),
        ("lose players", "{lines: {a: 1}}", [0, 0, 0], []),
        ("end game", "{lines: {a: me != p1, b: -3}}", [-3, -2, -2], [1, 2]),
        ("end game", "{lines: {a: me != p1}, ties: [0, me == p1 or me == p3]}", [0, 1, 1], [2]),
        ("win nobody", "{lines: {a: me == p1}}", [1, 0, 0], []),
        ("lose p1", "{lines: {a: -1}}", [0, -1, -1], [1, 2]),
    ],
)
def test_scores_and_winners(make, script, scoring, scores, winners):
    state = make(f"phases:\n  main: {script}\nscoring: {scoring}", seats=3).start()
    assert (state.scores, state.winners, state.player) == (scores, winners, None)


PIECES = """
components:
  Card: {items: {fish: 3, gold: 1, silk: 1}}
  Table:
    fields:
      hand: zone of Card
      row: pile of Card
      deck: {type: pile of Card, refills_from: hand}
      spot: slot of Card
phases:
  main: |
"""


@pytest.mark.parametrize(
    ("script", "options"),
    [
        ("choose c from hand", ["c fish", "c gold", "c silk"]),
        ("choose c from hand[fish] + hand[gold] + hand", ["c fish", "c gold", "c silk"]),
        ("move hand to row\nchoose c from row[1:4]", ["c fish", "c gold", "c fish@2"]),
        ("choose 2 c from hand", ["fish fish", "fish gold", "fish silk", "gold silk"]),
        ("choose 0..1 c from hand - hand[fish]", ["c", "c gold", "c silk"]),
        ("choose 3..9 c from distinct(hand)", ["fish gold silk"]),
        ("choose 0..2 c from row", ["c"]),
        ("choose 2 c from [5, -1, 5]", ["-1 5", "5 5"]),
        ("choose c from [true, false]", ["c true", "c false"]),
        ("choose c from [spot, gold]", ["c none", "c gold"]),
    ],
)
def test_options_and_their_text(make, script, options):
    lines = "".join(f"    {line}\n" for line in ["move Card to hand", *script.split("\n")])
    state = make(PIECES + lines + '    log "{c}"').start()
    expected = [each if each.split()[0] == "c" else f"c {each}" for each in options]
    assert legal(state) == expected
    for text in expected:
        told = ", ".join(word.split("@")[0] for word in text.split()[1:]) or "nothing"
        assert play(state.clone(), f"p1 {text}").log(0)[-1] == told


@pytest.mark.parametrize(("spare", "drawn"), [(0, 0), (1, 1), (5, 2)])
def test_drawing_from_an_exhausted_deck_takes_what_there_is(make, spare, drawn):
    state = make(
        PIECES + f"    move {spare} from Card to hand\n    move 2 from deck to row"
    ).start()
    found = fields(state)
    assert [len(found[place]) for place in ("row", "deck", "hand")] == [drawn, spare - drawn, 0]


def test_piles_are_filled_from_the_top_or_the_back(make):
    script = ["move [gold, silk] to row", "move 1 from Card[fish] to back of row"]
    script += ["move first(row) to spot", "move spot to back of row", "move spot to hand"]
    state = make(PIECES + "".join(f"    {line}\n" for line in script)).start()
    assert (fields(state)["row"], fields(state)["hand"]) == (["gold", "fish", "silk"], [])


def test_a_dummy_takes_turns_but_cannot_be_asked(make):
    game = make("""
        components: {Player: {items: [ghost], fields: {n: int}}}
        phases:
          main: {turns: Player, do: "me.n += 1\\nif me != p1: choose n from [1]"}
    """)
    with pytest.raises(playspec.Fault, match="ghost has no seat"):
        play(game.start(), "p2 n 1")
