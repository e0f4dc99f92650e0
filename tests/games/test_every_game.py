"""A new folder under specs/ is tested here, with no new Python."""

import random
import re
from functools import cache

import pytest

import playspec
from games.playthroughs import FOLDER, GAMES, SPECS, playthrough
from games.soak import mod_sets, seat_counts, soak
from helpers import mostly_soak
from playspec.authoring.testing.battery import Battery
from playspec.authoring.testing.scenario_reader import read_scenarios
from playspec.authoring.testing.scenario_runner import Setting, run_scenarios
from playspec.engine.playouts import BRIEF_ROWS, play_games
from playspec.engine.reflexes import read_reflexes

MOST_COMBINATIONS = 1  # of a game's mods and players; `make soak` has them all
COUNTS = [  # `make test` has every other game, with its most players
    pytest.param(name, players, marks=[pytest.mark.soak] * (n % 2 or players in counts[:-1]))
    for n, (name, counts) in enumerate(zip(GAMES, map(seat_counts, GAMES), strict=True))
    for players in counts
]
RULE = re.compile(r"\b[A-Z]{2}-\d+\b")


@cache
def scenarios(name):
    paths = sorted((SPECS / name).glob("scenarios/*.yaml"))
    return [scenario for path in paths for scenario in read_scenarios(path)]


def failures(verdicts):
    return [f"{each.name} ({each.where})\n{each.failure}" for each in verdicts if each.failure]


@pytest.mark.parametrize("name", GAMES)
def test_scenarios(name):
    assert scenarios(name)
    assert failures(run_scenarios(Setting(name), scenarios(name))) == []


@pytest.mark.parametrize(("name", "players"), COUNTS)
def test_battery(name, players):
    battery = Battery(playspec.load(name, players), games=30, positions=8)
    assert failures(battery.run()) == []


@pytest.mark.parametrize("name", mostly_soak(GAMES, 4))
def test_the_fast_build_plays_the_games_of_the_checked_build(name):
    players = seat_counts(name)[-1]
    game, reflexes = playspec.load(name, players), read_reflexes(None, players)
    checked, fast = (
        [n for rows in play_games(runner, range(40), 1, reflexes, rows=BRIEF_ROWS) for n in rows]
        for runner in map(game._runner_for, ("checked", "fast"))
    )
    assert checked == fast != []


def sampled_combinations():
    for name in GAMES:
        every = [(name, p, mods) for mods in mod_sets(name) if mods for p in seat_counts(name)]
        others = random.Random(1).sample(every[:-1], len(every[:-1]))
        yield from (every[-1:] + others)[:MOST_COMBINATIONS]


@pytest.mark.parametrize(("name", "players", "mods"), list(sampled_combinations()), ids=str)
def test_mods_combine(name, players, mods):
    assert soak(name, players, mods, 20).moves >= 20


@pytest.mark.parametrize("name", GAMES)
def test_the_playthrough_is_unchanged(name):
    """If the change is meant, run `make playthroughs` and read the diff."""
    assert playthrough(name) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def numbered_rules(name):
    listed = re.findall(r"\*\*([A-Z]{2}-\d+)", (SPECS / name / "README.md").read_text("utf-8"))
    return {rule for rule in listed if rule[:2] == listed[0][:2]}


@pytest.mark.parametrize("name", [name for name in GAMES if numbered_rules(name)])
def test_each_numbered_rule_is_in_the_spec_and_in_a_scenario(name):
    rules, folder = numbered_rules(name), SPECS / name
    assert sorted(int(rule[3:]) for rule in rules) == list(range(1, len(rules) + 1))
    files = [path for path in folder.rglob("*.yaml") if "scenarios" not in path.parts]
    in_spec = {rule for path in files for rule in RULE.findall(path.read_text("utf-8"))}
    titles = (f"{each.title} {each.node.get('text')}" for each in scenarios(name))
    assert rules - in_spec == set()
    assert rules - {rule for title in titles for rule in RULE.findall(title)} == set()


def test_the_engine_knows_no_game_by_name():
    games = sorted({*GAMES} - {"go", "hex"})  # which are everyday words
    names = re.compile("|".join(rf"\b{name.replace('-', '.')}\b" for name in games), re.IGNORECASE)
    sources = list((SPECS.parent / "framework").rglob("*.py"))
    assert len(sources) > 50
    assert [path.name for path in sources if names.search(path.read_text("utf-8"))] == []
