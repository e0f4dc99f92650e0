import json

import pytest

from playspec.authoring.testing.mod_combinations import mod_combinations
from playspec.hooks.registry import Plugins
from playspec.spec.library import Library

GAME = """
    playspec: 1
    name: demo
    players: 1
    components:
      Card:
        active_in: Player.hand
        items:
          plain: 1
          buried: 1
          charm: {triggers: {glow: {after: draw, if: coins > 50, do: coins += 1}}}
      Player: {fields: {hand: {type: zone of Card, visible: owner}}}
      Table: {fields: {coins: int, deck: {type: pile of Card, visible: nobody}}}
    phases:
      main: {steps: [setup, play]}
      setup: move [buried, plain, charm] to deck
      play: {repeat: 2}
    actions:
      draw:
        in: play
        do: |
          move 1 from deck to me.hand
          if coins > 50: feast()
          else: coins += 1
      retire: {in: play, if: coins > 90}
    effects:
      feast: coins -= 1
"""
RICH = """
    playspec: 1
    scenario: Rich
    start: play
    given: {coins: 60, deck: [buried], p1.hand: [charm]}
    steps: [{move: p1 draw, expect: {coins: 60}}]
"""


def missed(cli):
    report = json.loads(cli("test", "demo", "--coverage", "--json", "--games", 3)[1])["coverage"]
    groups = ("rules", "branches", "items")
    return [[(each["name"], each["line"]) for each in report[key]["missed"]] for key in groups]


def test_coverage_names_what_neither_scenarios_nor_random_games_reach(write, cli):
    write("demo/game.yaml", GAME)
    assert missed(cli) == [
        [("charm.glow", 10), ("retire", 24), ("feast", 26)],
        [("the action draw", 22)],
        [("Card.buried", 5), ("Card.charm", 5)],
    ]
    write("demo/scenarios/rich.yaml", RICH)
    assert missed(cli) == [[("retire", 24)], [], []]
    printed = cli("test", "demo", "--coverage", "--games", 3)[1]
    assert (
        "Rules: 6 of 7 reached.\n  Never reached:\n    action retire  (demo/game.yaml:24)"
        in printed
    )


@pytest.fixture
def with_mods(write):
    def write_mods(**mods):
        write("demo/game.yaml", GAME)
        for name, body in mods.items():
            write(f"demo/mods/{name}.yaml", f"playspec: 1\nmod: {name}\nextends: demo\n{body}")
        return ["".join(each) for each in mod_combinations(Library(Plugins()), "demo")]

    return write_mods


def test_declared_conflicts_and_repeats_are_not_tried(with_mods):
    assert with_mods(a="", b="require: a", c="conflict: b") == ["a", "b", "c", "ac"]


def test_many_mods_are_tried_alone_in_pairs_and_together(with_mods):
    found = with_mods(**dict.fromkeys("abcdefg", ""))
    assert (len(found), found[-1]) == (7 + 21 + 1, "abcdefg")


def test_all_mods_finds_what_only_a_pair_breaks(with_mods, cli):
    adding = "triggers: {%s: {after: setup, do: coins += 10}}\n"
    with_mods(a=adding % "one" + "invariants: {poor: coins < 20}", b=adding % "two")
    results = json.loads(cli("test", "demo", "--all-mods", "--json", "--games", 3)[1])["results"]
    assert [(each["name"].split(" with ")[1], bool(each["failure"])) for each in results[-3:]] == [
        ("a", False),
        ("b", False),
        ("a + b", True),
    ]
    assert "poor" in cli("test", "demo", results[-1]["scenario"])[1]


def test_a_failed_scenario_shows_all_that_differs_and_what_led_to_it(write, cli):
    write("demo/game.yaml", GAME)
    write("s.yaml", RICH.replace("{coins: 60}", "{coins: 1, p1.hand: [charm, plain]}"))
    printed = " ".join(cli("test", "demo", "s.yaml")[1].split())
    assert "expected: 1 actual: 60" in printed
    assert (
        "expected: [charm, plain] actual: [buried, charm] missing: plain extra: buried" in printed
    )
    assert "What led to this: p1 draw trigger charm.glow fires after draw" in printed
    assert "p1 is now asked: draw" in printed
