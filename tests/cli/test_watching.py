import _thread
import threading

import pytest
import typer

import playspec
from playspec.cli.options import GameOptions
from playspec.cli.watching import watch

BASE = (
    "playspec: 1\nname: base\nplayers: 1\nparameters: {n: 1}\nphases: {main: choose x from 1..n}\n"
)


@pytest.fixture
def watchdog():
    """Stops a watch that has missed a change."""
    timer = threading.Timer(60, _thread.interrupt_main)
    timer.start()
    yield
    timer.cancel()


def test_a_change_to_any_file_runs_it_again_and_errors_do_not_stop_it(write, capsys, watchdog):
    write("base/game.yaml", BASE)
    write("child/game.yaml", "playspec: 1\nname: child\nextends: base\n")
    write("away/mod.yaml", "playspec: 1\nmod: mod\nextends: base\n")
    write("code/helper.py", "")
    choice = GameOptions("child", None, ["away/mod.yaml"], None, ["code/helper.py"])
    edits = [
        ("base/game.yaml", "name: ["),
        ("base/game.yaml", BASE.replace("n: 1", "n: 2")),
        ("away/mod.yaml", "playspec: 1\nmod: mod\nextends: base\nparameters: {n: 3}\n"),
        ("code/helper.py", "__version__ = '4'"),
        ("child/scenarios/new.yaml", ""),
    ]
    seen = []

    def run():
        try:
            blueprint = choice.blueprint()
            number = blueprint.spec.root["parameters"]["n"]["is"]
            seen.append(number + blueprint.available.given["helper"].version)
        except playspec.PlayspecError:
            seen.append("error")
            raise
        finally:
            if not edits:
                raise KeyboardInterrupt
            write(*edits.pop(0))
        raise typer.Exit(1)

    with pytest.raises(KeyboardInterrupt):
        watch(choice, run)
    assert seen == ["1", "error", "2", "3", "34", "34"]
    assert "base/game.yaml:" in capsys.readouterr().err


def test_a_game_that_is_not_there_is_not_waited_for(write, cli, watchdog):
    code, printed = cli("test", "pgi", "--watch")
    assert (code, "Did you mean 'pig'?" in printed) == (2, True)
