import re
import runpy
from functools import cache

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import playspec
from helpers import ROOT, legal
from playspec import extras
from playspec.adapters import pettingzoo_env

GAMES = sorted(path.parent.name for path in ROOT.glob("specs/*/game.yaml"))
load = cache(playspec.load)


def started(name, seed=1, **options):
    env = pettingzoo_env(load(name) if isinstance(name, str) else name, **options)
    env.reset(seed=seed)
    return env


def allowed(env):
    mask = env.last()[0]["action_mask"]
    return {env.describe(step): step for step in np.flatnonzero(mask)}


def say(env, *texts):
    for text in texts:
        env.step(allowed(env)[text])


def seen(env, agent):
    numbers = env.observe(agent)["observation"]
    return {name: number for name, number in zip(env.columns, numbers, strict=True) if number}


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # once a game is over
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests(name):
    api_test(pettingzoo_env(load(name)), num_cycles=40)
    seed_test(lambda: pettingzoo_env(load(name)), num_cycles=10)


def test_a_game_of_tic_tac_toe():
    env = started("tic-tac-toe", render_mode="ansi")
    say(env, "mark a1", "mark b2")
    assert sorted(allowed(env)) == sorted(legal(env.game_state))
    assert not env.observe("player_1")["action_mask"].any()
    marks = {name for name in seen(env, "player_1") if "." in name}
    assert {re.sub(r"\..*=", " ", name) for name in marks} == {"a1 p1", "b2 p2"}
    assert re.search(r"^b2\.\w+: p2$", env.render(), re.MULTILINE)
    say(env, "mark b1", "mark c2", "mark c1")
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())


def test_scores_as_rewards():
    env = started("kuhn-poker", reward="score")
    say(env, "bet", "call")
    assert sorted(env.rewards.values()) == [-2, 2]


def test_every_shape_of_field_is_observed(make):
    game = make("""
        components:
          Card: {items: {ace: 2, king: 1}, fields: {wear: int = 2}}
          Player: {fields: {hand: {type: zone of Card, visible: owner}}}
          Table: {fields: {row: pile of Card, bids: list of 0..9, owed: int by Player}}
        phases:
          main: |
            move king to row
            move 1 from Card[ace] to back of row
            move Card where not place_of(it) to p2.hand
            bids = [4, 7]
            king.wear = 3
            owed[p2] = -5
            p1 choose done from [0]
    """)
    numbers = seen(started(game), "player_0")
    assert {name: n for name, n in numbers.items() if not name.startswith("asking")} == {
        "seat=0": 1,
        "actors=0": 1,
        "row=king": 1,
        "row=ace": 1,
        "row order=king": 1,
        "row order=ace": 0.5,
        "p2.hand=?": 1,
        "bids length": 2,
        "bids sum": 11,
        "bids 0": 4,
        "bids 1": 7,
        "owed[p2]": -5,
        "ace.wear": 2,
        "king.wear": 3,
    }


def test_an_observation_holds_no_secret():
    env = started("hearts")
    before = seen(env, "player_1")
    env.step(min(allowed(env).values()))
    assert any(name.startswith("said") for name in seen(env, "player_0"))
    assert seen(env, "player_1") == before
    mine = seen(env, "player_0")
    env._state = env.game_state.sample(0, seed=3)
    assert seen(env, "player_0") == mine
    assert seen(env, "player_1") != before


def test_every_legal_move_can_be_spelled_and_nothing_else(make):
    game = make("""
        components:
          Card: {items: [a, b, c]}
        phases:
          main: {turns: players}
        actions:
          rest: {in: main}
          sell: {in: main, args: {cards: 1..2 from Card}}
    """)

    def moves(*steps):
        env = started(game, spelled=True)
        say(env, *steps)
        if env.agent_selection == "player_1":
            return [env.game_state.log(None)[0]]
        return [move for word in allowed(env) for move in moves(*steps, word)]

    sales = ["a", "a b", "a c", "b", "b c", "c"]
    assert sorted(moves()) == ["p1 rest", *(f"p1 sell {cards}" for cards in sales)]


def test_large_games_are_spelled():
    assert started("assyria").action_space("player_0").n < 1000
    assert started("assyria", spelled=False).action_space("player_0").n > 100_000


def test_a_bot_plays_through_the_environment_as_it_does_outside():
    env, state = started("hearts", seed=4), load("hearts").start(seed=4)
    inside, outside = playspec.bot("random", seed=2), playspec.bot("random", seed=2)
    while not env.game_state.is_over:
        env.step(env.ask(inside))
    while not state.is_over:
        state.apply(outside.choose(state.seat(state.player)))
    assert env.game_state.log(None) == state.log(None)


def test_later_deals_differ_and_follow_from_the_seed():
    def hands(env):
        return [env.reset() or tuple(seen(env, "player_0")) for _ in range(5)]

    assert len(set(deals := hands(started("hearts")))) == 5
    assert deals == hands(started("hearts"))


@pytest.mark.parametrize("action", [4, -1, 9, None, 0.0, "mark a1"])
def test_an_illegal_action_changes_nothing(action):
    env = started("tic-tac-toe")
    say(env, "mark b2")
    before = seen(env, "player_1")
    with pytest.raises(playspec.IllegalMove, match="not in the action mask of player_1"):
        env.step(action)
    assert (env.agent_selection, seen(env, "player_1")) == ("player_1", before)


def test_wrong_calls_say_what_is_right(monkeypatch):
    with pytest.raises(playspec.UsageError, match="Did you mean 'score'"):
        pettingzoo_env(load("pig"), reward="scores")
    with pytest.raises(playspec.UsageError, match="Call reset"):
        pettingzoo_env(load("pig")).step(0)
    with pytest.raises(playspec.UsageError, match="no agent 'p1'"):
        started("pig").observe("p1")
    with pytest.raises(playspec.UsageError, match=r"from playspec\.load"):
        pettingzoo_env("pig")
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(playspec.UsageError, match=r"pip install .*learning"):
        pettingzoo_env(load("pig"))


def test_the_example_learns_to_beat_random(capsys):
    runpy.run_path(str(ROOT / "examples/learning/train_policy.py"))["main"]("tic-tac-toe", 600)
    before, after = re.findall(r"won (\d+) and lost (\d+)", capsys.readouterr().out)
    # Taking both seats, a random player wins 43.7% of 400 games, give or take 10 games.
    assert int(before[0]) < 215 < int(after[0])
