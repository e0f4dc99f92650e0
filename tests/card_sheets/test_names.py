"""A card is shown as written, and its name stays text everywhere."""

import csv
import json
from contextlib import closing

import pytest

import playspec
from helpers import evaluate, legal, play
from table.browser.visiting import Server, Visitor

TAKING = """
    phases:
      main: {steps: [deal, turn]}
      deal: move Card to deck
      turn: {turns: players, repeat: 2}
    actions:
      take:
        in: turn
        args: {card: deck}
        do: |
          move card to me.hand
          log "{me} shows {card}"
          card.gift()
    scoring: {lines: {points: sum(c.worth for c in me.hand) + me.life}}
"""
KEYS = "fields: {worth: int}\neffects: {gift: {}}"
REAL = """
    Name,Worth,Gift
    Tide Witch,9,me.life += 1
    "Ila, the Cook's Aunt",1,
    Why?,2,me.life += 2
    Side Step,0,
    Side Step,3,
"""
HOSTILE = ["<img src=x onerror=x()>", "=cmd|' /C calc'!A0", "[bold]Ox[/]", "$1 ${x}", "?", "@home"]
HOSTILE += ["[/red]", "{me}", "+1", "%s \\1"]


def test_each_name_has_a_predictable_word(load):
    names = ["Spark", "Cook's Knife", "Fire & Ice!", "2 of Cups", "火 球", "⚔️ Duel", "???", "none"]
    moves = legal(load("\n".join(["Name", *names])).start())
    words = ["Spark", "Cooks_Knife", "Fire_Ice", "2_of_Cups", "火_球", "Duel", "Card_1", "none_1"]
    assert moves == [f"card {word}" for word in words]


def test_other_spellings_do_where_they_mean_one_card(load):
    game = load(REAL, KEYS, TAKING)
    asked = ["tide_witch.worth", '"Tide Witch".worth', "Card.Why.worth", "Side_Step_2.worth"]
    assert evaluate(game, asked) == [9, 9, 2, 3]
    state = game.start()
    assert state.describe(state.parse("take tide_witch")) == "take Tide_Witch"
    with pytest.raises(playspec.IllegalMove):
        state.parse("take Side_Step")
    with pytest.raises(playspec.SpecError, match=r"Card\.Side_Step_1 or Card\.Side_Step_2"):
        evaluate(game, ["side_step"])


def test_a_scenario_may_write_a_name_as_the_sheet_does(lay_out, write, cli):
    lay_out(REAL, KEYS, TAKING)
    scenario = """
        playspec: 1
        scenario: The witch is worth ten
        start: turn
        given: {deck: [Tide Witch, "Why?", side_step_1]}
        steps:
          - move: p1 take tide_witch
            expect: {p1.hand: [Tide Witch], deck: [Why, Side_Step_1]}
    """
    code, printed = cli("test", "demo", write("witch.yaml", scenario))
    assert (code, "1 passed" in printed) == (0, True), printed


def test_people_read_the_name_as_written(load, cli, tmp_path):
    state = play(load(REAL, KEYS, TAKING).start(), "p1 take Ila_the_Cooks_Aunt")
    assert "p1 shows Ila, the Cook's Aunt" in json.dumps(state.log(1))
    assert "Tide Witch" in cli("show", "demo")[1]
    assert "Tide Witch" in cli("run", "demo", "--seed", 1, "--bot", "greedy")[1]
    arguments = "demo", "--games", 400, "--seed", 1, "--jobs", 1, "--report", "report.html"
    for command in ("simulate",), ("compare", "--set", "Tide Witch.worth=0"):
        code, printed = cli(command[0], *arguments, *command[1:])
        report = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert (code, "Tide Witch" in report, "Tide_Witch" in printed + report) == (0, True, False)


def test_the_table_shows_the_name_as_written(lay_out, tmp_path):
    lay_out(REAL, KEYS, TAKING)
    with Server(tmp_path / "tables.sqlite", "demo") as server:
        key = server.lay("demo")["keys"][0]
        with closing(Visitor(server, key)) as visitor:
            assert visitor.move("take Ila_the_Cooks_Aunt") == {"type": "done"}
            visitor.after(1)
    assert "p1 take Ila, the Cook's Aunt" in [line["text"] for line in visitor.log]
    assert '"label":"Tide Witch"' in "".join(visitor.heard).replace('": "', '":"')


def test_a_hostile_name_stays_text(lay_out, cli, tmp_path):
    rows = [f'"{name}",{9 * (n < 3)},me.life += 1' for n, name in enumerate(HOSTILE)]
    lay_out("\n".join(["Name,Worth,Gift", *rows]), KEYS, TAKING.replace("t: 2", "t: 5"))
    for command in ("show",), ("run", "--record", "game.json"):
        code, printed = cli(command[0], "demo", *command[1:])
        assert (code, [name for name in HOSTILE if name not in printed]) == (0, [])
    assert cli("replay", "game.json")[0] == 0
    assert cli("show", "demo", "--out", "rules.html")[0] == 0
    arguments = "--games", 300, "--seed", 1, "--jobs", 1, "--report", "report.html"
    code, printed = cli("simulate", "demo", *arguments, "--out", "games.csv")
    assert (code, "[bold]Ox[/]" in printed) == (0, True)
    for page in "rules.html", "report.html":
        text = (tmp_path / page).read_text(encoding="utf-8")
        assert ("<img src=x" in text, "&lt;img src=x" in text) == (False, True)
    with (tmp_path / "games.csv").open(encoding="utf-8", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "@", "+"))] == []
