import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import playspec
from playspec.engine import record_files

FLIPS = """
    playspec: 1
    name: flips
    players: 2
    parameters: {n: 100}
    components:
      Card: {fields: {rank: int, seen: int}, items: [{name: "card{rank}", rank: 1..n}]}
      Table: {fields: {deck: {type: pile of Card, visible: nobody}, discard: pile of Card}}
    phases:
      main: {steps: [deal, play]}
      deal: |
        move Card to deck
        shuffle deck
      play: {turns: players, until: not deck}
    actions:
      flip:
        in: play
        do: |
          move 1 from deck to discard
          for card in discard: card.seen += 1
"""


def recorded(cli, write, cards):
    write("flips/game.yaml", FLIPS)
    assert cli("run", "flips", "--set", f"n={cards}", "--record", "r.json", "--json")[0] == 0
    return Path("r.json")


def test_a_record_grows_with_its_moves_and_opens_at_any_size(cli, write, monkeypatch):
    few, many = (recorded(cli, write, cards).stat().st_size for cards in (40, 120))
    assert many < 3.5 * few
    monkeypatch.setattr(record_files, "LARGEST_FILE", 1000)
    assert cli("replay", "r.json", "--json")[0] == 0


@pytest.mark.parametrize(
    ("damage", "line", "words"),
    [
        (lambda r: r["moves"][2]["digests"].update(deck=0), 2, "After move 3, deck is"),
        (lambda r: r["moves"][1]["changes"].pop("discard"), 1, "After move 2, discard is"),
        (lambda r: r["end"].update({"card40.seen": -1}), None, "At the end, card40.seen is"),
        (lambda r: r.update(playspec=3), None, "from a newer Playspec"),
    ],
)
def test_a_record_that_does_not_match_is_refused_at_its_line(cli, write, damage, line, words):
    record = json.loads(recorded(cli, write, 40).read_text())
    damage(record)
    text = json.dumps(record).replace('{"seat"', '\n{"seat"')
    code, printed = cli("replay", write("r.json", text))
    assert (code, words in printed) == (1, True)
    assert line is None or f"r.json:{line + 2}:1: " in printed


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a full disk")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        command = sys.executable, "-E", "-m", "playspec", "run", "kuhn-poker"
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Cannot go on: No space left on device.\n")


@pytest.mark.parametrize("wrong", [{"mods": None}, {"plugins": [3]}, {"parameters": 3}])
def test_load_names_an_argument_of_the_wrong_type(wrong):
    with pytest.raises(playspec.UsageError, match=next(iter(wrong))):
        playspec.load("pig", **wrong)


def unread(*arguments):
    """What a command says on stderr, when nobody reads its stdout."""
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        command = sys.executable, *arguments
        return subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True).stderr


@pytest.mark.skipif(os.name != "posix", reason="closes a pipe")
def test_a_closed_pipe_does_not_cut_a_file_short(tmp_path):
    record, scenario, command = tmp_path / "r.json", tmp_path / "s.yaml", ("-um", "playspec")
    assert not unread(*command, "run", "tic-tac-toe", "--record", record)
    assert not unread(*command, "replay", record, "--to", "5", "--scenario", scenario)
    assert "after 5 moves" in scenario.read_text()  # no game of it is shorter


@pytest.mark.skipif(os.name != "posix", reason="closes a pipe")
def test_a_closed_stdout_is_met_quietly(monkeypatch, cli):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    assert not unread("-m", "playspec", "--version")
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", None)
        assert cli("--version") == (0, "")
        sys.stdout.close()
