"""What users wrote against the first release, or stored with it, still works.

Nothing in release-1/ may change. If one of these fails, mend Playspec.
"""

import csv
import hashlib
import json
import runpy
from pathlib import Path

import pytest

FROZEN = Path(__file__).parent / "release-1"
DIGEST = "ee9de5260daed5999f588ac9f614d21ec23f38a6324c101ec981994c8f87ea8b"
RECORDS = sorted(FROZEN.glob("records/*.json"))
ORCHARD = FROZEN / "orchard", "--players", 3


def test_the_files_are_as_released():
    digest = hashlib.sha256()
    files = {path.relative_to(FROZEN).as_posix(): path for path in FROZEN.rglob("*.*")}
    for name in sorted(each for each in files if "__pycache__" not in each):
        digest.update(name.encode() + hashlib.sha256(files[name].read_bytes()).digest())
    assert (len(RECORDS), digest.hexdigest()) == (17, DIGEST)


def test_a_spec_passes_its_scenarios_with_and_without_its_mod(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, printed = cli("test", FROZEN / "orchard", "--players", 2, "--games", 20)
    assert code == 0, printed
    assert cli("validate", FROZEN / "orchard", "--mod", "red-year")[0] == 0


def test_a_plugin_adds_a_game_a_mod_rules_a_bot_and_an_observer(cli):
    command = "run", "orchard", "--mod", "windfall", "--plugin", FROZEN / "gardener.py"
    code, printed = cli(*command, "--bot", "first:skip=1", "--seed", 5)
    assert code == 0, printed
    assert "heard orchard 5 1 0 walk a2 0" in printed  # the second of b2's neighbours
    assert "ended orchard 5" in printed


def test_a_script_runs():
    runpy.run_path(str(FROZEN / "script.py"), run_name="__main__")


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_a_record_replays(cli, record):
    code, printed = cli("replay", record)
    assert (code, "The record is verified." in printed) == (0, True), printed


@pytest.mark.parametrize("name", ["results.csv", "results.jsonl"])
def test_a_results_file_is_made_again_with_every_column(cli, tmp_path, name):
    def rows(path):
        lines = path.read_text(encoding="utf-8").splitlines()
        return list(csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines))

    assert cli("simulate", *ORCHARD, "--games", 20, "--seed", 1, "--out", tmp_path / name)[0] == 0
    kept, again = rows(FROZEN / name), rows(tmp_path / name)
    assert [{column: row[column] for column in kept[0]} for row in again] == kept != []


def test_a_row_of_results_replays_from_its_seed(cli):
    row = json.loads((FROZEN / "results.jsonl").read_text(encoding="utf-8").splitlines()[7])
    played = json.loads(cli("run", *ORCHARD, "--seed", row["seed"], "--json")[1])
    assert [each["score"] for each in played["standings"]] == [
        row[f"p{n}_score"] for n in (1, 2, 3)
    ]
