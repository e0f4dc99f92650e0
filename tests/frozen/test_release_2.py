"""What users wrote against the second release, or stored with it, still works.

Nothing in release-2/ may change. If one of these fails, mend Playspec.
"""

import csv
import hashlib
import json
import runpy
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import playspec
from playspec.bots.expert import files
from playspec.engine.game import model_of
from table.browser.visiting import Server, Visitor, play

FROZEN = Path(__file__).parent / "release-2"
DIGEST = "d34f9a022c7d0d8ad7a68736391bd21c9d78ba5aae03027df706296fb87f9b0c"
RECORDS = sorted(FROZEN.glob("records/*.json"))
JUMBLE = FROZEN / "jumble"
SERIES = "--mod", FROZEN / "head-start.yaml", "--series", 3, "--games", 10


def test_the_files_are_as_released():
    digest = hashlib.sha256()
    paths = {path.relative_to(FROZEN).as_posix(): path for path in FROZEN.rglob("*.*")}
    for name in sorted(each for each in paths if "__pycache__" not in each):
        digest.update(name.encode() + hashlib.sha256(paths[name].read_bytes()).digest())
    assert (len(RECORDS), digest.hexdigest()) == (15, DIGEST)


def test_a_spec_with_a_sheet_and_a_library_passes_its_scenarios(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, printed = cli("test", JUMBLE, "--games", 5)
    assert (code, "A piggy bank pays its buyer" in printed) == (0, True), printed


def test_a_pack_installs_and_deals_a_deck_list(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSPEC_DATA", str(tmp_path))
    assert cli("install", FROZEN / "lantern-duel.zip")[0] == 0
    game = playspec.load("lantern-duel", decks={"p1": FROZEN / "mine.txt"})
    cards = Counter(dict(model_of(game).decks[0].cards))
    assert (cards.total(), cards["Wick Mouse"], cards["Furnace Ox"]) == (40, 3, 2)


def test_a_bots_file_opens_whole_and_plays(cli):
    stored = (FROZEN / "jumble.bot").read_bytes()
    known = files.from_bytes(stored, playspec.load(JUMBLE), "jumble.bot")
    assert known.value.weights.any(axis=1).sum() == len(json.loads(stored)["terms"]) > 0
    code, printed = cli("run", JUMBLE, "--bot", f"expert:file={FROZEN / 'jumble.bot'}")
    assert code == 0, printed


def test_a_script_runs():
    runpy.run_path(str(FROZEN / "script.py"), run_name="__main__")


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_a_record_replays(cli, record):
    code, printed = cli("replay", record)
    assert (code, "The record is verified." in printed) == (0, True), printed


@pytest.mark.parametrize(
    ("name", "flags"),
    [("results.csv", ("--games", 20)), ("results.jsonl", ("--games", 20)), ("series.csv", SERIES)],
)
def test_a_results_file_is_made_again_with_every_column(cli, tmp_path, name, flags):
    def rows(path):
        lines = path.read_text(encoding="utf-8").splitlines()
        return list(csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines))

    assert cli("simulate", JUMBLE, *flags, "--seed", 1, "--out", tmp_path / name)[0] == 0
    kept, again = rows(FROZEN / name), rows(tmp_path / name)
    assert [{column: row[column] for column in kept[0]} for row in again] == kept != []


def test_a_stored_series_goes_on_by_the_links_that_were_given_out(tmp_path):
    links = json.loads((FROZEN / "tables-links.json").read_text(encoding="utf-8"))
    key = links["tic-tac-toe"]["seats"][0].partition("#")[2]
    copy = shutil.copyfile(FROZEN / "tables.sqlite", tmp_path / "tables.sqlite")
    with Server(copy) as server, closing(Visitor(server, key)) as north:
        assert [each["name"] for each in north.after(4)["seats"]] == ["North", "South"]
        play([north], "p1 mark a3")  # the third of column a
        table = north.until(lambda table: table["is_over"])
    assert table["scene"]["winners"] == [0]
    assert [row[0] for row in table["series"]["rows"][1:]] == ["North", "South"]
