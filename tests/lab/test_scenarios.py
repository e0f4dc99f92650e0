import pytest

GAME = """
    playspec: 1
    name: demo
    players: 2
    components:
      Card: {items: {ace: 2, king: 1, queen: 1}, fields: {rank: int = 1}}
      Player: {fields: {hand: {type: zone of Card, visible: owner}, stock: int by Card}}
      Table: {fields: {deck: {type: pile of Card, visible: nobody}, die: 1..6, face: int}}
    phases:
      main: {steps: [setup, play]}
      setup: |
        move Card to deck
        shuffle deck
      play: {turns: players}
    actions:
      draw: {in: play, do: move 1 from deck to me.hand}
      throw: {in: play, if: me == p1, do: "die = roll(6)\\nface = random([10, 20])"}
    scoring:
      lines: {cards: count(me.hand)}
    invariants:
      kept: count(deck) + count(p1.hand) + count(p2.hand) == 4
"""


@pytest.fixture
def scenario(write, cli):
    write("demo/game.yaml", GAME)

    def run(body):
        write("s.yaml", f"playspec: 1\nscenario: A try\n{body}")
        return cli("test", "demo", "s.yaml")

    return run


def test_a_scenario_that_holds_passes(scenario):
    code, printed = scenario("""start: play
given: {deck: [king, ace], p2.hand: [ace], p1.stock: {king: 2}}
force: {roll: [4], random: [20], draw: [ace]}
steps:
  - {legal: [p1 throw, p1 draw], allowed: p1 throw, refused: p2 draw, move: p1 throw}
  - expect: {die: 4, face: 20, deck: [king, ace], "p1.stock[king]": 2}
    sees: {p1: {p2.hand: ["?"]}}
    to_move: [p2]
  - {move: p2 draw, over: true, winners: [p2], scores: {p1: 0, p2: {cards: 2, total: 2}}}
  - expect: {p2.hand: [ace, ace], deck: [king]}""")
    assert (code, printed.splitlines()[-1]) == (0, "1 passed, 0 failed")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("expect: {die: 2}", "s.yaml:4:14: die is 1, not 2."),
        ("expect: {dye: 2}", "s.yaml:4:14: Unknown name 'dye'. Did you mean 'die'?"),
        (
            "{given: {deck: [king, ace]}, expect: {deck: [ace, king]}}",
            "is [king, ace], not [ace, king]",
        ),
        ("move: p2 draw", "This move is refused. p2 may not move now"),
        ("allowed: p1 drew", "Did you mean 'draw'?"),
        ("move: p3 draw", "There is no seat 'p3'"),
        ("refused: p1 draw", "This move is accepted"),
        ("refused: p1 drew", "This game has no move 'drew'"),
        ("legal: [p1 draw, p2 draw]", "Also legal: p1 throw. Not legal: p2 draw."),
        ("to_move: [p2]", "to_move is [p1], not [p2]"),
        ("winners: []", "The game is not over"),
        ("over: true", "over is false, not true"),
        ("scores: {p1: 1}", "The score of p1 is 0, not 1"),
        ("scores: {p1: {card: 0}}", "Did you mean 'cards'?"),
        ("sees: {p1: {deck: []}}", "deck is [?, ?, ?, ?], not []"),
        ("force: {roll: [3]}", "The forced '3' was never used"),
        ("{force: {roll: [7]}, move: p1 throw}", "a die with 6 sides"),
        ("{force: {random: [30]}, move: p1 throw}", "'30' is not an option"),
        ("given: {die: 7}", "Expected 1..6, not 7"),
        ("given: {p1.hnad: []}", "Did you mean 'p1.hand'?"),
        ("given: {p1.hand: [king, king]}", "too few 'king'"),
        ("given: {p1.hand: [kong]}", "Did you mean 'king'?"),
        ("given: {king.rank: 2}", "No rule changes Card.rank"),
        ("expekt: {}", "Did you mean 'expect'?"),
    ],
)
def test_each_kind_of_step_can_fail_and_says_where(scenario, step, words):
    code, printed = scenario(f"steps:\n  - {step}")
    assert (code, printed.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert words in printed
    assert "s.yaml:4:" in printed


def test_cases_fill_the_braces(scenario):
    code, printed = scenario("""steps:
  - {force: {roll: ["{roll}"]}, move: p1 throw, expect: "{facts}"}
cases:
  - {roll: 2, facts: {die: 2}}
  - {roll: 3, facts: {die: 2}}""")
    assert (code, printed.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert "FAIL  A try (case 2)" in printed


def test_a_wrong_expression_fails_only_its_own_scenario(scenario):
    other = "---\nplayspec: 1\nscenario: Sound\nsteps: [{expect: {die: 1}}]"
    assert scenario(f"steps: [{{expect: {{dye: 1}}}}]\n{other}")[1].endswith("1 passed, 1 failed\n")


ROADS = """
    playspec: 1
    name: roads
    players: 2
    components:
      Land: {grid: {columns: 2, rows: 2}}
      Road: {sides_of: Land, fields: {built: bool}}
      Player: {fields: {bid: int}}
      Table: {fields: {boss: Player = p1}}
    phases:
      main: {steps: [building, bidding, clearing]}
      building: {turns: "[p1]"}
      bidding: |
        boss choose n from 1..2
        boss.bid = n
      clearing: boss.bid = 0
    actions:
      road: {in: building, args: {side: Road}, do: side.built = true}
"""


def test_a_side_is_named_either_way_a_chooser_is_read_again_and_a_phase_can_be_looked_at(
    write, cli
):
    write("roads/game.yaml", ROADS)
    steps = """
      - move: p1 road b1-a1
      - {given: {boss: p2}, move: p2 n 2, at_end_of: bidding, expect: {p2.bid: 2}}
      - expect: {p2.bid: 0}"""
    write("s.yaml", f"playspec: 1\nscenario: Bids\nsteps:{steps}")
    assert cli("test", "roads", "s.yaml")[1].endswith("1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("steps: [refused: p1 draw kign]", "'draw' takes 0 arguments"),
        ("cases: [{n: 1, m: 2}]\nsteps: [expect: {die: '{n}'}]", "s.yaml:3:16: Nothing in the"),
        ("cases: [{n: 1}, {n: 5}]\nsteps: [expect: {die: '{n}'}]", "the case on line 3: n: 5"),
        ("given: {p1.hand: [king]}\nsteps: [expect: {count(deck): 4}]", "takes king from deck"),
        ("given: {p1.hand: [joker]}\nsteps: [over: false]", "'joker' is in the mod wild"),
        ("steps: [expect: {count(deck where it == joker): 0}]", "'joker' is in the mod wild"),
        ("steps: [{move: p1 draw, at_end_of: play}]", "'play' has not just ended"),
        ("like: Another\nsteps: [over: false]", "No earlier scenario"),
    ],
)
def test_a_scenario_says_what_is_wrong_with_it(scenario, write, body, words):
    mod = "playspec: 1\nmod: wild\nextends: demo\ncomponents: {Card: {items: {joker: 1}}}"
    write("demo/mods/wild.yaml", mod)
    code, printed = scenario(body)
    assert (code, words in printed) == (1, True), printed


def test_a_misspelt_argument_is_no_refusal(write, cli):
    head = "playspec: 1\nscenario: Red\nstart: play\nsteps: [refused: p2 advance "
    assert "Did you mean 'red'?" in cli("test", "big-points", write("s.yaml", f"{head}rde]"))[1]
    assert cli("test", "big-points", write("s.yaml", f"{head}red]"))[0] == 0


def test_scenarios_share_a_position(scenario, write):
    write("base.yaml", "playspec: 1\nscenario: B\ngiven: {die: 3, face: 4}\nsteps: [over: false]")
    code, printed = scenario("""like: base.yaml
given: {face: 5}
steps: [expect: {die: 3, face: 5}]
---
playspec: 1
scenario: Another
like: A t
steps: [expect: {die: 3, face: 5}]""")
    assert (code, printed.splitlines()[-1]) == (0, "2 passed, 0 failed")


KITCHEN = """
    playspec: 1
    name: kitchen
    players: 2
    components:
      Card: {items: {Maid: 9, Old Cook: 1}}
      Table: {fields: {bag: zone of Card, hired: zone of Card, paid: int}}
    phases:
      main: {steps: [filling, hiring]}
      filling: move Card to bag
      hiring: {turns: players, steps: [bidding]}
      bidding: {}
    actions:
      bid: {in: bidding, args: {n: 1..3, who: players}, do: paid += n}
      hire: {in: bidding, do: move 1 from bag to hired}
"""


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("refused: p1 bid 4 p2", "1 passed"),
        ("refused: p1 bid Maid p2", "'Maid' is nothing that 'bid' could take"),
        ("refused: p1 bid p2 1", "'p2' is nothing that 'bid' could take"),
        ("move: [p1 bid 1 p1, p2 bid 2 p1], at_end_of: bidding, expect: {paid: 3}", "1 passed"),
        ("force: {draw: [Old Cook]}, move: p1 hire, expect: {hired: [Old_Cook]}", "1 passed"),
        ("force: {draw: [Butler]}, move: p1 hire", "There is no item 'Butler'"),
    ],
)
def test_a_step_tests_what_it_says(write, cli, step, words):
    write("kitchen/game.yaml", KITCHEN)
    write("s.yaml", f"playspec: 1\nscenario: S\nsteps: [{{{step}}}]")
    assert words in cli("test", "kitchen", "s.yaml")[1]
