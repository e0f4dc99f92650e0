import json
import shlex

import pytest

import playspec
from helpers import ROOT
from playspec.authoring.creating import new_files


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def scenarios_pass(cli, game, folder):
    files = list(folder.glob("scenarios/*.yaml"))
    return files and cli("test", game, *files)[0] == 0


def test_a_new_game_passes_the_command_that_is_offered(write, cli):
    code, printed = cli("new", "my games/决斗")
    offered = shlex.split(printed.split("playspec ")[1])
    assert (code, offered) == (0, ["test", "my games/决斗"])
    code, printed = cli(*offered, "--players", 2, "--games", 5)
    assert (code, "ok    The highest card wins the round" in printed) == (0, True)
    assert cli("validate", "my games/决斗") == (0, "决斗 is valid.\n")


def test_each_file_names_a_schema_within_its_folder(write, cli, tmp_path):
    cli("new", "duel")
    cli("new", "extra", "--mod-of", "duel")
    moved = (tmp_path / "duel").rename(tmp_path / "moved")
    found = {}
    for path in moved.rglob("*.yaml"):
        schema = (path.parent / path.read_text().split("\n")[0].split("$schema=")[1]).resolve()
        assert (schema.is_relative_to(moved), schema.is_file()) == (True, True)
        found[path.relative_to(moved).as_posix()] = schema.name.split(".")[0]
    assert found == {
        "game.yaml": "game",
        "mods/extra.yaml": "mod",
        "scenarios/rules.yaml": "scenario",
        "scenarios/extra.yaml": "scenario",
    }
    assert scenarios_pass(cli, moved, moved)


def test_a_copy_has_its_own_name_and_keeps_its_mods(write, cli, tmp_path):
    assert cli("new", "small-points", "--from", "big-points")[0] == 0
    game = playspec.load("small-points", mods=["reverse-stairs"])
    assert (game.name, game.mods) == ("small-points", ["reverse-stairs"])
    assert cli("test", "small-points", "small-points/scenarios/black-discs.yaml")[0] == 0
    before = (ROOT / "specs/big-points/game.yaml").read_text().replace("big-points", "small-points")
    assert (tmp_path / "small-points/game.yaml").read_text().endswith(before)


def test_a_game_with_no_scenario_and_no_action_can_be_copied_and_modded(write, cli, tmp_path):
    write(
        "bare/game.yaml", "playspec: 1\nname: bare\nplayers: 1\nphases: {main: choose n from 1..2}"
    )
    cli("new", "copy", "--from", "bare")
    cli("new", "2nd-try", "--mod-of", "copy")
    assert len(list(tmp_path.glob("copy/scenarios/*.yaml"))) == 2
    assert scenarios_pass(cli, "copy", tmp_path / "copy")


def test_a_mod_of_an_installed_game_has_a_folder_and_its_scenario_is_run(write, cli, tmp_path):
    before = files_under(ROOT / "specs/tic-tac-toe")
    offered = shlex.split(cli("new", "tally", "--mod-of", "tic-tac-toe")[1].split("playspec ")[1])
    assert files_under(ROOT / "specs/tic-tac-toe") == before
    mod = tmp_path / "tally/tally.yaml"
    for step, code in (("+= 1", 0), ("+= 2", 1)):
        mod.write_text(mod.read_text().replace("+= 1", step))
        report = json.loads(cli(*offered, "--json", "--games", 2)[1])
        assert report["failed"] == code


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("duel", "duel is already there"),
        ("duel --from pig", "duel is already there"),
        ("duel --mod-of pig", "duel is already there"),
        ("rules --mod-of duel", "duel/scenarios/rules.yaml is already there"),
        ("duel/game.yaml/inner", "cannot write this file"),
        ("rulebook --mod-of big-points", "already has a mod named 'rulebook'"),
        ("'my game'", "Did you mean 'my-game'?"),
        (".", "A name has letters"),
        ("other --from pgi", "Did you mean 'pig'?"),
        ("other --from pig --mod-of pig", "not both"),
    ],
)
def test_a_refusal_leaves_everything_as_it_was(write, cli, tmp_path, arguments, words):
    cli("new", "duel")
    before = files_under(tmp_path), sorted(tmp_path.rglob("*"))
    code, printed = cli("new", *shlex.split(arguments))
    assert (bool(code), words in printed) == (True, True), printed
    assert (files_under(tmp_path), sorted(tmp_path.rglob("*"))) == before


def test_a_write_that_fails_half_way_is_undone(write, cli, tmp_path, monkeypatch):
    real = new_files.written_whole

    def failing(path, **options):
        if path.name == "settings.json":
            raise playspec.PlayspecError("The disk is full.")
        return real(path, **options)

    monkeypatch.setattr(new_files, "written_whole", failing)
    assert (cli("new", "deep/duel")[0], list(tmp_path.iterdir())) == (1, [])
