"""Runs the README's shell commands. Its `console` blocks are run with the manual's examples."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import ROOT
from table.browser.visiting import Server

README = (ROOT / "README.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```sh\n(.*?)^```$", README, re.MULTILINE | re.DOTALL)
COMMANDS = [shlex.split(line, comments=True) for block in BLOCKS for line in block.splitlines()]
SHEET = re.search(r"^```csv.*?\n(.*?)^```", README, re.MULTILINE | re.DOTALL)[1]
BIN = Path(sys.executable).parent


def run(*command, cwd=ROOT, typed=""):
    environment = {name: value for name, value in os.environ.items() if name != "MAKEFLAGS"}
    options = {"input": typed, "env": environment, "capture_output": True, "text": True}
    done = subprocess.run([*map(str, command)], cwd=cwd, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_every_command_is_in_a_block():
    assert COMMANDS
    assert re.findall(r"`(?:make|pip|playspec) [^`]*`", README) == []


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_command_works(command, tmp_path):
    """This environment stands in for a new .venv, so that nothing is downloaded."""
    match command:
        case ["make", "run"]:
            printed = run(*command, f"BIN={BIN}", "--assume-old=.venv/installed")
            assert " win" in printed and "100,000 games" in printed
        case ["make", "test"]:  # it is what runs this test
            assert "make test" in (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()
            assert "pytest" in run(*command, "--dry-run")
        case ["source", script]:
            (tmp_path / ".venv").symlink_to(BIN.parent)
            found = run("bash", "-c", f"source {script}; command -v playspec", cwd=tmp_path)
            assert Path(found.strip()).samefile(BIN / "playspec")
        case ["playspec", "new", name, *_]:
            (tmp_path / "cards.csv").write_text(SHEET, encoding="utf-8")
            run(BIN / command[0], *command[1:], cwd=tmp_path)
            assert ["playspec", "play", name] in COMMANDS
            assert "p1 play" in run(BIN / "playspec", "play", name, cwd=tmp_path, typed="1\nquit\n")
        case ["playspec", "play", "trinkets"]:  # which is played where it is made
            assert COMMANDS[COMMANDS.index(command) - 1][:3] == ["playspec", "new", "trinkets"]
        case ["playspec", "serve", *arguments]:
            with Server(tmp_path / "tables.sqlite", *arguments) as server:
                assert server.request("GET", "/")[0] == 200
        case ["playspec", "play", *_]:
            printed = run(BIN / command[0], *command[1:], cwd=tmp_path, typed="1\nlog\nquit\n")
            assert "p1 bid" in printed
        case _:
            pytest.fail("Say here how this command is checked.")
