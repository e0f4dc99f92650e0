"""Plays some of a run's games on this thread: natively if all bots are random, or move by move."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from threading import Event
from typing import TypeVar

from playspec.bots.registry import make_bot
from playspec.compiler.program import machine
from playspec.engine.playouts import FULL_ROWS, game_seed, play_games
from playspec.engine.runner import Runner
from playspec.engine.state import State
from playspec.engine.watching import WatchedState, begin
from playspec.errors import Fault, PluginError
from playspec.lab.simulation.setups import Setup

_T = TypeVar("_T")


class Abandoned(Exception):
    """The run was stopped before this batch was done."""


@dataclass
class Batch:
    """A row for each game that finished, and a message for each one that did not."""

    setup: Setup
    seed: int
    numbers: range
    rows: array[int] = field(default_factory=lambda: array("q"))
    faults: dict[int, str] = field(default_factory=dict)

    @cached_property
    def finished(self) -> range | list[int]:
        return [n for n in self.numbers if n not in self.faults] if self.faults else self.numbers

    def column(self, index: int) -> array[int]:
        return self.rows[index :: self.setup.width]


def runner_of(setup: Setup) -> Runner:
    """Compiles the build that the games will run on. Only the checked one can be observed."""
    return setup.game._runner_for("checked" if setup.game._observers else "fast")


def play_batch(setup: Setup, seed: int, numbers: range, stop: Event) -> Batch:
    batch, runner, start = Batch(setup, seed, numbers), runner_of(setup), numbers.start
    m, play = runner.local.context.cells, _play_natively if setup.is_native else _play_in_steps
    while start < numbers.stop:
        if stop.is_set():
            raise Abandoned
        for entry in range(setup.items_at - setup.rules_at):  # a fault leaves its counts behind
            m.counts[entry] = 0
        try:
            start = play(batch, runner, start, stop)
        finally:
            m.is_counting = 0
    return batch


def _play_natively(batch: Batch, runner: Runner, start: int, stop: Event) -> int:
    """Plays up to the end of the batch or a fault, and gives the number of the next game."""
    m, numbers = runner.local.context.cells, range(start, batch.numbers.stop)
    m.is_counting = 1
    try:
        for rows in play_games(runner, numbers, batch.seed, batch.setup.reflexes, rows=FULL_ROWS):
            batch.rows += rows
            if stop.is_set() and m.game < numbers.stop:
                raise Abandoned
    except (Fault, PluginError) as fault:
        batch.rows.frombytes(m.tally[: m.tally_length].tobytes())
        batch.faults[m.game] = str(fault)
        return m.game + 1
    return numbers.stop


def _play_in_steps(batch: Batch, runner: Runner, start: int, stop: Event) -> int:
    for number in range(start, batch.numbers.stop):
        try:
            batch.rows.frombytes(_row_of(batch, runner, number, stop))
        except (Fault, PluginError) as fault:
            batch.faults[number] = str(fault)
            return number + 1
    return batch.numbers.stop


def _row_of(batch: Batch, runner: Runner, number: int, stop: Event) -> bytes:
    setup, seed, m = batch.setup, game_seed(batch.seed, number), runner.local.context.cells
    game, origin = setup.game, setup.game._origin(seed, setup.profiles)

    def counted(call: Callable[[], _T]) -> _T:
        """What a bot only tries out must not be counted."""
        m.is_counting = 1
        result = call()
        m.is_counting = 0
        return result

    bots = [make_bot(name, seed, game._blueprint.available) for name in setup.seating(number)]
    state: State
    if game._observers:
        state = counted(partial(WatchedState, origin, game._observers))
    else:
        counted(partial(begin, state := State(), origin, runner))
    while (seat := state.player) is not None:
        if stop.is_set():
            raise Abandoned
        counted(partial(state.apply, bots[seat].choose(state.seat(seat))))
    m.keeps_tally, m.tally_length = FULL_ROWS, 0
    counted(partial(state._run, state._data, machine.TALLY, seed))
    return m.tally[: m.tally_length].tobytes()
