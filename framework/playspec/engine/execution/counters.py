"""Counts the rules that run, and reads a game's row of results (see the runtime's `tally`).

The counts belong to a thread and a build, and go on from game to game.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from playspec.engine.execution.position import Position
from playspec.engine.execution.runner import Runner
from playspec.runtime import machine


@contextmanager
def counting(runner: Runner) -> Iterator[None]:
    m = runner.local.context.cells
    m.is_counting = 1
    try:
        yield
    finally:
        m.is_counting = 0


def counts_of(runner: Runner, counter: int) -> list[int]:
    """How often that counter's rule has run for no seat, and then for each seat."""
    width = runner.catalog.model.seats + 1
    return runner.local.context.cells.counts[counter * width : (counter + 1) * width].tolist()


def forget_counts(runner: Runner) -> None:
    """Of the counters that rows report. Taking a row does this, but a fault leaves them behind."""
    m, description = runner.local.context.cells, runner.catalog.description
    for entry in range(description.facts["reported"] * (runner.catalog.model.seats + 1)):
        m.counts[entry] = 0


def full_row(state: Position) -> bytes:
    """Of a game that was played move by move to its end."""
    m = state._runner.local.context.cells
    m.keeps_tally, m.tally_length = machine.FULL_ROWS, 0
    state._run(state._data, machine.TALLY, state._origin.seed or 0)
    return unread_rows(state._runner)


def unread_rows(runner: Runner) -> bytes:
    """After `play_games` has raised, the rows of the games that it had not yet given."""
    m = runner.local.context.cells
    return m.tally[: m.tally_length].tobytes()


def game_in_play(runner: Runner) -> int:
    """The number of the game that `play_games` has reached."""
    return runner.local.context.cells.game
