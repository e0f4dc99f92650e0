"""The lab's figures, against exact odds, SciPy's own functions, and pandas on the rows."""

import json
import signal
import sys
import textwrap

import pandas
import pytest
from scipy import stats

import playspec
from helpers import finish
from lab_games import CARDS, FAULTY, named
from playspec import lab
from playspec.lab.statistics import intervals


@pytest.fixture
def cards(write):
    """Loads the card game. Each set of parameters is compiled once for the whole test run."""
    path = write("cards/game.yaml", CARDS)
    return lambda **parameters: playspec.load(path, parameters=parameters)


@pytest.fixture
def faulty(write):
    return playspec.load(write("faulty/game.yaml", FAULTY))


@pytest.fixture(scope="module")
def fair_runs(tmp_path_factory):
    (path := tmp_path_factory.mktemp("fair") / "game.yaml").write_text(textwrap.dedent(CARDS))
    game = playspec.load(path)
    return [lab.simulate(game, 200, seed=seed) for seed in range(100)]


def covers(figures, truth):
    return figures["interval"][0] <= truth <= figures["interval"][1]


@pytest.mark.soak
def test_tic_tac_toes_intervals_cover_the_exact_odds_as_often_as_they_claim():
    game, runs = playspec.load("tic-tac-toe"), 400
    results = [lab.simulate(game, 1000, seed=seed) for seed in range(runs)]
    fewest, most = stats.binom.interval(0.999, runs, 0.95)
    for figures, truth in (
        (lambda each: each["seats"][0]["win_rate"], 737 / 1260),
        (lambda each: each["seats"][1]["win_rate"], 121 / 420),
        (lambda each: each["no_winner_rate"], 8 / 63),
        (lambda each: each["seats"][0]["score"], 737 / 1260),
    ):
        assert fewest <= sum(covers(figures(each), truth) for each in results) <= most
    assert all([f["name"] for f in each["findings"]] == ["p1"] for each in results)


@pytest.mark.parametrize(("count", "trials"), [(0, 7), (7, 7), (3, 20), (480, 1000)])
def test_shares_agree_with_scipys_exact_test(count, trials):
    exact = stats.binomtest(count, trials)
    assert intervals.of_share(count, trials) == pytest.approx(list(exact.proportion_ci()))
    assert intervals.p_of_count(count, trials, 0.5) == pytest.approx(exact.pvalue)


