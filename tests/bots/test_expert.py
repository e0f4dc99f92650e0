import _thread
import json
import threading
from statistics import fmean

import pytest

import playspec
from helpers import ROOT, fields
from playspec import lab
from playspec.bots.expert import files, training
from playspec.bots.expert.experience import Limits, Manner, play
from playspec.bots.expert.knowledge import Knowledge
from playspec.bots.expert.matches import Matches
from playspec.bots.expert.playing import Player, Thought
from playspec.bots.registry import table_bot
from playspec.engine.features.planner import survey_of
from playspec.engine.game import model_of
from playspec.hooks.registry import Plugins
from playspec.model.fingerprint import fingerprint
from playspec.runtime.learning.workspace import AHEAD, ALONE, BEHIND, LEVEL

# Points come only at the end, so no greedy player sows. The best is to sow for four days of nine.
# The roll at night keeps a plan from reaching the end.
FARM = """
    parameters: {crop: 1}
    components:
      Player: {fields: {plots: int, barn: int, mood: int}}
      Table: {fields: {sold: bool}}
    phases:
      main: {steps: [days, market]}
      days: {turns: players, repeat: 9, steps: [day, night]}
      day: {}
      night: me.mood = roll(2)
      market: sold = true
    actions:
      sow: {in: day, do: me.plots += 1}
      reap: {in: day, do: me.barn += crop * me.plots}
      idle: {in: day, args: {hours: 1..3}}
    scoring: {lines: {grain: me.barn if sold else 0}}
"""
LOCK = """
    components:
      Player: {fields: {code: int, points: int}}
    phases:
      main: {steps: [dialling, opening], turns: players}
      dialling: {repeat: 5}
      opening: me.points = 50 if me.code == 21312 else me.code % 2
    actions:
      dial: {in: dialling, args: {digit: 1..3}, do: me.code = 10 * me.code + digit}
    scoring: {lines: {loot: me.points}}
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    """Builds are shared with the other tests, and bots are not."""
    monkeypatch.setattr("playspec.engine.execution.cache.BOT", f".{tmp_path.name}")


def played(game, known, seed, style="planning"):
    state, player = game.start(seed), Player(seed)
    while not state.is_over:
        state.apply(player.choose(state.seat(state.player), known, style, Thought(10**7)))
    return state


def test_it_learns_what_pays_only_later(make):
    game = make(FARM, seats=1)
    known = training.train(game, minutes=0.02)
    assert fmean(played(game, known, seed).scores[0] for seed in range(5)) >= 18  # of 4 * 5


def test_it_plans_a_whole_turn(make):
    game = make(LOCK)
    assert played(game, training.train(game, minutes=0.001), 1).scores == [50, 50]


def test_it_does_not_save_a_worker_for_a_round_that_will_not_come(make):
    game = make("""
        components: {Player: {fields: {workers: int = 1, sent: int, points: int}}}
        phases:
          main: {steps: [strolling, work, wages]}
          strolling: {repeat: 40, do: choose way from 1..2}
          work: {turns: players}
          wages: {turns: players, do: me.points += 5 * me.sent}
        actions:
          rest: {in: work}
          send: {in: work, args: {site: 1..2}, do: "me.sent = me.workers\\nme.workers = 0"}
        scoring: {lines: {earned: me.points}}
    """)
    known = Knowledge(game, survey_of(game))
    known.value.weights[known.terms.names.index("own Player.workers value"), 0] = 1
    known.adopt(known.value)
    known.turn_work = 10**9  # so that it cannot afford to plan further turns
    assert played(game, known, 1).scores == [5, 5]


def self_play(game):
    """With hardly any thought."""
    known = Knowledge(game, survey_of(game))
    manner, limits = Manner(1, 0, 10**9, 100), Limits(10**9, 20, 10**6)
    games = play(
        known.planner, known.network, known.expansion, manner, limits, threading.Event(), 1
    )
    return known.terms.names, games


def test_self_play_does_not_end_a_turn_at_random(make):
    game = make("""
        components: {Player: {fields: {points: int = 40}}}
        phases:
          main: {turns: players, steps: [strolling, sale]}
          strolling: choose way from 1..3
          sale: {optional: true}
        actions: {squander: {in: sale, args: {n: 1..30}, do: me.points -= n}}
        scoring: {lines: {kept: me.points}}
    """)
    games = self_play(game)[1]
    assert games.points[games.to_go == 0].tolist() == [[40, 40]] * 40


def test_it_sees_who_leads_on_a_space(make):
    game = make("""
        components: {Spot: {items: [mill], fields: {men: int by Player}}}
        phases: {main: {turns: players, repeat: 2}}
        actions: {send: {in: main, do: "mill.men[me] += 1"}}
    """)
    names, games = self_play(game)
    own = [names.index(f"own Spot.men standing {rank}") for rank in (ALONE, LEVEL, AHEAD, BEHIND)]
    seen = {tuple(row) for row in games.inputs[:, own].toarray().tolist()}
    # 1 to 0, 1 to 1 and 2 to 1, from each side
    assert seen == {(1, 0, 0, 0), (0, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)}


@pytest.mark.parametrize(
    ("field", "sending"),
    [("int by Player", "mill.men[me] += 1"), ("optional Player", "mill.men = me")],
)
def test_it_sees_what_a_workers_owner_holds(make, field, sending):
    game = make(f"""
        components:
          Spot: {{items: [mill], fields: {{men: {field}}}}}
          Player: {{fields: {{coins: int}}}}
        phases:
          main: {{steps: [wages, work]}}
          wages: {{turns: players, do: me.coins = 7 if me == p1 else 3}}
          work: {{turns: "[p1, p2, p1]"}}
        actions: {{send: {{in: work, do: "{sending}"}}}}
    """)
    names, games = self_play(game)
    term = names.index("own holding Spot.men on mill with Player.coins")
    assert set(games.inputs[:, [term]].toarray().flat) == {0, 3, 7}


@pytest.mark.parametrize("is_second", [False, True])
def test_a_duel_finds_the_value_that_plays_better(make, is_second):
    learned = training.train(game := make(FARM), minutes=0.02)
    pair = [learned, Knowledge(game, survey_of(game))]
    duel = Matches(1, map, threading.Event()).beats(*pair[:: 1 if is_second else -1], 10**8)
    with pytest.raises(StopIteration) as end:
        while True:
            next(duel)
    assert end.value.value == is_second


def test_a_seed_gives_one_bot_for_any_jobs_and_a_file_plays_as_the_cache(make, cli, tmp_path):
    game = make(FARM)
    for name, flags in {"a": ["--jobs", 1], "b": ["--jobs", 3], "c": ["--seed", 1]}.items():
        code, said = cli("train", "demo", "--minutes", 0.004, "--out", f"{name}.json", *flags)
        assert code == 0 and "where search won" in said
    a, b, c = ((tmp_path / f"{name}.json").read_bytes() for name in "abc")
    assert a == b != c
    assert files.as_bytes(files.from_bytes(a, game, "")) == a
    results = [
        lab.simulate(game, games=4, seed=1, bots="expert:file=a.json,thought=1", jobs=n)
        for n in (1, 2)
    ]
    assert results[0] == results[1] and results[0]["games"] == 4


def test_a_file_for_other_rules_or_a_damaged_one_is_refused_by_name(make, cli, write):
    good = files.as_bytes(training.train(make(FARM), minutes=0.001)).decode()
    stored = json.loads(good)
    cases = {
        good[:-40]: "damaged",
        "": "no bot's file",
        json.dumps(stored | {"turn_work": 7}): "checksum",
        json.dumps(stored | {"playspec_bot": 2}): "format 2",
    }
    for text, cause in cases.items():
        write("bot.json", text)
        code, said = cli("run", "demo", "--bot", "expert:file=bot.json")
        assert code == 1 and "bot.json" in said and cause in said
    write("bot.json", json.dumps(stored, indent=2))
    make(f"{FARM}    text: Only a new text.  # and a comment")
    assert cli("run", "demo", "--bot", "expert:file=bot.json,thought=1")[0] == 0
    for other in (["demo", "--set", "crop=2"], ["pig"]):
        code, said = cli("run", *other, "--bot", "expert:file=bot.json")
        assert code == 1 and "bot.json: this bot was trained for" in said and "'demo'" in said


def test_a_small_change_starts_from_the_games_bot(make):
    base = training.train(make(FARM, seats=1), minutes=0.02)
    changed = training.learned(game := make(FARM, seats=1, parameters={"crop": 2}))
    assert "started from the bot of demo" in changed.strength and changed.work < base.work / 2
    assert played(game, changed, 1).scores[0] >= 32  # of 40


def test_ctrl_c_keeps_what_was_learned(make, monkeypatch):
    game, learn = make(FARM), training.learn

    def interrupted(*arguments):
        yield next(rounds := learn(*arguments))
        threading.Timer(0.01, _thread.interrupt_main).start()
        yield from rounds

    monkeypatch.setattr(training, "learn", interrupted)
    with pytest.raises(training.Stopped):
        training.train(game, minutes=0.5)
    kept = training.cached(game)
    assert kept.games and kept.value.weights.any() and not kept.is_complete


def test_a_table_never_waits_for_training(make):
    game = make(LOCK)
    assert table_bot("expert", 1, Plugins()).choose(game.start(1).seat(0)) in (0, 1, 2)
    assert training.cached(game) is None


@pytest.mark.parametrize("style", ["planning", "guided search"])
def test_swapping_what_it_cannot_see_changes_no_choice(style):
    game = playspec.load("leduc-poker")
    known, swaps = training.learned(game), 0
    for seed in range(12):
        state = game.start(seed)
        while not state.is_over:
            swapped = state.sample(seat := state.player, seed)
            swaps += fields(swapped) != fields(state)
            action, other = (
                Player(5).choose(each.seat(seat), known, style, Thought(10**6))
                for each in (state, swapped)
            )
            assert action == other
            state.apply(action)
    assert swaps > 15


@pytest.mark.parametrize(
    "game",
    [
        "specs/liars-dice",
        pytest.param("specs/tarantel-tango", marks=pytest.mark.soak),
        *(
            pytest.param(f"examples/{name}", marks=pytest.mark.soak)
            for name in (
                "fog-fleet",
                "night-watch",
                "river-market",
                "lantern-duel",
                "fenland",
                "sea-wall",
            )
        ),
    ],
)
def test_it_plays_secret_values_races_teams_and_secret_picks(game):
    results = lab.simulate(playspec.load(ROOT / game), games=1, seed=1, bots="expert:thought=0.2")
    assert (results["games"], results["imagined_faults"]["count"]) == (1, 0)


def test_a_beginner_loses_to_a_stronger_level(make):
    game, bots = make(FARM), ["expert:level=beginner", "expert:thought=1"]
    training.train(game, minutes=0.02)
    weak, strong = lab.simulate(game, games=20, seed=1, bots=bots)["bots"]
    assert weak["score"]["mean"] < strong["score"]["mean"]
    with pytest.raises(playspec.UsageError, match="beginner, casual, strong or best"):
        playspec.bot("expert:level=9")


COUNTING = """
components:
  Card: {items: {ace: {hp: 2}}, fields: {hp: int}}
  Player: {fields: {n: {type: int}}}
phases:
  main: |
    choose card from Card
    card.hp -= 1
    if card.hp > 3:
      p1.n += 1
    p2.n += 5
"""


@pytest.mark.parametrize(
    ("old", "new", "is_alike"),
    [
        ("hp: 2", "hp: 9", False),
        ("    p2.n", "      p2.n", False),
        ("type: int}", "type: int, resets: main}", False),
        ("      p1.n += 1", "        p1.n+=1  # a point", True),
    ],
)
def test_a_bot_is_for_rules_that_play_alike(make, old, new, is_alike):
    marks = {fingerprint(model_of(make(each))) for each in (COUNTING, COUNTING.replace(old, new))}
    assert (len(marks) == 1) == is_alike
