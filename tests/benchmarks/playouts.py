"""Uniformly random playouts on one thread, beside OpenSpiel's native ones."""

import os
import random
import statistics
import tempfile
from pathlib import Path

import pyspiel
from measuring import ratio

import playspec

CLASSICS = {"tic-tac-toe": 3, "connect-four": 8, "breakthrough": 3, "pig": 1.5, "hearts": 1.5}
PUBLISHED = [
    "big-points",
    "five-tribes",
    "chunky-fighters",
    "tarantel-tango",
    "seven-ate-nine",
    "super-circles",
    "carson-city",
    "assyria",
    "endeavor",
    "dino-business",
]
TARGETS = dict.fromkeys(
    ("five-tribes", "carson-city", "tarantel-tango", "seven-ate-nine", "super-circles"), 3
)
MOVES_IN_BREAKTHROUGH = 64.1
IDLE_TRIGGER = """playspec: 1
mod: idle
extends: big-points
effects:
  earthquake: end game
triggers:
  never_called: {after: earthquake, do: win me}
  never_true: {after: climb, if: pawn.step > 99, do: earthquake()}
"""


def openspiel_playouts(name):
    """A search of one simulation evaluates only its root, by native playouts."""
    game = pyspiel.load_game(name.replace("-", "_"))
    root, chance = game.new_initial_state(), random.Random(1)
    while root.is_chance_node():  # a search from a chance node crashes, so their deal is untimed
        root.apply_action(root.legal_actions()[-1 if chance.random() < 0.5 else 0])

    def work(games):
        evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
        pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False).mcts_search(root)
        return games

    return work


def games_of(game):
    return lambda games: game.playouts(games, seed=1).games


def classics():
    found = []
    for name, target in CLASSICS.items():
        game = playspec.load(name)
        times, speed = ratio(games_of(game), openspiel_playouts(name))
        found.append(times)
        moves = game.playouts(2000, seed=1).moves / 2000
        measured = f"{times:.1f}x OpenSpiel; {speed:,.0f} games/s, {moves:.1f} moves each"
        yield name, measured, f"{target}x", times >= target
    mean = statistics.geometric_mean(found)
    yield "geometric mean of those five", f"{mean:.1f}x OpenSpiel", "5x", mean >= 5


def published():
    peer = openspiel_playouts("breakthrough")
    for name in PUBLISHED:
        game = playspec.load(name, players=4)
        times, speed = ratio(
            lambda games, game=game: game.playouts(games, seed=1).moves,
            lambda games: peer(games) * MOVES_IN_BREAKTHROUGH,
        )
        moves, target = game.playouts(200, seed=1).moves / 200, TARGETS.get(name, 1)
        measured = f"{times:.1f}x its breakthrough; {speed:,.0f} decisions/s, {moves:.0f} a game"
        yield f"{name}, 4 players", measured, f"{target}x", times >= target


def state_sizes():
    for name in PUBLISHED:
        most = playspec.load(name)._catalog.model.seat_range[-1]
        size = len(playspec.load(name, most).start()._data)
        limit = 8 if playspec.load(name)._catalog.model.is_timed else 16
        yield (
            f"a state of {name}, {most} players",
            f"{size:,} bytes",
            f"{limit} KB",
            size < limit * 1024,
        )


def from_python():
    game, theirs = playspec.load("connect-four", build="fast"), pyspiel.load_game("connect_four")
    pick = random.Random(1).random

    def step_ours(games):
        for seed in range(games):
            state = game.start(seed)
            while not state.is_over:
                actions = state.legal_actions()
                state.apply(actions[int(pick() * len(actions))])
        return games

    def step_theirs(games):
        for _ in range(games):
            state = theirs.new_initial_state()
            while not state.is_terminal():
                actions = state.legal_actions()
                state.apply_action(actions[int(pick() * len(actions))])
        return games

    def cloning(state):
        def work(times):
            for _ in range(times):
                state.clone()
            return times

        return work

    times, _ = ratio(step_ours, step_theirs)
    yield "connect-four stepped from Python", f"{times:.1f}x OpenSpiel", "1.5x", times >= 1.5
    times, _ = ratio(cloning(game.start(1)), cloning(theirs.new_initial_state()))
    yield "clone", f"{times:.1f}x OpenSpiel", "1x", times >= 1


def idle_trigger():
    with tempfile.TemporaryDirectory() as folder:
        (mod := Path(folder, "idle.yaml")).write_text(IDLE_TRIGGER)
        modded, plain = playspec.load("big-points", mods=[mod]), playspec.load("big-points")
    cost = 1 / ratio(games_of(modded), games_of(plain), rounds=31)[0] - 1
    yield "triggers that never fire, in big-points", f"{cost:+.1%} time", "2%", cost < 0.02


def cpu_seconds():
    """With those of child processes, in which a large game is compiled."""
    return sum(os.times()[:4])


def compile_times():
    from playspec.engine.blueprint import Blueprint
    from playspec.engine.execution.linker import GAME, compile_object

    for name in ("big-points", "five-tribes", *PUBLISHED[-4:]):
        seconds, started = [], cpu_seconds()
        program = Blueprint.find(name, players=4).program
        front = cpu_seconds() - started
        for build in ("checked", "fast"):
            started = cpu_seconds()
            compile_object(program.llvm(build), GAME, optimise=build == "fast")
            seconds.append(front + cpu_seconds() - started)
        yield f"compiling {name}", "checked {:.1f} s, fast {:.1f} s".format(*seconds), "none", True


def rows():
    for part in (classics, published, from_python, idle_trigger, state_sizes, compile_times):
        yield from part()
