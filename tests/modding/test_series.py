import csv
import io
import json

import pytest

from playspec.model.series import Series

# p1 always scores 3 and p2 1, less a point for each game that they have won before.
FIXED = """
    playspec: 1
    name: fixed
    players: 2
    phases: {main: {turns: players}}
    actions: {wait: {in: main}}
    scoring:
      lines:
        seat: 3 if me == p1 else 1
        tax: 0 - games_won(me)
"""


@pytest.fixture(autouse=True)
def fixed(write):
    write("fixed/game.yaml", FIXED)


def run(cli, *flags):
    return json.loads(cli("run", "fixed", "--seed", 1, "--json", *flags)[1])["series"]


def test_players_move_on_and_rules_read_their_results(cli):
    series = run(cli, "--series", 3)
    assert [each["scores"] for each in series["results"]] == [[3, 1], [0, 3], [2, 0]]
    assert (series["totals"], series["wins"], series["winners"]) == ([5, 4], [2, 1], [0])


def test_a_total_ends_it(cli):
    assert run(cli, "--until", 4)["totals"] == [3, 4]
    assert len(run(cli, "--until", 4, "--series", 1)["results"]) == 1
    assert min(run(cli, "--until", -3)["totals"]) <= -3
    assert "above or below 0" in cli("run", "fixed", "--until", 0)[1]


def test_a_handicap_stays_with_its_player(cli):
    series = run(cli, "--series", 2, "--mod", "handicap")
    assert [each["scores"] for each in series["results"]] == [[13, 1], [10, 3]]


def test_games_won_count_first_where_points_do_not_decide():
    series = Series(3, 3, None, by_points=False)
    for scores, winners in (([1, 0, 0], [0]), ([99, 0, 0], [0]), ([0, 1, 0], [1])):
        series = series.after(scores, winners)
    assert (series.wins, series.totals, series.leaders) == ([2, 1, 0], [2, 99, 0], [0])


def test_a_later_games_record_replays_and_makes_a_scenario(cli):
    run(cli, "--series", 2, "--record", "night.json")
    assert cli("replay", "night-2.json", "--scenario", "second.yaml")[0] == 0
    assert cli("test", "fixed", "second.yaml")[1].endswith("1 passed, 0 failed\n")


def test_a_simulated_series_is_the_one_that_run_plays(cli, tmp_path):
    flags = "tic-tac-toe", "--until", 2, "--json"
    found = json.loads(cli("simulate", *flags, "--games", 30, "--jobs", 2, "--out", "s.csv")[1])
    rows = list(csv.DictReader(io.StringIO((tmp_path / "s.csv").read_text())))
    assert sum(each["win_rate"]["count"] for each in found["entrants"]) == len(rows) == 30
    for row in rows[:3]:
        series = json.loads(cli("run", *flags, "--seed", row["seed"])[1])["series"]
        assert series["totals"] == [int(row["A_total"]), int(row["B_total"])]
        assert len(series["results"]) == int(row["games"])


def test_a_saved_series_goes_on_at_the_terminal(cli, monkeypatch):
    def play(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("play", *arguments, "--bot", "random")[1]

    left = play("1\n", "fixed", "--series", 3)
    assert "Game 2 of 3: B is p1 and A is p2." in left
    assert "To go on: playspec play fixed.json --seat p2 --bot random" in left
    printed = play("1\n\n1\n", "fixed.json", "--seat", "p2")
    assert printed.endswith("A (you) wins the series, on points.\n")


def test_a_series_does_not_part_teams(cli, write):
    rules = "phases: {main: win p1}, scoring: {teams: [[p1, p2], [p3, p4]]}"
    write("pairs/game.yaml", f"{{playspec: 1, name: pairs, players: 4, {rules}}}")
    assert "would part this game's teams" in cli("run", "pairs", "--series", 2)[1]
