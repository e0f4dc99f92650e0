"""Plays some of a run's games on this thread: natively if all bots are random, or move by move."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event

from playspec.bots.registry import Bot, ImaginedFaults, imagined_faults, make_lineup
from playspec.engine.game import blueprint_of
from playspec.engine.playouts import game_seed
from playspec.engine.state import Seat
from playspec.engine.tally import GameFailed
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
    actions: dict[int, list[int]] = field(default_factory=dict)  # unless played natively
    imagined: ImaginedFaults = field(default_factory=ImaginedFaults)

    @cached_property
    def finished(self) -> range | list[int]:
        return [n for n in self.numbers if n not in self.faults] if self.faults else self.numbers

    def column(self, index: int) -> array[int]:
        return self.rows[index :: self.setup.width]


def play_batch(setup: Setup, seed: int, numbers: range, stop: Event) -> Batch:
    batch, left = Batch(setup, seed, numbers), numbers
    play = _play_natively if setup.is_native else _play_in_steps
    while left:
        if stop.is_set():
            raise Abandoned
        try:
            play(batch, left, stop)
            break
        except GameFailed as failure:
            batch.faults[failure.number] = failure.message
            left = range(failure.number + 1, left.stop)
    return batch


def _play_natively(batch: Batch, numbers: range, stop: Event) -> None:
    setup = batch.setup
    with closing(setup.random_games(numbers, batch.seed)) as games:
        for rows in games:
            batch.rows += rows
            is_done = len(batch.rows) // setup.width + len(batch.faults) == len(batch.numbers)
            if stop.is_set() and not is_done:
                raise Abandoned


def _play_in_steps(batch: Batch, numbers: range, stop: Event) -> None:
    for number in numbers:
        try:
            batch.rows += _row_of(batch, number, stop)
        except (Fault, PluginError) as fault:
            raise GameFailed(number, str(fault)) from None


def chooser(bots: Sequence[Bot], stop: Event, made: list[int]) -> Callable[[Seat], int]:
    """It adds each move to `made`."""

    def choose(seat: Seat) -> int:
        if stop.is_set():
            raise Abandoned
        made.append(bots[seat.index].choose(seat))
        return made[-1]

    return choose


def _row_of(batch: Batch, number: int, stop: Event) -> array[int]:
    setup, seed = batch.setup, game_seed(batch.seed, number)
    bots = make_lineup(setup.seating(number), seed, blueprint_of(setup.game).available)
    try:
        return setup.one_game(seed, chooser(bots, stop, batch.actions.setdefault(number, [])))
    finally:
        batch.imagined.add(imagined_faults(bots))
