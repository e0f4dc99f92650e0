import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test
from pettingzoo.utils import BaseWrapper

import playspec
from adapters.view_as_numbers import Observer
from helpers import ROOT, mostly_soak
from playspec.adapters import batch, pettingzoo_env
from playspec.engine.game import model_of
from playspec.engine.numbers import names_of, observe
from playspec.engine.playouts import game_seed
from secret_games import VAULTS

FOLDERS = sorted(path.parent for path in ROOT.glob("*/*/game.yaml"))


def assert_observed_as_viewed(game, moves=30):
    """The oracle reads a view, as the first release did."""
    sites = game._catalog.description.sites
    oracle = Observer(model_of(game), dict.fromkeys(s.title for s in sites if s.is_question))
    assert names_of(game) == oracle.columns
    state, dice, row = game.start(3), random.Random(1), np.ones(len(oracle.columns), np.float32)
    for number in range(moves):
        observe(state, seat := number % game.players, row)
        np.testing.assert_allclose(row, oracle.numbers(state.view(seat)), rtol=1e-6)
        if not state.is_over:
            state.apply(dice.choice(state.legal_actions()))


@pytest.mark.parametrize("folder", mostly_soak(FOLDERS, 4), ids=lambda folder: folder.name)
def test_machine_code_observes_just_what_the_view_has(folder):
    assert_observed_as_viewed(playspec.load(folder))


def test_secret_values_are_observed_as_unseen(make):
    assert_observed_as_viewed(make(VAULTS), 8)


@pytest.mark.parametrize(("name", "compact"), [("kuhn-poker", False), ("connect-four", True)])
def test_a_batch_plays_as_single_games_do(name, compact):
    game, dice = playspec.load(name), np.random.default_rng(1)
    games, deals = batch(game, 3, seed=7, compact=compact), [0, 0, 0]
    states, row = (
        [game.start(game_seed(7, n)) for n in range(3)],
        np.zeros_like(games.observations[0]),
    )
    for _ in range(60):
        actions = (dice.random(games.masks.shape) * games.masks).argmax(axis=1)
        for lane, state in enumerate(states):
            observe(state, state.player, row)
            assert games.players[lane] == state.player and (games.observations[lane] == row).all()
            offered = {games.describe(each, lane) for each in np.flatnonzero(games.masks[lane])}
            assert offered == set(map(state.describe, state.legal_actions()))
            state.apply(state.parse(games.describe(actions[lane], lane)))
        rewards, are_done = games.step(actions)
        for lane, state in enumerate(states):
            won = [(1 if s in state.winners else -1) * bool(state.winners) for s in range(2)]
            assert (are_done[lane], rewards[lane].tolist()) == (state.is_over, won)
            if state.is_over:
                deals[lane] += 1
                states[lane] = game.start(game_seed(7, lane + 3 * deals[lane]))
    assert min(deals) > 0


def test_planes_and_a_compact_space_for_connect_four():
    games = batch(playspec.load("connect-four"), 2, seed=1, compact=True)
    games.step([0, 6])
    assert games.masks.shape == (2, 7) and games.plane_names == ["Cell.disc=p1", "Cell.disc=p2"]
    assert np.argwhere(games.planes).tolist() == [[0, 0, 5, 0], [1, 0, 5, 6]]
    env = pettingzoo_env(playspec.load("connect-four"), compact=True, planes=True)
    api_test(env, num_cycles=10)
    assert env.observation_space("player_0")["planes"].shape == (2, 6, 7)


@pytest.mark.soak
def test_a_move_that_random_play_never_meets_has_a_spare_place(make):
    game = make("""
        components: {Table: {fields: {best: int}}}
        phases: {main: {turns: players, repeat: 4}}
        actions:
          climb:
            in: main
            args: {step: 0..9000}
            if: best <= step < best + 3 or (step < 1500 and step % 500 == best % 500)
            do: best = (step * 37 + roll(1000)) % 9000
    """)
    games, dice = batch(game, 200, seed=1, compact=True), np.random.default_rng(1)
    assert games.masks.shape[1] < 9001 + 12
    for _ in range(8):
        games.step((dice.random(games.masks.shape) * games.masks).argmax(axis=1))
        assert games.masks.sum(axis=1).min() >= 2


def test_a_wrong_step_or_a_fault_changes_no_game(make):
    games = batch(
        make("""
            components: {Table: {fields: {share: int}}}
            phases: {main: {turns: players, repeat: 3}}
            actions: {split: {in: main, args: {ways: 0..2}, do: share += 6 // ways}}
        """),
        2,
    )
    before = games.observations.copy()
    for actions, error in [
        ([1, 3], playspec.IllegalMove),
        ([1, -1], playspec.IllegalMove),
        ([1], playspec.UsageError),
        ([1.0, 1.0], playspec.UsageError),
        ([1, 0], playspec.Fault),
    ]:
        with pytest.raises(error):
            games.step(actions)
        assert (games.observations == before).all()
    games.step([1, 2])
    assert games.observations[:, games.columns.index("share")].tolist() == [6, 3]
    with pytest.raises(playspec.UsageError, match="no board"):
        games.planes  # noqa: B018


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_alike_and_apart(duplicate):
    env = pettingzoo_env(playspec.load("hearts"))
    env.reset(seed=1)
    env.step(np.flatnonzero(env.last()[0]["action_mask"])[:1])
    twin, before = duplicate(env), env.last()[0]
    assert (twin.last()[0]["observation"] == before["observation"]).all()
    twin.step(twin.last()[0]["action_mask"].argmax())
    assert (env.last()[0]["action_mask"] == before["action_mask"]).all()


def test_agents_that_a_wrapper_has_truncated_step_with_none():
    env = BaseWrapper(pettingzoo_env(playspec.load("pig")))
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(env.agents, True))
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []
