"""The games in examples/ pass their scenarios and the battery, with and without their mods."""

import json
from pathlib import Path

import pytest

import playspec
from helpers import ROOT, mostly_soak
from playspec.authoring.testing.battery import Battery
from playspec.engine.blueprint import Blueprint

GAMES = sorted(path.parent for path in (ROOT / "examples").glob("*/game.yaml"))
MODS = [mod for game in GAMES for mod in sorted(game.glob("mods/*.yaml"))]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_scenarios_pass(game, cli):
    files = sorted(game.glob("scenarios/*.yaml"))
    code, printed = cli("test", game, *files, "--json")
    assert code == 0, printed
    assert {Path(each["file"]).name for each in json.loads(printed)["results"]} == {
        each.name for each in files
    }


@pytest.mark.parametrize("game", mostly_soak(GAMES, 3), ids=lambda game: game.name)
def test_the_battery_passes(game):
    most = max(Blueprint.find(game).spec.seats)
    verdicts = Battery(playspec.load(game, most), games=20).run()
    assert [each.failure for each in verdicts if each.failure] == []


@pytest.mark.parametrize("mod", mostly_soak(MODS, 3), ids=lambda mod: mod.stem)
def test_the_battery_passes_with_the_mod(mod, cli):
    code, printed = cli("test", mod.parent.parent, "--mod", mod.stem, "--players", 2)
    assert code == 0, printed
