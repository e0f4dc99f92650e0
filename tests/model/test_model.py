import pytest

import playspec
from playspec.dsl import checker
from playspec.engine.blueprint import Compiled
from playspec.engine.game import blueprint_of, model_of
from playspec.model.scripts import script_line

GAME = """
parameters: {prize: 3}
components:
  Card:
    items: {ace: {copies: 2, worth: 5}, two: {copies: 3, worth: 2}}
    fields: {worth: int}
  Cell: {grid: {columns: 3, rows: 2}}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      market: zone of Card
      rolls: int = 0
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      coins: int = 0
phases:
  main:
    do: |
      move Card to deck
      shuffle deck
      # run bonus
      for player in players: move 1 from deck to player.hand
      run turn
  turn: {turns: players, repeat: 1}
  bonus: {do: pay(prize)}
actions:
  sell:
    in: turn
    args: {card: "me.hand where count(market) < 9"}
    do: |
      move card to market
      pay(card.worth)
  gamble:
    in: turn
    do: rolls = roll(6)
effects:
  pay:
    args: {amount: int}
    do: me.coins += amount
triggers:
  tip: {after: pay, if: ace in me.hand, do: rolls += 1}
values:
  held: sum(card.worth for card in me.hand)
scoring:
  lines: {cards: held, money: me.coins}
"""


@pytest.fixture
def game(make):
    return make(GAME)


def rule(game, name):
    return next(each for each in model_of(game).rules if each.name == name)


def test_a_rule_knows_what_it_reads_writes_and_rolls(game):
    gamble, pay = rule(game, "gamble").footprint, rule(game, "pay").footprint
    assert (gamble.reads, gamble.writes, gamble.rolls) == ((), ("rolls",), True)
    assert (pay.reads, pay.writes, pay.rolls) == (("Player.coins",), ("Player.coins",), False)
    assert rule(game, "main").footprint.rolls


def test_a_rule_reaches_what_it_calls_and_the_triggers_that_it_sets_off(game):
    reached = model_of(game).reached_from(rule(game, "sell"))
    assert {each.name for each in reached} == {"sell", "pay", "tip"}


def test_options_come_from_the_source_and_not_from_its_filter(game):
    assert model_of(game).origins["sell"] == {"card": [("Player", "hand", True)]}


def test_options_are_followed_through_values_and_a_long_chain_of_locals(make):
    lets = [f"let x{n + 1} = x{n} if rolls > 0 else reversed(x{n})" for n in range(40)]
    script = "\\n".join(["let x0 = cheap(market)", *lets, "choose c from x40"])
    text = GAME.replace("{do: pay(prize)}", f'{{do: "{script}"}}')
    cheap = "values:\n  cheap: {args: {cards: list of Card}, is: cards where it.worth < 3}"
    model = model_of(make(text.replace("values:", cheap)))
    assert model.origins["c"] == {"c": [("Table", "market", False)]}


def test_a_kinds_trigger_is_in_the_rulebook_once_whatever_its_items_say(make, cli):
    make("""
        components:
          Spell: &shared
            items: {a: {react.when: after go}, b: {react.when: before go}}
            triggers: {react: {do: log "x"}}
          Trap: {<<: *shared, items: {c: {react.when: after go}}}
        phases: {main: {turns: players}}
        actions: {go: {in: main}}
    """)
    lines = [
        line.strip() for line in cli("show", "demo", "--code")[1].splitlines() if "of any" in line
    ]
    assert lines == ["react of any Spell", "react of any Trap"]


def test_a_figure_that_is_not_text_is_refused(make):
    with pytest.raises(playspec.UsageError, match="not text"):
        make(
            "components: {Card: {items: [a], effects: {act: {}}}}\nphases: {main: a.act()}",
            parameters={"a.act": 'log "\udcff"'},
        )


def test_a_comment_begins_no_phase(game, cli):
    assert rule(game, "main").phases == ("turn",)
    _, text = cli("show", "demo", "--code")
    assert text.index("Phases that other rules begin") < text.rindex("bonus")


@pytest.mark.parametrize(
    ("topic", "name", "lines"),
    [
        ("parameter", "prize", ["pay(prize)"]),
        ("phase", "turn", ["run turn", "in: turn", "in: turn"]),
        ("phase", "bonus", []),
        ("effect", "pay", ["bonus:", "pay(card.worth)", "after: pay"]),
        ("value", "held", ["cards: held"]),
        ("field", "worth", ["ace:", "two:", "pay(card.worth)", "held:"]),
        ("field", "market", ["count(market)", "to market"]),
        ("item", "ace", ["ace in me.hand"]),
        ("component", "Card", ["pile of Card", "market:", "hand:", "move Card"]),
    ],
)
def test_each_name_has_its_definition_and_its_uses(game, topic, name, lines):
    files = blueprint_of(game).files
    (found,) = (each for each in model_of(game).names if (each.topic, each.name) == (topic, name))
    assert found.where.location(files).text == name
    uses = [each.location(files) for each in found.uses]
    assert [each.text for each in uses] == [name] * len(lines)
    for use, words in zip(uses, lines, strict=True):
        assert words in use.source.text.split("\n")[use.line - 1]


def test_a_board_has_its_geometry(game):
    kind = model_of(game).kinds["Cell"]
    cells = dict(zip(kind.words, kind.board.cells, strict=True))
    assert (cells["a1"], cells["c2"]) == ((0, 1), (2, 0))
    assert {kind.words[face - 1] for face in kind.board.neighbours[0]} == {"b1", "a2"}


def test_the_model_cannot_be_changed(game):
    with pytest.raises(AttributeError):
        model_of(game).fields[0].visible = "everyone"


def test_the_cached_model_is_the_one_that_was_built(game):
    blueprint = blueprint_of(game)
    assert Compiled.from_bytes(blueprint.compiled.as_bytes()).model == blueprint.program.model


def test_a_warm_start_checks_nothing(game, cli, monkeypatch):
    game.start()
    monkeypatch.setattr(checker, "check", None)
    assert playspec.load("demo").start().legal_actions()
    for flags in [], ["--hooks"], ["--json"]:
        assert cli("show", "demo", *flags)[0] == 0


def test_only_the_prefix_of_several_rules_marks_a_rule_number(make):
    body = """
        phases: {main: {turns: players, text: AB-1. Play.}}
        actions:
          hit: {in: main, text: "AB-2, AB-3. Hit."}
          rest: {in: main, text: AB-4. Rest.}
          fall: {in: main, text: HP-1. Fall.}
    """
    model, curse = model_of(make(body)), "ATK-2, then draw a card. HP-1."
    assert model.prose(curse) == curse and model.prose("HP-1. Fall.") == "HP-1. Fall."
    assert model.prose("AB-7, AB-8. Draw. AB-9. Stop.") == "Draw. Stop."
    assert model.prose("AB-7. Draw. AB-9.", is_an_items=True) == "Draw. AB-9."


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("if a:\n  b()\nc()", "if a: { b() }; c()"),
        ("if a:\n  b()\n  c()", "if a: { b(); c() }"),
        ("if a[1:]: b()  # why\nelse: c(1,\n  2)\nd()", "if a[1:]: { b() } else: { c(1, 2) }; d()"),
        (
            'for x in y:\n  if x: log "#1: ("\nlet n: int = 1',
            'for x in y: { if x: { log "#1: (" } }; let n: int = 1',
        ),
    ],
)
def test_a_script_on_one_line_keeps_its_nesting(code, line):
    assert script_line(code) == line
