"""Plays some of a run's games on this thread: natively if all bots are random, or move by move."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event

from playspec.bots.registry import make_lineup
from playspec.engine.execution.counters import (
    counting,
    forget_counts,
    full_row,
    game_in_play,
    unread_rows,
)
from playspec.engine.execution.runner import Runner
from playspec.engine.inside import (
    blueprint_of,
    new_origin,
    observers_of,
)
from playspec.engine.playouts import FULL_ROWS, game_seed, play_games
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState, begin
from playspec.errors import Fault, PluginError
from playspec.lab.simulation.setups import Setup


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


def play_batch(setup: Setup, seed: int, numbers: range, stop: Event) -> Batch:
    batch, runner, start = Batch(setup, seed, numbers), setup.runner(), numbers.start
    play = _play_natively if setup.is_native else _play_in_steps
    while start < numbers.stop:
        if stop.is_set():
            raise Abandoned
        forget_counts(runner)
        start = play(batch, runner, start, stop)
    return batch


def _play_natively(batch: Batch, runner: Runner, start: int, stop: Event) -> int:
    """Plays up to the end of the batch or a fault, and gives the number of the next game."""
    numbers, reflexes = range(start, batch.numbers.stop), batch.setup.reflexes
    try:
        with counting(runner):
            for rows in play_games(runner, numbers, batch.seed, reflexes, rows=FULL_ROWS):
                batch.rows += rows
                if stop.is_set() and game_in_play(runner) < numbers.stop:
                    raise Abandoned
    except (Fault, PluginError) as fault:
        batch.rows.frombytes(unread_rows(runner))
        batch.faults[number := game_in_play(runner)] = str(fault)
        return number + 1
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
    """What a bot only tries out is not counted."""
    setup, seed = batch.setup, game_seed(batch.seed, number)
    origin, observers = new_origin(setup.game, seed, setup.profiles), observers_of(setup.game)
    bots = make_lineup(setup.seating(number), seed, blueprint_of(setup.game).available)
    state: State
    with counting(runner):
        if observers:
            state = WatchedState(origin, observers)
        else:
            begin(state := State(), origin, runner)
    while (seat := state.player) is not None:
        if stop.is_set():
            raise Abandoned
        action = bots[seat].choose(state.seat(seat))
        with counting(runner):
            state.apply(action)
    with counting(runner):
        return full_row(state)
