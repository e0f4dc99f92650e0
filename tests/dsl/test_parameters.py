"""A parameter's range, choices and length hold wherever it is set."""

import pytest

import playspec
from helpers import fields
from playspec.engine.shelf import Shelf
from playspec.hooks.registry import Plugins

GAME = """
parameters:
  rounds: {is: 3, range: 1..2 * count(players), text: How long it lasts.}
  debt: {is: 0, range: ..0}
  sides: {is: 6, choices: [4, 6, 8]}
  trump: {is: red, choices: [red, blue]}
  lead: Suit.green
  prizes: {is: [3, 2, 1], range: 0.., length: count(players)..}
  is_open: false
components:
  Suit: {items: [red, blue, green]}
  Table: {fields: {total: int = rounds + debt + sides + sum(prizes), suit: Suit = trump}}
phases: {main: {turns: players}}
actions: {wait: {in: main, if: is_open or suit != lead}}
"""


def test_values_at_the_limits_are_taken(make):
    given = {"rounds": 4, "debt": -9, "sides": 8, "trump": "blue", "prizes": [0, 5]}
    found = fields(make(GAME, parameters=given).start(0))
    assert (found["total"], found["suit"]) == (4 - 9 + 8 + 5, "blue")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("rounds", 0, "a whole number from 1 to 4, not 0."),
        ("rounds", "2 + 3", "a whole number from 1 to 4, not 5."),
        ("rounds", "banana", "a whole number from 1 to 4, not 'banana'.\n"),
        ("rounds", "side", "a whole number from 1 to 4, not 'side'. Did you mean 'sides'?"),
        ("debt", 1, "a whole number of at most 0, not 1."),
        ("sides", 5, "4, 6 or 8, not 5."),
        ("trump", "green", "red or blue, not green."),
        ("lead", "gren", "red, blue or green, not 'gren'. Did you mean 'green'?"),
        (
            "prizes",
            [1],
            "a [list] of at least 2, each a whole number of at least 0, not a list of 1",
        ),
        ("prizes", [1, -1], "each a whole number of at least 0, not a list with -1."),
        ("is_open", "maybe", "true or false, not 'maybe'."),
    ],
)
def test_a_setting_outside_them_is_refused(make, name, value, message):
    with pytest.raises(playspec.SpecError) as error:
        make(GAME, parameters={name: value})
    assert f"--set {name}:1:1: '{name}' takes " in str(error.value)
    assert message in str(error.value)


def test_a_mod_is_held_to_them_unless_it_gives_its_own(make, write):
    header = "playspec: 1\nmod: long\nextends: demo\nparameters:\n  rounds: "
    mod = write("long.yaml", header + "9")
    with pytest.raises(playspec.SpecError, match=r"long.yaml:5:11.*not 9.*game.yaml:5:19"):
        make(GAME, mods=[mod])
    write("long.yaml", header + "{is: 9, range: 1..9}")
    assert fields(make(GAME, mods=[mod]).start(0))["total"] == 9 + 6 + 6


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("{is: 7, range: 1..6}", "from 1 to 6, not 7"),
        ("{is: 1, range: 1-6}", "two dots"),
        ("{is: 1, range: 1 to 6}", "two dots"),
        ("{is: 1, range: 6..1}", "lowest number to its highest"),
        ("{is: red, range: 1..6}", "Only numbers have a range"),
        ("{is: 1, length: 2}", "Only a list has a length"),
        ("{is: 1, range: 1..2, choices: [1]}", "not both"),
        ("{is: 1, choices: [red]}", "int"),
        ("{is: 1, choices: []}", "nothing here to choose from"),
        ("{is: easy, choices: [easy, hard]}", "declare a kind"),
    ],
)
def test_a_wrong_declaration_is_located(make, written, message):
    with pytest.raises(playspec.SpecError, match=rf"game.yaml:6:\d+: .*{message}"):
        make(GAME.replace("{is: 0, range: ..0}", written))


def test_a_form_gets_the_limits_for_its_number_of_players(make, tmp_path):
    make(GAME, seats="2..3")
    shelf, file = Shelf(Plugins()), tmp_path / "demo/game.yaml"
    for players, most in ((None, 4), (3, 6), (9, 4)):
        rounds, *_ = shelf.choices(file, [], players, {"gone": "1"}).parameters
        assert (rounds.value, rounds.text, rounds.domain.range) == (
            "3",
            "How long it lasts.",
            (1, most),
        )


def test_a_constant_reads_the_data_of_items(make):
    game = make(
        """
        parameters: {dearest: max(each.cost for each in Size)}
        components:
          Hat: {fields: {size: Size}, items: [{name: "{size}_hat", size: Size where it.cost > 1}]}
          Size: {fields: {cost: int = 1}, items: {small: {}, middle: {cost: 2}, large: {cost: 5}}}
        phases: {main: choose n from 1..2}
        scoring: {lines: {both: 10 * dearest + count(Hat)}}
        """
    )
    assert game.start(0).scores == [52, 52]
