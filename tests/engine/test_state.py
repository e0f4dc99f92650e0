import copy
import gc
import inspect
import json
import math
import pickle
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playspec
from helpers import finish, moves_in, play
from playspec.engine.playouts import game_seed


@pytest.fixture(scope="module")
def game():
    return playspec.load("big-points", players=3)


def test_the_loop_of_the_manual(game):
    state = game.start(seed=7)
    while not state.is_over:
        action = state.legal_actions()[0]
        assert state.parse(state.describe(action)) == action
        state.apply(action)
    assert len(state.scores) == 3
    assert state.winners == [s for s in range(3) if state.scores[s] == max(state.scores)]
    assert json.loads(json.dumps(state.view(0)))["scores"] == state.scores


@pytest.mark.parametrize("action", [-1, 10**6, 10**30, "advance red", None, 1.0, np.array([0])])
def test_an_illegal_action_raises_and_changes_nothing(game, action):
    state = game.start(seed=7)
    before = state.view(0)
    with pytest.raises(playspec.IllegalMove):
        state.apply(action)
    assert state.view(0) == before


def test_a_misspelt_move_gets_the_nearest_legal_one(game):
    with pytest.raises(playspec.IllegalMove, match="Did you mean 'advance red'"):
        game.start(seed=7).parse("advanse red")


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.start(seed=-1),
        lambda game: game.start(seed="7"),
        lambda game: game.start(seed=1).view(3),
        lambda game: game.start(seed=1).sample(-1, seed=1),
        lambda game: game.start(seed=1).apply(0, at=1.5),
        lambda game: game.playouts(-1),
        lambda game: playspec.load("big-points", players=6),
        lambda game: playspec.load("big-pints"),
        lambda game: playspec.load("big-points", mods=["rulebok"]),
        lambda game: playspec.load("big-points", parameters={"stairs": 1}),
        lambda game: playspec.load("big-points", build="quick"),
        lambda game: playspec.load("big-points", build="profiled"),
        lambda game: playspec.bot("randon"),
        lambda game: playspec.bot("random").choose(game.start(seed=1)),
        lambda game: playspec.bot("random:depth=2"),
    ],
)
def test_a_wrong_call_is_a_usage_error(game, call):
    with pytest.raises(playspec.UsageError):
        call(game)


def test_parameters_come_from_python_values():
    game = playspec.load("big-points", parameters={"staircase": [0, 0, 0, 0, 0]})
    assert finish(game.start(seed=1)).view(0)["fields"]["Pawn.red.step"] == 0
    with pytest.raises(playspec.SpecError, match=r"--set staircase:1:1: 'staircase' takes a .list"):
        playspec.load("big-points", parameters={"staircase": True})


def test_copies_are_clones(game):
    state = game.start(seed=7)
    for twin in (copy.copy(state), copy.deepcopy(state)):
        assert play(twin, "p1 advance red").view(0) != state.view(0)


def test_playouts_are_the_games_that_random_bots_play(game):
    ends = [finish(game.start(seed), seed) for seed in (game_seed(3, n) for n in range(30))]
    result = game.playouts(30, seed=3)
    assert result.games == 30
    assert result.moves == sum(len(moves_in(end.log(0))) for end in ends)
    assert result.wins == [sum(seat in end.winners for end in ends) for seat in range(3)]


def test_random_tic_tac_toe_has_its_exact_odds():
    games = 200_000
    wins = playspec.load("tic-tac-toe").playouts(games, seed=1).wins
    for won, odds in zip(wins, (737 / 1260, 121 / 420), strict=True):
        assert abs(won - games * odds) < 4 * math.sqrt(games * odds * (1 - odds))


def test_a_bot_does_not_draw_from_the_games_dice():
    game, rolls = playspec.load("pig"), Counter()
    for thinking in range(3):
        state, bot = game.start(seed=4), playspec.bot("random", seed=thinking)
        for _ in range(8):
            for _ in range(thinking):
                finish(state.sample(0, bot.choose(state.seat(state.player))))
            state.apply(state.parse("roll"))
        rolls[tuple(state.log(0))] += 1
    assert list(rolls.values()) == [3]


def test_threads_share_a_game(game):
    def work(seed):
        return game.playouts(300, seed=seed), finish(game.start(seed), seed).scores

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work(seed) for seed in range(8)]


def test_the_native_methods_read_and_behave_as_the_python_ones(game):
    native, plain = game.start(seed=3), game.start(seed=3)
    assert inspect.isbuiltin(native.apply) and inspect.isbuiltin(native.clone().legal_actions)
    for name in ("apply", "legal_actions"):
        written = getattr(playspec.State, name)
        assert inspect.getdoc(getattr(native, name)) == inspect.getdoc(written)
        parameters = inspect.signature(getattr(native, name)).parameters
        assert ["self", *parameters] == [*inspect.signature(written).parameters]
    while not native.is_over:
        actions = native.legal_actions()
        assert actions == playspec.State.legal_actions(plain)
        assert actions == native.legal_actions(seat=native.player)
        native.apply(actions[-1])
        playspec.State.apply(plain, actions[-1])
    assert (native.view(0), native.log(0)) == (plain.view(0), plain.log(0))


def test_stepping_leaks_no_references(game):
    state, action = game.start(seed=3), 10**6 + 1
    before = sys.getrefcount(action), sys.getrefcount(state)
    with pytest.raises(playspec.IllegalMove):
        state.apply(action)
    gc.collect()
    assert (sys.getrefcount(action), sys.getrefcount(state)) == before
    blocks = sys.getallocatedblocks()
    for _ in range(3000):
        state.clone().apply(state.legal_actions()[0])
    assert sys.getallocatedblocks() - blocks < 1000


def test_errors_cross_between_processes(game, make):
    def raised(call):
        with pytest.raises(playspec.PlayspecError) as caught:
            call()
        return caught.value, pickle.loads(pickle.dumps(caught.value))

    error, copy = raised(lambda: game.start(seed=1).apply(10**6))
    assert (type(copy), str(copy), copy.code) == (playspec.IllegalMove, str(error), "not-legal")
    error, copy = raised(lambda: make("phases: {main: {}}").start(seed=5))
    assert (type(copy), str(copy), copy.seed) == (playspec.Fault, str(error), 5)
    error, copy = raised(lambda: make("phases: {main: win p9}"))
    assert (str(copy), [each.code for each in copy.problems]) == (str(error), ["unknown-name"])
