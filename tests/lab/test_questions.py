"""Planted faults are found and fair games left alone, over many seeds. Odds are worked by hand."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas
import pytest
from scipy import stats

import playspec
from lab_games import FAIR, assert_covers, named, topics
from playspec import lab
from playspec.lab.statistics import intervals
from playspec.lab.statistics.leads import in_an_even_game


@pytest.mark.parametrize("runs", [20, pytest.param(300, marks=pytest.mark.soak)])
def test_a_fair_game_is_left_alone_and_its_intervals_cover(make, runs):
    results = [lab.simulate(game, 200, seed=n) for game in [make(FAIR)] for n in range(runs)]
    assert min(each["tested"] for each in results) >= 20
    assert sum(bool(each["findings"]) for each in results) <= stats.binom.ppf(0.99, runs, 0.05)
    rolls = np.random.default_rng(1).integers(0, 100, (2, 4, 10**6))
    own, other = rolls.sum(1)
    wins, early = (own >= other).mean(), rolls[0, :2].sum(0) - rolls[1, :2].sum(0)
    is_told = (own != other) & (early != 0)
    for pick, truth in (
        (lambda each: each["places"][0]["win_rate"], wins),
        (lambda each: named(each["openings"][0]["values"], "smith")["win_rate"], wins),
        (lambda each: named(each["item_use"], "Card.eel")["drawn"]["win_rate"], wins),
        (lambda each: each["lead"]["stages"][4]["margin"], abs(early[own != other]).mean()),
        (
            lambda each: each["lead"]["stages"][4]["leader_wins"],
            ((early > 0) == (own > other))[is_told].mean(),
        ),
    ):
        assert_covers([pick(each)["interval"] for each in results], truth)


@pytest.mark.parametrize("runs", [3, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize(
    ("planted", "found"),
    [
        ({"head_start": 60}, ("place_wins", "1")),
        ({"guild_bonus": 100}, ("opening", "guild=smith")),
        ({"dragon.points": 100}, ("item", "Card.dragon")),
        ({"snowball": 200}, ("lead", "score")),
    ],
)
def test_a_planted_fault_is_one_of_the_first_two_findings(make, planted, found, runs):
    game = make(FAIR, parameters=planted)
    firsts = [topics(lab.simulate(game, 600, seed=seed))[:2] for seed in range(runs)]
    assert sum(found in each for each in firsts) >= 0.95 * runs


@pytest.mark.parametrize(
    ("claim", "verb"),
    [("args: {gem: row}, do: wish = gem", "take"), ("do: wish = random(row)", "end with")],
)
def test_an_item_that_wins_is_found_though_no_move_takes_it_by_name(make, claim, verb):
    game = make(
        f"""
        components:
          Gem: {{items: [agate, beryl, coral, jade, onyx, star]}}
          Player: {{fields: {{gems: zone of Gem}}}}
          Table: {{fields: {{row: zone of Gem, wish: optional Gem}}}}
        phases:
          main: {{steps: [setup, play]}}
          setup: move Gem to row
          play: {{turns: players, steps: [claiming, taking], until: not row}}
          claiming: {{}}
          taking: {{}}
        actions:
          claim: {{in: claiming, {claim}}}
          take: {{in: taking, do: move wish to me.gems}}
        scoring:
          lines: {{stars: "count(me.gems[star])"}}
        """
    )
    findings = lab.simulate(game, 300, seed=1)["findings"]
    (finding,) = (each for each in findings if each["topic"] == "item")
    assert finding["text"].startswith(f"Players who {verb} the gem Star win more often: 100%")


def test_a_card_that_nobody_wants_is_called_dead(write, make):
    write(
        "picky.py",
        """
        import playspec

        class Picky:
            def __init__(self, seed): self.bot = playspec.bot("random", seed=seed)
            def choose(self, seat):
                while "eel" in seat.describe(action := self.bot.choose(seat)): pass
                return action

        @playspec.hookimpl
        def playspec_bots(): return {"picky": Picky}
        """,
    )
    results = lab.simulate(make(FAIR, plugins=["picky.py"]), 300, seed=1, bots="picky")
    assert topics(results) == [("dead", "Card.eel")]
    eel, ant = (named(results["item_use"], f"Card.{each}") for each in ("eel", "ant"))
    assert (eel["take_rate"]["count"], eel["taken"]) == (0, None) and eel["offered"] > 0.3
    assert named(results["choices"], "Card.ant")["chosen"]["count"] == ant["taken"]["count"] > 0


def test_what_is_followed_is_the_same_for_any_jobs_and_for_stepped_games(make):
    game = make(FAIR)
    native = lab.simulate(game, 150, seed=1)
    assert lab.simulate(game, 150, seed=1, jobs=3) == native
    stepped = lab.simulate(game, 150, seed=1, bots="random:")
    for key in "places", "openings", "lead", "item_use", "choices":
        assert stepped[key] == native[key] and native[key]


def test_a_rule_that_ends_the_game_is_no_finding_and_a_cooperative_game_leads_with_its_score(make):
    body = """
        components: {Table: {fields: {heap: int}}}
        phases: {main: {turns: players, repeat: 3}}
        actions: {add: {in: main, do: heap += roll(6)}, rest: {in: main}}
        triggers: {death: {after: heap, if: new > 12, do: win WHO}}
        scoring: {lines: {total: heap}}
    """
    assert "trigger" not in dict(topics(lab.simulate(make(body.replace("WHO", "me")), seed=1)))
    results = lab.simulate(make(body.replace("WHO", "players")), seed=1)
    assert results["cooperative"] and results["summary"][0].startswith("The mean score is")


def test_tests_go_by_the_games_that_were_decided_or_changed():
    exact = stats.binomtest(65, 100).pvalue
    assert intervals.p_of_wins(65, {0.5: 100, 0.0: 900}) == pytest.approx(exact)
    assert intervals.p_of_wins(70, {0.5: 100, 1.0: 5}) == pytest.approx(exact)
    for size in 1, 7:
        assert intervals.p_of_differences(5 * size, 5 * size**2, 5) == pytest.approx(1 / 16)


@pytest.mark.parametrize(("tables", "holding"), [(5, 0.5), (12, 0.3), (150, 0.995)])
def test_holders_intervals_cover_with_few_tables_or_nearly_all_seats(tables, holding):
    dice, found = np.random.default_rng(tables), []
    for holds in dice.random((1500, tables, 4)) < holding:
        seats, wins = holds.sum(1), holds[:, 0].astype(int)  # the first seat always wins
        if (games := np.count_nonzero(seats)) > 1:
            sums = wins.sum(), wins @ wins, wins @ seats, seats.sum(), seats @ seats
            error, share = intervals.ratio_error(*map(int, sums)), wins.sum() / seats.sum()
            found.append(intervals.of_clustered_share(share, error, seats.sum(), games))
    assert_covers(found, 1 / 4)


@pytest.mark.parametrize("rivals", [2, 4])
def test_the_even_game_is_that_of_normal_halves(rivals):
    halves = np.random.default_rng(1).normal(size=(2, rivals, 200_000))
    kept = (halves[0].argmax(0) == halves.sum(0).argmax(0)).mean()
    assert in_an_even_game(rivals) == pytest.approx(kept, abs=0.01)


def test_a_precision_is_reached_alike_for_any_jobs_and_is_forecast():
    game, told = playspec.load("tic-tac-toe"), []
    results = lab.simulate(game, precision=1, seed=1, forecast=lambda *each: told.append(each))
    low, high = results["seats"][0]["win_rate"]["interval"]
    assert 0.018 < high - low <= 0.02 and results["unplayed"] == 0
    assert len(told) == 1 and told[0][0] == pytest.approx(results["games"], rel=0.2)
    assert lab.simulate(game, precision=1, seed=1, jobs=2) == results
    assert lab.simulate(game, 300, precision=1, seed=1)["games"] == 300
    assert 0 < lab.simulate(game, minutes=0.001, seed=1)["games"] < 10**9


def test_compare_warns_when_nothing_changed(make, cli):
    make(FAIR)
    assert "Nothing changed" in cli("compare", "demo", "--set", "snowball=0", "--games", 50)[1]
    changed = cli("compare", "demo", "--set", "head_start=60", "--seed", 1, "--report", "r.html")[1]
    assert "Nothing changed" not in changed and "whoever starts 1st rises" in changed
    assert "Head start is 60 instead of 0." in Path("r.html").read_text()


def test_a_file_that_cannot_be_replaced_is_kept_under_another_name(write, cli, monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Permission denied")

    old = write("rows.csv", "open in a spreadsheet")
    monkeypatch.setattr(Path, "replace", refuse)
    code, printed = cli("simulate", "tic-tac-toe", "--games", 20, "--out", old)
    (kept,) = old.parent.glob("rows-*.csv")
    assert code == 1 and kept.name in printed and "Findings" in printed
    assert (old.read_text(), len(pandas.read_csv(kept))) == ("open in a spreadsheet", 20)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_keeps_what_has_finished(tmp_path, name, code):
    flags = "--precision", "0.001", "--out", tmp_path / "rows.csv", "--json"
    command = [sys.executable, "-m", "playspec", "simulate", "tic-tac-toe", *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # even under nohup
    ) as run:
        assert b"This should take about" in run.stderr.readline()
        run.send_signal(getattr(signal, name))
        results = json.loads(run.communicate()[0])
    assert run.returncode == code and results["unplayed"]
    assert len(pandas.read_csv(tmp_path / "rows.csv")) == results["games"] > 0


@pytest.mark.parametrize("runs", [20, pytest.param(300, marks=pytest.mark.soak)])
def test_the_intervals_of_choices_points_and_changes_of_lead_cover(make, runs):
    game = make("""
        components:
          Gem: {items: {jet: 4, opal: 4, ruby: 4}}
          Player: {fields: {gems: zone of Gem, coin: int, die: int}}
          Table: {fields: {tray: zone of Gem}}
        phases:
          main: {steps: [lay, picking, close]}
          lay: |
            move Gem to tray
            random(players).coin = 100
          picking: {turns: players}
          close: |
            for player in players: player.coin = 0
            random(players).coin = 100
            for player in players: player.die = roll(6)
        actions: {pick: {in: picking, args: {gem: tray}, do: move gem to me.gems}}
        scoring: {lines: {luck: me.coin, rubies: "me.die * count(me.gems[ruby])"}}
    """)
    results = [lab.simulate(game, 60, seed=seed) for seed in range(runs)]
    rates = [named(each["item_use"], "Gem.jet")["take_rate"] for each in results]
    assert_covers([each["interval"] for each in rates], 1 / 3)
    assert_covers([each["lead"]["changes"]["interval"] for each in results], 1 / 2)
    prices = [lab.balance(game, "Gem", 40, seed=n, items=["ruby"]) for n in range(runs)]
    assert_covers([each["items"][0]["points"]["interval"] for each in prices], 3.5)
