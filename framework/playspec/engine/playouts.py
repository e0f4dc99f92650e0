"""Random games in bulk, played natively."""

from __future__ import annotations

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playspec.engine.execution.runner import SLICE_SECONDS, Runner
from playspec.engine.reflexes import Reflex
from playspec.runtime import generator, machine

BRIEF_ROWS, FULL_ROWS = machine.BRIEF_ROWS, machine.FULL_ROWS

_FIRST_BUDGET, _LARGEST_BUDGET = 256, 2**22


@dataclass(frozen=True)
class Playouts:
    """`moves` counts players' decisions. A shared win counts for each winner."""

    games: int
    moves: int
    wins: list[int]


def game_seed(seed: int, number: int) -> int:
    """The seed of game `number` of a run, which depends on nothing else."""
    return generator.game_seed(seed, number)


def play_games(
    runner: Runner, numbers: range, seed: int, reflexes: Sequence[Reflex], *, rows: int
) -> Iterator[array[int]]:
    """Plays these games of a run, giving each slice's BRIEF_ROWS or FULL_ROWS (see `tally`).

    Full rows count actions and triggers only while the context `is_counting`.
    """
    context, state = runner.local.context, runner.new_state()
    m, budget = context.cells, _FIRST_BUDGET
    context.set_reflexes(reflexes)
    m.game, m.is_midgame, m.total_moves, m.keeps_tally = numbers.start, 0, 0, rows
    for player in range(machine.PLAYER_SLOTS):
        m.wins[player] = 0
    while m.game < numbers.stop:
        m.budget, m.tally_length, started = budget, 0, time.perf_counter()
        if runner.play(state, context.buffer, machine.PLAY_OUT, seed, numbers.stop, 0):
            raise runner.fault(game_seed(seed, m.game))
        is_quick = time.perf_counter() - started < SLICE_SECONDS
        budget = min(budget * 2, _LARGEST_BUDGET) if is_quick else budget // 2 + 1
        (tallied := array("q")).frombytes(m.tally[: m.tally_length].cast("B"))
        yield tallied


def count_playouts(runner: Runner, games: int, seed: int, reflexes: Sequence[Reflex]) -> Playouts:
    for _ in play_games(runner, range(games), seed, reflexes, rows=0):
        pass
    m = runner.local.context.cells
    return Playouts(games, m.total_moves, m.wins[1 : len(reflexes) + 1].tolist())
