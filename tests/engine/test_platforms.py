import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from playspec import extras, shell
from playspec.engine.execution import native_trial

TRIPLES = "arm64-apple-darwin23.0.0", "aarch64-unknown-linux-gnu", "x86_64-pc-windows-msvc"
SLOW = pytest.param(("2", "kuhn-poker", "five-tribes"), marks=pytest.mark.soak)


def python(*arguments, **environment):
    command, environment = [sys.executable, *map(str, arguments)], os.environ | environment
    return subprocess.run(command, capture_output=True, env=environment, encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="it links against this process's C library")
@pytest.mark.parametrize("work", [("0", "kuhn-poker"), SLOW])
@pytest.mark.parametrize("triple", TRIPLES)
def test_every_kind_of_object_links_for_other_computers(triple, work):
    done = python(Path(__file__).with_name("linking_for.py"), triple, *work)
    assert (done.returncode, done.stdout) == (0, f"{5 * len(work[1:]) + 3}\n"), done.stderr


ABORTING = """
import subprocess, sys
from playspec.cli import main
from playspec.engine.execution import native_trial
native_trial.run_assembler = lambda *_: subprocess.CompletedProcess([], -6, b"", b"LLVM ERROR: no")
main(sys.argv[1:])
"""


def test_where_machine_code_aborts_python_plays_the_same_games(cli, tmp_path):
    command = "simulate", "kuhn-poker", "--games", 40, "--seed", 1, "--json"
    done = python("-c", ABORTING, *command, PLAYSPEC_CACHE=str(tmp_path))
    assert done.stderr.count("Machine code cannot run here: LLVM ERROR: no.") == 1
    assert json.loads(done.stdout)["seats"] == json.loads(cli(*command)[1])["seats"]


def test_the_trial_passes_here():
    assert native_trial.run_assembler("trial", b"").stdout == b"4"


def test_a_bot_that_needs_machine_code_says_so():
    done = python("-m", "playspec", "run", "pig", "--bot", "search", PLAYSPEC_NATIVE="0")
    assert (done.returncode, "needs machine code" in done.stderr) == (2, True)


RECEIPT = '[tool]\nrequirements = [{name = "playspec", extras = ["serve"]}]'


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("uv-receipt.toml", RECEIPT, ["uv tool install", "playspec[serve,lab]"]),
        ("pipx_metadata.json", "{}", ["pipx runpip", "playspec[lab]"]),
        ("pyvenv.cfg", "", ["-m pip install", "playspec[lab]"]),
    ],
)
def test_the_hint_for_an_extra_fits_the_installer(tmp_path, monkeypatch, file, text, words):
    (tmp_path / file).write_text(text)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert [each for each in words if each not in extras.how_to_install("lab")] == []


def test_commands_are_quoted_as_windows_reads_them(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    typed = shell.as_typed(["run", "My Games\\", "x=[1, 2]", 'say "no"', r"C:\a\b.yaml"])
    assert typed == r'run "My Games\\" "x=[1, 2]" "say \"no\"" C:\a\b.yaml'


def test_redirected_output_is_utf_8_whatever_the_code_page(write):
    write("g/game.yaml", "{playspec: 1, name: g, text: 龍 ♠, players: 1, phases: {main: win p1}}")
    ansi = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "龍 ♠" in python("-m", "playspec", "show", "g", "--format", "html", **ansi).stdout


def test_what_a_mac_leaves_beside_a_file_is_passed_over(cli, write):
    write("g/game.yaml", "{playspec: 1, name: g, players: 1, phases: {main: win p1}}")
    for folder in ("g", "g/mods", "g/scenarios"):
        write(f"{folder}/._a.yaml", "\0\5\x16\7Mac OS X")
    code, printed = cli("test", "g", "--all-mods", "--games", 1)
    assert (code, "._a" in printed + cli("show", "g")[1]) == (0, False)
