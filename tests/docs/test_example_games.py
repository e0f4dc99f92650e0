"""The games in examples/ pass their scenarios and the battery, with and without their mods."""

import json

import pytest

import playspec
from helpers import ROOT

GAMES = sorted(path.parent for path in (ROOT / "examples").glob("*/game.yaml"))
MODS = [mod for game in GAMES for mod in sorted(game.glob("mods/*.yaml"))]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_scenarios_and_the_battery_pass(game, cli):
    most = max(playspec.load(game)._blueprint.spec.seats)
    code, printed = cli("test", game, "--games", 20, "--players", most, "--json")
    assert code == 0, printed
    places = [result["file"] or "" for result in json.loads(printed)["results"]]
    scenario_files = list(game.glob("scenarios/*.yaml"))
    assert scenario_files
    for file in scenario_files:
        assert any(file.name in place for place in places), f"{file.name} was not run."


@pytest.mark.parametrize("mod", MODS, ids=lambda mod: mod.stem)
def test_the_battery_passes_with_the_mod(mod, cli):
    code, printed = cli("test", mod.parent.parent, "--mod", mod.stem, "--players", 2)
    assert code == 0, printed
