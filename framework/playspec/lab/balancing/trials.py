"""Plays both arms of each item's experiment on a deal, and adds up how they differ."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from playspec.bots.registry import imagined_faults, make_lineup
from playspec.engine.dice import Dice
from playspec.engine.game import blueprint_of
from playspec.engine.interventions import Interventions
from playspec.engine.playouts import game_seed
from playspec.engine.state import State
from playspec.errors import Fault, PluginError
from playspec.lab.balancing import moments
from playspec.lab.balancing.methods import Arms, Method
from playspec.lab.simulation.batches import Batch, chooser
from playspec.lab.simulation.scheduling import Yield
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums

A_WIN = 2 * math.lcm(*range(1, 13))  # so that any share of the seats is a whole number


@dataclass(kw_only=True)
class Effects(Yield):
    """`sums` is by face and measure. A win counts `A_WIN` there, and a point 2."""

    sums: Counter[tuple[int, str]] = field(default_factory=Counter)
    failures: dict[int, str] = field(default_factory=dict)  # the first of each face
    troubles: Sums = field(default_factory=Sums)

    def add(self, other: Effects) -> None:
        self.deals += other.deals
        self.sums.update(other.sums)
        self.failures = other.failures | self.failures
        self.troubles.add(other.troubles)


@dataclass
class Trials:
    setup: Setup
    kind: str
    method: Method
    faces: Sequence[int]
    seed: int
    largest_batch = 1000

    @property
    def setups(self) -> list[Setup]:
        return [self.setup]

    def seconds_for(self, deals: int, pace: Yield) -> float:
        return deals * pace.playing_seconds / pace.deals

    def play(self, numbers: range, stop: Event) -> Effects:
        started, effects = time.perf_counter(), Effects(len(numbers))
        batch = Batch(self.setup, self.seed, numbers)
        for number in numbers:
            try:
                _Deal(self, batch, number, stop).try_each(effects)
            except (Fault, PluginError) as fault:
                batch.faults[number] = str(fault)
        batch.imagined.guesses = 0  # a position that was changed by hand has no history to fit
        effects.troubles.add_faults(batch)
        effects.seconds = effects.playing_seconds = time.perf_counter() - started
        return effects


class _Deal:
    def __init__(self, trials: Trials, batch: Batch, number: int, stop: Event) -> None:
        self._trials, self._setup, self._batch, self._stop = trials, trials.setup, batch, stop
        self._number, self._seed = number, game_seed(trials.seed, number)
        self._changes: Interventions = trials.setup.interventions(trials.kind)
        self._ends: dict[int, tuple[State, State]] = {}  # by a start's id, with that start

    def try_each(self, effects: Effects) -> None:
        """Its choices of moment and seat are the same for each item, whichever are still tried."""
        method, changes, players = self._trials.method, self._changes, self._setup.players
        played = moments.play(changes, self._seed, self._chooser())
        left = list(self._trials.faces)
        while left:
            try:
                for face, arms in method.arms(changes, played, [*left], Dice(~self._seed), players):
                    if arms:
                        effects.sums.update({(face, k): v for k, v in self._effect(arms).items()})
                    left.remove(face)
            except (Fault, PluginError) as fault:
                effects.sums[left[0], "failed"] += 1
                effects.failures.setdefault(left.pop(0), str(fault))

    def _chooser(self) -> moments.Chooser:
        """Fresh bots with the deal's seed, so that both arms get the same luck from them too."""
        setup = self._setup
        bots = make_lineup(
            setup.seating(self._number), self._seed, blueprint_of(setup.game).available
        )
        self._bots = bots
        return chooser(bots, self._stop, [])

    def _end_of(self, start: State) -> State:
        if id(start) not in self._ends:
            state = start.clone()
            if self._setup.lineup == ["random"] * self._setup.players:
                self._changes.play_out(state)
            else:
                choose = self._chooser()
                while (seat := state.player) is not None:
                    state.apply(choose(state.seat(seat)))
                self._batch.imagined.add(imagined_faults(self._bots))
            self._ends[id(start)] = start, state
        return self._ends[id(start)][1]

    def _effect(self, arms: Arms) -> dict[str, int]:
        """Against a rival, wins are scaled to be those above a fair share."""
        having, lacking = self._end_of(arms.having), self._end_of(arms.lacking)
        gaps = [
            ((seat in having.winners) - (seat in lacking.winners), own - other)
            for seat, (own, other) in enumerate(zip(having.scores, lacking.scores, strict=True))
        ]
        wins, points = gaps[arms.seat]
        if arms.rival is None:
            wins, points = 2 * wins, 2 * points
        else:
            wins, points = wins - gaps[arms.rival][0], points - gaps[arms.rival][1]
        wins *= round(arms.rivals * A_WIN / 2)
        sums = {"wins": wins, "wins²": wins**2, "points": points, "points²": points**2}
        return sums | {"trials": 1, "changed": int(any(map(any, gaps)))}
