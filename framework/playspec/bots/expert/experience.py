"""Games of self-play as rows, and the targets that the network is fitted to."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from playspec.bots.expert.value import Floats, Inputs
from playspec.engine.features.planner import Network, Planner, apart
from playspec.errors import PluginError
from playspec.runtime.learning import workspace as w
from playspec.runtime.learning.requests import PLAY_GAMES

_SLICE = 10**8  # of work, between returns to Python
_TRACE = 0.6  # the lambda of TD(lambda)


class Manner(NamedTuple):
    """How the players of a round play."""

    effort: int  # for each turn
    noise: float
    exploring: int  # one turn in so many begins at random
    most_moves: int
    erring: int = 0  # `exploring` for an erratic player, whom every other game has; or 0 for none


class Limits(NamedTuple):
    """Once one is reached, no further game is begun."""

    work: int
    games: int
    inputs: int  # that are not 0


class Experience(NamedTuple):
    """Each viewer's rows of a game lie together, in order, and the last is how it ended."""

    inputs: Inputs
    points: Floats  # so far: the viewer's side's and the others'
    outcomes: Floats  # negative for a row that is no end, and for the end of a game that faulted
    to_go: NDArray[np.int64]  # rows, until that end
    games: int
    turns: int
    work: int

    @classmethod
    def joined(cls, parts: Sequence[Experience]) -> Experience:
        inputs, points, outcomes, to_go, games, turns, work = zip(*parts, strict=True)
        rows = np.concatenate(points), np.concatenate(outcomes), np.concatenate(to_go)
        return cls(sparse.vstack(inputs, "csr"), *rows, sum(games), sum(turns), sum(work))

    @property
    def is_cut_short(self) -> NDArray[np.bool_]:
        """For each row, whether its game faulted."""
        ends: Floats = self.outcomes[np.arange(len(self.to_go)) + self.to_go]
        return ends < 0

    def blocks(self, size: int) -> Iterator[Experience]:
        """Of about so many rows, with no viewer's game split."""
        ends = np.flatnonzero(self.to_go == 0) + 1
        stops = np.unique(ends[np.searchsorted(ends, [*range(size, ends[-1], size), ends[-1]])])
        for start, stop in pairwise([0, *stops]):
            at = slice(start, stop)
            rows = self.inputs[at], self.points[at], self.outcomes[at], self.to_go[at]
            yield Experience(*rows, 0, 0, 0)

    def gains(self) -> Floats:
        """From each row to the next: in the lead, in own points, and in the outcome."""
        own, others = self.points.T
        so_far = np.column_stack([own - others, own, self.outcomes.clip(0)])
        gains: Floats = np.diff(so_far, axis=0, append=so_far[-1:]) * (self.to_go > 0)[:, None]
        return gains

    def errors(self, predicted: Floats, spread: float) -> Floats:
        """The temporal differences. An end has no terms, so nothing is predicted of it."""
        moved = np.diff(predicted, axis=0, append=predicted[-1:]) * (self.to_go > 0)[:, None]
        units: Floats = np.array([spread, spread, 1], np.float32)
        errors: Floats = self.gains() / units + moved
        return errors

    def traced(self, steps: Floats) -> Floats:
        """Adds to each row, in place, the later ones of its game, discounted by lambda."""
        order = np.argsort(self.to_go, kind="stable")
        for rows in np.split(order, np.cumsum(np.bincount(self.to_go))[:-1])[2:]:
            steps[rows] += np.float32(_TRACE) * steps[rows + 1]
        return steps


def play(
    planner: Planner,
    network: Network,
    expansion: Inputs,
    manner: Manner,
    limits: Limits,
    stop: threading.Event,
    seed: int,
) -> Experience:
    """Whole games, until the work is done. `expansion` has each viewer's terms in turn."""
    bench, width = planner.bench(network), len(planner.columns.columns)
    m, facts = bench.m, []
    blocks: list[Inputs] = []
    m.dice, m.effort, m.noise = seed, manner.effort, int(manner.noise * w.UNIT)
    m.exploring, m.erring, m.most_moves = manner.exploring, manner.erring, manner.most_moves
    m.games = m.turns = m.is_midgame = 0
    with apart(planner.game) as (runner, context):
        state, cells, began = runner.new_state(), context.cells, context.cells.work
        while not stop.is_set():
            is_full = sum(each.nnz for each in blocks) > limits.inputs or m.games >= limits.games
            left = 0 if is_full else began + limits.work - cells.work
            if m.games and left <= 0 and not m.is_midgame:
                break
            m.rows = m.kept = 0
            games, end = (limits.games, min(left, _SLICE)) if left > 0 else (m.games + 1, _SLICE)
            with suppress(PluginError):  # which has cut a game short
                bench.call(state, context.buffer, PLAY_GAMES, games, cells.work + end)
            names = "game", "viewer", "end", "outcome", "own", "rival"
            rows = np.array([getattr(m, f"row_{name}")[: m.rows] for name in names], np.int64).T
            starts = np.concatenate([[0], rows[:, 2]])
            columns = np.array(m.column[: m.kept], np.int64)
            columns += np.repeat(rows[:, 1] - 1, np.diff(starts)) * width
            amounts = (np.array(m.amount[: m.kept], np.int64) / w.ONE).astype(np.float32)
            shape = m.rows, expansion.shape[0]
            blocks.append(sparse.csr_array((amounts, columns, starts), shape) @ expansion)
            facts.append(rows)
        done = cells.work - began
    if stop.is_set():
        raise KeyboardInterrupt
    game, viewer, _, outcome, *points = np.concatenate(facts).T
    order = np.lexsort((viewer, game))
    outcome, inputs = outcome[order], sparse.vstack(blocks, "csr")[order]
    ends = np.flatnonzero(outcome != w.GOING_ON)
    numbers = np.arange(len(order))
    inputs.indices, inputs.indptr = inputs.indices.astype(np.int32), inputs.indptr.astype(np.int32)
    return Experience(
        inputs,
        (np.column_stack(points)[order] / w.FINE).astype(np.float32),
        (outcome / w.UNIT).astype(np.float32),
        ends[np.searchsorted(ends, numbers)] - numbers,
        m.games,
        m.turns,
        done,
    )
