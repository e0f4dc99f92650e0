"""`--set` and `--vary` on a card's own figures."""

import csv
import json

import pytest

import playspec
from helpers import evaluate

TABLE = "Name,Copies,Cost,Price.wood,Gift\nSt. Elmo,2,3,1,me.life += 1\nJab,1,0,0,\nJab,1,1,0,"
KEYS = "fields: {cost: int, price: int by Good}\neffects: {gift: {}}"
RULES = """\
  Good: {items: [wood, clay]}
phases:
  main: |
    St_Elmo.gift()
    choose card from Card
scoring: {lines: {all: sum(c.cost for c in Card), alive: me.life}}
"""


@pytest.mark.parametrize(
    ("name", "value", "asked", "expected"),
    [
        ("St_Elmo.cost", 7, "St_Elmo.cost", 7),
        ("St. Elmo.Cost", "2 * 4", "St_Elmo.cost", 8),
        ("Card.jab_2.cost", 5, "c.cost for c in Card", [3, 3, 0, 5]),
        ("st_elmo.copies", 0, "Card", ["Jab_1", "Jab_2"]),
        ("St_Elmo.price.clay", 4, "St_Elmo.price", [1, 4]),
        ("St_Elmo.price", [5, 6], "St_Elmo.price", [5, 6]),
        ("St_Elmo.gift", "me.life += 40", "p1.life", 40),
        ("p2.life", 9, "p2.life", 9),
    ],
)
def test_any_figure_can_be_set(load, name, value, asked, expected):
    assert evaluate(load(TABLE, KEYS, RULES, parameters={name: value}), [asked]) == [expected]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("St_Elma.cost=1", "no item 'St_Elma', so 'St_Elma.cost' cannot be set. Did you mean"),
        ("St_Elmo.cots=1", "Card has no field 'cots' to set. Did you mean 'cost'?"),
        ("Jab.cost=1", "Write Card.Jab_1.cost or Card.Jab_2.cost"),
        ("St_Elmo.cost=true1", "--set St_Elmo.cost:1:1: Unknown name 'true1'"),
        ("St_Elmo.copies=-1", "cannot be negative"),
        ("St_Elmo.price.iron=1", "Good has no item 'iron'"),
        ("St_Elmo.gift=me.lfie += 1", "--set St_Elmo.gift:1:4: Player has no field 'lfie'"),
    ],
)
def test_a_wrong_setting_says_why(lay_out, cli, setting, words):
    lay_out(TABLE, KEYS, RULES)
    code, printed = cli("run", "demo", "--set", setting)
    assert (code != 0, words in printed) == (True, True), printed


def test_one_figure_is_not_set_twice_under_two_spellings(load):
    with pytest.raises(playspec.UsageError, match="set the same thing"):
        load(TABLE, KEYS, RULES, parameters={"St_Elmo.cost": 1, "st_elmo.Cost": 2})


def test_a_sweep_varies_a_cards_figure(lay_out, cli):
    lay_out(TABLE, KEYS, RULES)
    arguments = "--vary", "St. Elmo.cost=10,20", "--games", 4, "--jobs", 1, "--out", "games.csv"
    assert cli("sweep", "demo", *arguments)[0] == 0
    with open("games.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    # Two copies, a Jab that costs 1, and p1's gift of 1.
    scores = {(row["vary_St. Elmo.cost"], row["p1_score"]) for row in rows}
    assert scores == {("10", "22"), ("20", "42")}


def test_records_and_scenarios_keep_a_setting(lay_out, cli, write, tmp_path):
    lay_out(TABLE, KEYS, RULES)
    assert (
        cli("run", "demo", "--set", "St_Elmo.gift=me.life += 40", "--record", "game.json")[0] == 0
    )
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    assert record["parameters"] == {"St_Elmo.gift": "me.life += 40"}
    assert cli("replay", "game.json", "--scenario", "demo/scenarios/kept.yaml")[0] == 0
    scenario = """
        playspec: 1
        scenario: Dear
        parameters: {St_Elmo.cost: 9}
        steps: [expect: {St_Elmo.cost: 9}]
    """
    code, printed = cli("test", "demo", "demo/scenarios/kept.yaml", write("dear.yaml", scenario))
    assert (code, "2 passed" in printed) == (0, True), printed


def test_the_resolved_spec_says_which_figures_were_set(cli):
    arguments = "show", "big-points", "--resolved", "--set", "Disc.red.copies=3"
    assert "#   --set Disc.red.copies=3\n" in cli(*arguments)[1]
    assert json.loads(cli(*arguments, "--json")[1])["figures"] == {"Disc.red.copies": "3"}
