import pytest

import playspec

GAME = """
components:
  Card: {items: {ace: 2, king: 1}, fields: {rank: int}}
  Coin: {items: [gold, king]}
  Cell: {grid: {columns: 2, rows: 2}}
  Player: {fields: {hand: zone of Card, coins: int, stock: int by Coin}}
  Table: {fields: {deck: pile of Card}}
effects:
  pay: {args: {amount: int}, do: me.coins -= amount}
values:
  double: {args: {n: int}, is: 2 * n}
"""


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("me.coin = 1", "Player has no field 'coin'. Did you mean 'coins'?"),
        ("me.coins = acee", "Unknown name 'acee'. Did you mean 'ace'?"),
        ("coins += 1", "write 'me.coins'"),
        ("pay 2", "To call an effect, write 'pay(2)'"),
        ("if deck is empty: pay(1)", "write 'not deck'"),
        ("move 1 card from deck to me.hand", "A whole one is 'move 1 from deck to me.hand'"),
        ("choose another", "A whole one is 'choose victim from"),
        ("pay(1), pay(2)", "Give each statement a line of its own"),
        ("me.coins = ace", "Expected int here, but this is Card"),
        ("let k = king", "Write Card.king or Coin.king"),
        ("pay()", "pay needs the argument 'amount'"),
        ("pay(1, 2)", "one argument too many"),
        ("pay(amont=1)", "Did you mean 'amount'?"),
        ("pey(1)", "There is no effect 'pey'. Did you mean 'pay'?"),
        ("me.coins = doubel(1)", "Did you mean 'double'?"),
        ("me.coins = pay(1)", "gives no value"),
        ("log 'paid'", "Write double quotes"),
        ("me.coins == 1", "does nothing with it"),
        ("me.hand = []", "Use 'move'"),
        ("me.stock = [1]", "Assign one entry"),
        ("me.stock[ace] = 1", "Expected Coin here"),
        ("me = p2", "picks the first player"),
        ("a1.row = 2", "Only a field"),
        ("move ace to deck", "There are 2 of these"),
        ("move gold to deck", "This is Coin, but it moves to list of Card"),
        ("move deck to me.coins", "Expected a zone, pile or slot"),
        ("let x = none", "Give this a type"),
        ("let x = [1, ace]", "one type"),
        ("if ace == gold: win me", "does not go with"),
        ("if 1 in deck: win me", "is in no list of Card"),
        ("for c in 3: win me", "Expected a collection"),
        ("let x = ray(a1, forward)", "A grid has no direction 'forward'"),
        ("let x = a1 + 1", "add a direction"),
        ("let x = it", "'it' has no meaning here"),
        ("let x = count(deck by 1)", "'by' belongs only in"),
        ("run mian", "Did you mean 'main'?"),
        ("return 1", "Only a value returns"),
        ("win ace", "Expected list of Player"),
        ('log "{roll(6)}"', "roll cannot be used in a log line"),
        ("choose n from 0..me.coins", "need a known bound"),
        ("choose n from roll(2)..3", "roll cannot be used in a move's options"),
        ("me.coins = 99999999999", "The largest number"),
        ("me.coins = 1 / 2", "write '//'"),
        ("if me.coins = 1: win me", "To compare, write '=='"),
        ("if me.coins win me", "Is ':' missing?"),
        ("pay((1)", "not finished"),
        ("pay(1))", "Unexpected ')'"),
        ("let end = 1", "a word of the language"),
        ("if true:\nwin me", "Expected an indented block"),
        ("pay(1)\n  pay(2)", "indented for no reason"),
        ("if true:\n    pay(1)\n  pay(2)", "indentation matches no line"),
        ("pay(" + "(" * 200 + "-1" + "+1)" * 200 + ")", "nested more than 60"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_script_is_located_and_explained(make, code, words):
    lines = code.split("\n")
    with pytest.raises(playspec.SpecError) as caught:
        make(GAME + "phases:\n  main: |\n" + "".join(f"    {line}\n" for line in lines))
    (problem,) = caught.value.problems
    assert words in problem.message
    assert 16 <= problem.where.line < 16 + len(lines)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("values: {v: roll(6)}", "roll cannot be used in a value"),
        ("values: {v: v + 1}", "calls itself, so give it a 'type'"),
        ("values: {v: 'if me: return 1'}", "must end with 'return' on every path"),
        ('values: {v: "let n = 1\\nwin me\\nreturn n"}', "which a value cannot do"),
        ("values: {v: 1, w: v()}", "Write it without brackets"),
        ("effects: {e: {args: {owner: Player}}}", "A trigger has its own 'owner'"),
        ("components: {K: {items: cards.csv}}", "write 'table: cards.csv'"),
        ("components: {K: {items: {a: {name: b}}}}", "Only a row"),
        ("values: {main: 1}", "'main' is already used, at"),
        ("values: {to: 1}", "a word of the language"),
        ("values: {two words: 1}", "cannot be a name"),
        ("parameters: {a: b, b: a}", "depends on itself"),
        ("parameters: {a: 1 // 0}", "divides by zero"),
        ("parameters: {a: count(1..2000000000)}", "at most 30,000"),
        ("components: {K: {fields: {f: Crad}}, Card: {}}", "Did you mean 'Card'?"),
        ("components: {K: {items: [a], fields: {f: K}}}", "'a' has no value for K.f"),
        ("components: {K: {items: {a: {f: 7}}, fields: {f: 1..6}}}", "does not fit the type 1..6"),
        ("components: {K: {items: {a: {g: 1}}}}", "K has no field 'g'"),
        ("components: {K: {items: {a: -1}}}", "cannot be negative"),
        ("components: {K: {items: {a: 1000000}}}", "at most 10,000 pieces"),
        ("components: {K: {items: [a, a]}}", "listed twice"),
        ("components: {K: {fields: {f: int}, items: [{name: a, f: 1..2}]}}", "already an item 'a'"),
        ("components: {K: {items: [{name: '{x}'}]}}", "This row gives no 'x'"),
        ("components: {K: {grid: {columns: 300, rows: 100}}}", "at most 10,000"),
        ("components: {K: {track: 5}}", "a range of numbers"),
        ("components: {K: {corners_of: Player}}", "no board that has corners"),
        ("components: {Table: {fields: {f: {type: int, visible: onwer}}}}", "mean 'owner'?"),
        ("components: {K: {items: [a], fields: {f: {type: int, visible: nobody}}}}", "No rule"),
        ("components: {Table: {fields: {f: 'Player?'}}}", "'optional Kind'"),
        ("components: {Table: {fields: {f: zone of Player}}}", "is not a piece"),
        (
            "components: {K: {items: {a: 9000}, fields: {f: pile of K}}}",
            "over the limit of 1,048,576 bytes",
        ),
        ("components: {Player: {fields: {a: int}, b: int}}", "of the 'fields', indent it further"),
        ("actions: {a: {do: win me}}", "needs 'in'"),
        ("actions: {a: {in: main, limit: once}}", "'N per PHASE'"),
        ("actions: {a: {in: main, args: {c: 30 from 1..900}}}", "too many combinations"),
        ("triggers: {t: {after: mian}}", "Did you mean 'main'?"),
        ("triggers: {t: {do: win me}}", "exactly one of"),
        ("triggers: {t: {modifies: main, is: 1}}", "Use 'after' for this phase"),
        ("values: {v: 1}\ntriggers: {t: {modifies: v, is: me}}", "Expected int"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_declaration_is_explained(make, part, words):
    with pytest.raises(playspec.SpecError) as caught:
        make(f"phases: {{main: {{}}}}\n{part}")
    assert words in caught.value.problems[0].message
    assert caught.value.problems[0].where.line > 3


def test_a_setting_that_is_indented_as_a_phase_is_pointed_out(make):
    with pytest.raises(playspec.SpecError, match="If 'until' belongs to the phase above"):
        make("phases: {main: {turns: players}, until: 1 > 2}")


def test_every_error_is_reported_once_in_the_order_of_the_file(make):
    with pytest.raises(playspec.SpecError) as caught:
        make("""
            values:
              broken: nonsense + 1
              fine_but_for_that: broken + 1
            phases:
              main: |
                let x = missing
                let y = x + broken
                if unknown: win someone
              other: {steps: [nowhere], do: end game}
        """)
    assert [problem.where.line for problem in caught.value.problems] == [5, 9, 11, 11, 12]


def test_a_game_needs_a_main_phase(make):
    with pytest.raises(playspec.SpecError, match="needs a phase named 'main'"):
        make("phases: {start: {}}")


def test_an_action_may_be_named_pass_unless_its_phase_is_optional(make):
    body = """
        phases:
          main: {steps: [first, second]}
          first: {optional: true}
          second: {}
        actions:
          wait: {in: first}
          pass: {in: second, do: win p2}
    """
    state = make(body).start()
    state.apply(state.parse("pass"))
    assert not state.is_over
    state.apply(state.parse("pass"))
    assert state.winners == [1]
    with pytest.raises(playspec.SpecError, match="has the move 'pass' already"):
        make(body.replace("in: second", "in: first"))


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("let n = len(players)", "Write 'count'."),
        ("total = 1", "write 'let total = ...'"),
        ("if players is none: end game", "does not go with"),
    ],
)
def test_a_habit_from_python_gets_our_form(make, code, hint):
    with pytest.raises(playspec.SpecError) as caught:
        make(f"phases:\n  main: |\n    {code}")
    assert hint in str(caught.value)