def test_holms_correction_of_a_worked_example():
    assert intervals.corrected([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("file", ["rows.csv", "rows.jsonl"])
def test_the_figures_are_those_of_the_rows(cards, file):
    results = lab.simulate(cards(), 600, seed=1, out=file)
    rows = pandas.read_csv(file) if file == "rows.csv" else pandas.read_json(file, lines=True)
    assert list(rows.game_number) == list(range(600))
    expected = stats.ttest_1samp(rows.p2_score, 0).confidence_interval()
    assert results["seats"][1]["score"]["interval"] == pytest.approx(list(expected))
    assert results["metrics"]["huge"]["sd"] == pytest.approx(rows.metric_huge.std())
    assert results["lines"]["luck"]["mean"] == pytest.approx(
        (rows.p1_line_luck + rows.p2_line_luck).mean() / 2
    )
    held = {seat: rows[rows[f"{seat}_item_Card.dragon"] > 0] for seat in ("p1", "p2")}
    wins, scores = (pandas.concat(held[s][f"{s}_{w}"] for s in held) for w in ("won", "score"))
    holders = named(results["items"], "Card.dragon")["holders"]
    assert (holders["count"], holders["win_rate"]["count"]) == (len(wins), wins.sum())
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert holders["score"]["interval"] == pytest.approx(list(expected))
    endings = {each["name"]: each["rate"]["count"] for each in results["endings"]}
    assert endings == dict(rows.ending.value_counts())
    assert sum(results["moves_histogram"]["counts"]) == 600


def test_rules_items_and_endings_come_up_as_often_as_the_rules_say(cards):
    results = lab.simulate(cards(), 20_000, seed=1)
    for figures, odds in (
        (named(results["actions"], "draw")["rate"], 1 - 1 / 2**4),
        (named(results["triggers"], "tip")["rate"], 1 - 1 / 2**4),
        (named(results["items"], "Card.dragon")["rate"], 2 / 6),
        (named(results["endings"], "end game (game.yaml:18)")["rate"], 1 / 4),
    ):
        assert figures["share"] == pytest.approx(odds, abs=0.012)
    opening = named(results["triggers"], "opening")  # its owner has no seat
    assert (opening["rate"]["share"], opening["times"]["mean"], opening["holders"]) == (1, 1, None)


def test_a_planted_overpowered_card_is_found_and_is_not_called_a_cause(cards, cli):
    findings = lab.simulate(cards(power=40), 1000, seed=1)["findings"]
    assert next(each for each in findings if each["topic"] == "item")["name"] == "Card.dragon"
    printed = " ".join(cli("simulate", "cards", "--set", "power=40", "--seed", 1)[1].split())
    assert "Players who draw the card Dragon win more often: 100%" in printed
    assert "is a correlation" in printed


@pytest.mark.soak
def test_a_fair_game_seldom_yields_a_finding(fair_runs):
    assert min(each["tested"] for each in fair_runs) >= 9
    allowed = stats.binom.ppf(0.99, len(fair_runs), 0.05)
    assert sum(bool(each["findings"]) for each in fair_runs) <= allowed


def test_holders_intervals_cover_the_truth_though_seats_share_a_table(fair_runs):
    # Luck alone decides. Two rolls of a d20 tie once in 20, and then both seats win.
    rates = [named(each["actions"], "draw")["holders"]["win_rate"] for each in fair_runs]
    fewest, most = stats.binom.interval(0.999, len(rates), 0.95)
    assert fewest <= sum(covers(each, 21 / 40) for each in rates) <= most


def test_alone_a_holder_is_set_against_the_games_with_none(write):
    spec = CARDS.replace("players: 2..3", "players: 1").replace("end game", "lose players")
    spec = spec.replace("roll(4) == 1", "roll(4) > 1 and count(deck[dragon]) == 1")
    results = lab.simulate(playspec.load(write("solo/game.yaml", spec)), 1000, seed=1)
    assert [f["name"] for f in results["findings"] if f["topic"] == "item"] == ["Card.dragon"]


def test_stepped_games_count_what_native_ones_do(cards):
    native = lab.simulate(cards(), 60, seed=1)
    stepped = lab.simulate(cards(), 60, seed=1, bots="random:")
    assert stepped["lineup"] != native["lineup"]
    for key in ("actions", "triggers", "items", "lines", "endings", "metrics"):
        assert stepped[key] == native[key]


def test_bots_take_each_seat_in_turn_and_what_they_try_out_is_not_counted(write, cli):
    game, bots = playspec.load("tic-tac-toe"), ["search:iterations=200", "random"]
    results = lab.simulate(game, 60, seed=1, bots=bots, out="rows.csv")
    assert lab.simulate(game, 60, seed=1, bots=bots, jobs=3) == results
    rows = pandas.read_csv("rows.csv")
    assert list(rows.p1_bot) == bots * 30
    wins = rows.p1_won[::2].sum() + rows.p2_won[1::2].sum()
    assert results["bots"][0]["win_rate"]["count"] == wins
    assert results["actions"][0]["times"] == results["moves"]
    assert named(results["findings"], bots[0])["topic"] == "bot_wins"
    row = rows.iloc[7]
    flags = "--seed", row.seed, "--bot", row.p1_bot, "--bot", row.p2_bot, "--json"
    again = json.loads(cli("run", "tic-tac-toe", *flags)[1])
    assert [each["score"] for each in again["standings"]] == [row.p1_score, row.p2_score]
    assert len(again["moves"]) == row.moves


@pytest.mark.parametrize("bots", ["random", "random:"], ids=["native", "stepped"])
def test_each_fault_is_counted_and_has_a_row_with_its_seed(faulty, bots):
    results = lab.simulate(faulty, 300, seed=1, jobs=2, bots=bots, out="rows.csv")
    rows = pandas.read_csv("rows.csv")

    def faults(seed):
        try:
            finish(faulty.start(seed))
        except playspec.Fault:
            return True
        return False

    assert list(rows.fault.notna()) == [faults(seed) for seed in rows.seed]
    bad = rows[rows.fault.notna()]
    assert (results["games"], results["faulted"]) == (300 - len(bad), len(bad))
    assert len(bad) > 10
    assert [each["seed"] for each in results["faults"][0]["examples"]] == list(bad.seed[:10])
    assert results["actions"][0]["times"]["max"] == 2  # a fault's counts do not reach the next game


def test_ctrl_c_keeps_what_has_finished(cards):
    played = []

    def press_once(games):
        played.append(games)
        if len(played) == 5:
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(lab.Interrupted) as stop:
        lab.simulate(cards(), 10**12, seed=1, out="rows.csv", progress=press_once)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    results, rows = stop.value.results, pandas.read_csv("rows.csv")
    assert results["games"] == len(rows) == sum(played) == 10**12 - results["unplayed"]
    assert results["seats"][0]["win_rate"]["count"] == rows.p1_won.sum()


def test_without_the_extra_the_plain_figures_and_rows_are_the_same(cards, monkeypatch, tmp_path):
    options = {"seed": 1, "bots": ["random", "random:"]}
    full = lab.simulate(cards(), 50, out="full.csv", **options)
    monkeypatch.setitem(sys.modules, "scipy", None)
    plain = lab.simulate(cards(), 50, out="plain.csv", jobs=2, **options)
    assert (tmp_path / "plain.csv").read_text() == (tmp_path / "full.csv").read_text()
    assert plain["metrics"]["huge"] == full["metrics"]["huge"] | {"interval": None}
    for key, rate in (("seats", "win_rate"), ("bots", "win_rate"), ("endings", "rate")):
        assert [e[rate] for e in plain[key]] == [e[rate] | {"interval": None} for e in full[key]]
    assert list(plain) == list(full)


def test_a_change_that_only_stirs_the_dice_seldom_yields_a_finding(cards, write):
    body = CARDS.replace("roll(20)", "min(roll(20), 20 + roll(2))")
    stirred = playspec.load(write("stirred/game.yaml", body))
    results = [lab.compare(cards(), stirred, 300, seed=seed) for seed in range(60)]
    assert not any(each["unchanged"] for each in results)
    assert sum(bool(each["findings"]) for each in results) <= stats.binom.ppf(0.99, 60, 0.05)


def test_a_comparison_is_paired_deal_by_deal(cards):
    results = lab.compare(cards(), cards(power=40), 900, seed=1, out="rows.csv")
    assert lab.compare(cards(), cards(power=40), 900, seed=1, jobs=3) == results
    sides = pandas.read_csv("rows.csv").groupby("side")
    base, changed = sides.get_group("base"), sides.get_group("changed")
    assert list(base.seed) == list(changed.seed)
    score = named([each for each in results["differences"] if each["topic"] == "score"], "p1")
    paired = stats.ttest_rel(list(changed.p1_score), list(base.p1_score))
    assert score["interval"] == pytest.approx(list(paired.confidence_interval()))
    assert [score["base"], score["changed"]] == [base.p1_score.mean(), changed.p1_score.mean()]
    found = {(each["topic"], each["name"]) for each in results["findings"]}
    assert found == {("score", "p1"), ("score", "p2"), ("line", "cards")}


def test_a_comparison_pairs_only_the_games_that_both_sides_finish(faulty):
    safe = playspec.load("faulty", parameters={"least": 0})
    results = lab.compare(faulty, safe, 300, seed=1)
    assert results["changed"]["games"] == 300 > results["games"] == results["base"]["games"]
    assert named(results["differences"], "moves")["base"] == 2


def test_a_sweep_plays_each_pair_of_values(cards):
    results = lab.sweep(cards(), {"power": [0, 40], "players": range(2, 4)}, 3000, seed=1)
    points = [(2, 0), (3, 0), (2, 40), (3, 40)]
    assert [(each["players"], each["values"]["power"]) for each in results["points"]] == points
    for point, (_, power) in zip(results["points"], points, strict=True):
        # A seat draws one card on average, and one in six is the dragon.
        assert point["lines"]["cards"]["mean"] == pytest.approx(power / 6, abs=0.6)
    assert results["points"][2]["seats"] == lab.simulate(cards(power=40), 3000, seed=1)["seats"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "number of games"),
        ({"jobs": 1.5}, "number of jobs"),
        ({"bots": ["random"] * 3}, "one for each of the 2"),
        ({"bots": "randm"}, "'random'"),
        ({"out": "same", "report": "same"}, "cannot both go"),
        ({"out": "rows.json"}, "ends in .csv or .jsonl"),
        ({"report": "cards/game.yaml"}, "one of the game's own files"),
        ({"jobs": 2, "scheduler": "nonsense://"}, "not both"),
        ({"game": "cards"}, "from playspec.load"),
    ],
)
def test_a_wrong_call_is_refused(cards, options, words):
    with pytest.raises(playspec.UsageError, match=words):
        lab.simulate(**{"game": cards(), "games": 10} | options)
