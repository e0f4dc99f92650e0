import base64
import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import pytest

import playspec
from lab_games import CARDS, FAULTY
from playspec import lab
from playspec.cli import main
from playspec.shell import as_typed

WITHOUT_EXTRAS = """
import sys
sys.modules.update(numpy=None, scipy=None, matplotlib=None, distributed=None)
from playspec.cli import main
from playspec.shell import as_typed
main()
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def chart_texts(self):
        encoded = (link.removeprefix("data:image/svg+xml;base64,") for link in self.links)
        charts = [ElementTree.fromstring(base64.b64decode(e, validate=True)) for e in encoded]
        return {text for chart in charts for text in chart.itertext()}


@pytest.fixture(autouse=True)
def games(write):
    write("cards/game.yaml", CARDS)
    write("faulty/game.yaml", FAULTY)


def test_python_gives_what_the_commands_print(cli):
    base, changed = playspec.load("cards"), playspec.load("cards", parameters={"power": 40})
    for command, results in {
        "simulate cards": lab.simulate(base, 50, seed=1),
        "compare cards --set power=40": lab.compare(base, changed, 50, seed=1),
        "sweep cards --vary power=0..40:40": lab.sweep(base, {"power": [0, 40]}, 50, seed=1),
    }.items():
        assert json.loads(cli(*command.split(), "--games", 50, "--seed", 1, "--json")[1]) == results


def test_odd_names_stay_text_in_the_page_and_the_rows(cli, write, tmp_path):
    write("=odd/@game.yaml", FAULTY)
    assert cli("simulate", "cards", "--report", "page.html", "--out", "a.csv", "--seed", 1)[0] == 0
    assert cli("simulate", "=odd/@game.yaml", "--out", "b.csv", "--seed", 1)[0] == 1
    page = Page(tmp_path / "page.html")
    assert page.tags.isdisjoint({"script", "link", "iframe"})
    assert "<script>$x^$" in page.text
    assert {"<script>$x^$", "=1+1"} <= page.chart_texts()
    lines = [line for f in ("a.csv", "b.csv") for line in (tmp_path / f).read_text().splitlines()]
    cells = {cell for row in csv.reader(lines) for cell in row}
    assert "p1_item_Card.=1+1" in cells
    assert any(cell.startswith("'=odd/@game.yaml:12:") for cell in cells)
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("compare cards --set power=40", "Cards (line)"),
        ("sweep cards --vary power=0,40 --vary players=2..3", "players=3"),
    ],
)
def test_a_change_has_a_report_with_charts(cli, tmp_path, command, label):
    code, printed = cli(*command.split(), "--seed", 1, "--report", "page.html")
    page, finding = Page(tmp_path / "page.html"), "the score line Cards rises from 0.000 to"
    assert (code, finding in " ".join(printed.split()), finding in page.text) == (0, True, True)
    assert label in page.chart_texts()


def test_compare_shows_what_only_a_mod_has(cli, write):
    mod = "playspec: 1\nmod: nap\nextends: cards\ntriggers: {snore: {after: rest, do: tips += 1}}"
    code, printed = cli("compare", "cards", "--mod", write("nap.yaml", mod), "--seed", 1)
    assert (code, "Nothing stands out" in printed) == (0, True)
    assert re.search(r"Snore \(trigger\) +changed +(1\.9|2\.0)", printed)


def test_a_fault_in_a_sweep_is_repeated_with_the_value_that_met_it(cli):
    code, printed = cli("sweep", "faulty", "--vary", "least=0..1", "--games", 100, "--seed", 1)
    command = printed.split("To see it happen: playspec ")[1].split()
    assert (code, "least=1" in command) == (1, True)
    assert "This divides by zero" in cli(*command)[1]


def test_a_run_in_which_every_game_faults_still_reports(cli, write, tmp_path):
    write("faulty/game.yaml", FAULTY.replace("roll(10)", "roll(1)"))
    code, printed = cli("simulate", "faulty", "--games", 30, "--report", "page.html")
    assert (code, "30 games faulted" in printed, "and 20 more" in printed) == (1, True, True)
    assert "This divides by zero" in Page(tmp_path / "page.html").text


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("simulate cards --bot nobody", 2, "random"),
        ("simulate cards --bot search:depht=2", 2, "iterations"),
        ("simulate cards --profile --out a.csv", 2, "--profile takes no"),
        ("simulate cards --report gone/page.html --out a.csv", 1, "gone/page.html: cannot write"),
        ("simulate cards --scheduler nonsense://", 2, "is not a scheduler's address"),
        ("compare cards --set zzz=1", 2, "Choose from: power"),
        ("sweep cards --vary zzz=1..2", 2, "Choose from: power"),
        ("sweep cards --vary power", 2, "--vary takes NAME=1..5"),
        ("sweep cards --vary power=1,,2", 2, "--vary takes NAME=1..5"),
        ("sweep cards --vary power=5..1", 2, "must run upwards"),
        ("sweep cards --vary power=1..5:0", 2, "steps of 1 or more"),
        ("sweep cards --vary power=0.5..2", 2, "not a range of whole numbers"),
        ("sweep cards --vary power=1..999999999999", 2, "at most 100 points"),
        ("sweep cards --vary power=1 --vary power=2", 2, "once for each parameter"),
        ("sweep cards --vary a=1 --vary b=1 --vary c=1", 2, "one parameter or two"),
        ("sweep cards --vary players=9", 2, "is for 2 to 3 players"),
        ("sweep cards --vary power=[1,2],[3]", 1, "--set power:1:1"),
    ],
)
def test_a_wrong_call_exits_with_a_reason_and_leaves_no_file(cli, tmp_path, arguments, code, words):
    found, printed = cli(*arguments.split())
    assert (found, words in printed) == (code, True), printed
    assert sorted(each.name for each in tmp_path.iterdir()) == ["cards", "faulty"]


def test_a_plain_install_simulates_and_says_how_to_get_more():
    command = [sys.executable, "-c", WITHOUT_EXTRAS, "simulate", "cards", "--out", "rows.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "Mean score" in done.stdout) == (0, True), done.stderr
    (line,) = done.stderr.splitlines()
    assert line.endswith(as_typed(["pip", "install", "playspec[lab]"]))
    done = subprocess.run([*command, "--json"], capture_output=True, text=True)
    assert (json.loads(done.stdout)["findings"], done.stderr.splitlines()) == (None, [line])


def test_what_a_plugin_prints_stays_out_of_the_json(write, capsys):
    write("chatty.py", "print('Hello')")
    with pytest.raises(SystemExit):
        main(["simulate", "cards", "--games", "3", "--plugin", "chatty.py", "--json"])
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["games"], printed.err) == (3, "Hello\n")


def test_a_users_own_chart_style_stays_out_of_the_page(tmp_path):
    game = playspec.load("faulty", parameters={"least": 0})
    lab.simulate(game, 20, seed=1, report="plain.html")
    with matplotlib.rc_context({"axes.facecolor": "black"}):
        lab.simulate(game, 20, seed=1, report="styled.html")
    assert (tmp_path / "plain.html").read_text() == (tmp_path / "styled.html").read_text()


@pytest.mark.parametrize(
    ("command", "missing", "extra"),
    [
        ("simulate cards --report page.html", "matplotlib", "lab"),
        ("compare cards", "scipy", "lab"),
        ("sweep cards --vary power=0", "scipy", "lab"),
        ("simulate cards --scheduler nonsense://", "distributed", "cluster"),
    ],
)
def test_a_missing_extra_is_named_with_its_command(cli, monkeypatch, command, missing, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    code, printed = cli(*command.split())
    assert (code, as_typed(["install", f"playspec[{extra}]"]) in printed) == (2, True)


def test_profile_points_at_the_slow_line(cli, write):
    slow = "for i in 1..2000: n = (31 * n + i) % 1009"
    write("faulty/game.yaml", FAULTY.replace("n = 1 // (roll(10) - least)", slow))
    first = json.loads(cli("simulate", "faulty", "--profile", "--json")[1])["timings"][0]
    assert (first["file"], first["line"], first["source"]) == ("faulty/game.yaml", 12, slow)
    assert first["share"] > 0.5
