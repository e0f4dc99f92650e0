"""Rounds of self-play and fitting. Work is counted and not timed, so a seed decides all."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from playspec.bots.expert.experience import Experience, Limits, Manner, play
from playspec.bots.expert.knowledge import Knowledge
from playspec.bots.expert.least_squares import LeastSquares
from playspec.bots.expert.network import Network
from playspec.runtime.generator import derive_seed

Map: TypeAlias = Callable[..., Iterator[Any]]  # like `map`, perhaps on several threads

ROUNDS = 16
_CHUNKS = 4
_PLAYING, _FOR_THE_NETWORK = 0.6, 0.15  # of the work
_GAMES = 4000  # in all, if there is work enough
_LEAST_MOVES, _MOST_MOVES = 80, 4000  # that are tried for a turn
_MOST_GAMES_A_CHUNK, _MOST_INPUTS_A_CHUNK = 2000, 2_000_000
_MOST_VISITS = 8  # to a row, by the network
_NOISE, _EXPLORING = 0.02, 30


def learn(
    known: Knowledge, work: int, seed: int, map_: Map, stop: threading.Event, erring: int = 0
) -> Iterator[int]:
    """Gives the work of each round. After each, `known` plays by all that it has learned."""
    survey, linear = known.survey, LeastSquares(known.terms, known.value)
    network = Network(known.terms, known.value, np.random.default_rng(seed))
    share, turns, done, length = int(_PLAYING * work / ROUNDS), max(survey.moves // 2, 1), 0, 0.0
    while done < work - share // 2:
        fewest, most = (each * survey.move_work for each in (_LEAST_MOVES, _MOST_MOVES))
        known.turn_effort = min(max(int(_PLAYING * work) // (_GAMES * turns), fewest), most)
        manner = Manner(known.turn_effort, _NOISE, _EXPLORING, known.most_moves, erring)
        limits = Limits(share // _CHUNKS, _MOST_GAMES_A_CHUNK, _MOST_INPUTS_A_CHUNK)
        chunk = partial(play, known.planner, known.network, known.expansion, manner, limits, stop)
        seeds = [derive_seed(seed, known.games + number) for number in range(_CHUNKS)]
        games = Experience.joined([*map_(chunk, seeds)])
        turns, known.turn_work = (
            max(games.turns // games.games, 1),
            games.work // max(games.turns, 1) + 1,
        )
        finals = games.points[(games.to_go == 0) & (games.outcomes >= 0), 0]
        length = length or max(len(games.to_go) / (games.games * known.game.players), 1)
        spread = (
            max(float(finals.std()), known.spread)
            if not known.games and finals.size
            else known.spread
        )
        network.judge(known.value, games, spread)
        value, spent = linear.fit(known.value, games, spread, length)
        steps = min(
            int(_FOR_THE_NETWORK * work / ROUNDS) // network.step_work(games),
            _MOST_VISITS * len(games.to_go) // 256,
        )
        spent += games.work + network.fit(value, games, spread, steps, 1.1 - done / work)
        known.spread, known.stake = spread, max(float(finals.mean()), 0) if finals.size else 0
        known.adopt(network.added_to(value))
        spent = max(spent, share if games.games == _CHUNKS * _MOST_GAMES_A_CHUNK else 0)
        known.games, known.work, done = known.games + games.games, known.work + spent, done + spent
        del games  # or two courses would each hold a round's
        yield spent
