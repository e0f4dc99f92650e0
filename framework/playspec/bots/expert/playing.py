"""Chooses moves by what is known of a game, in any of the styles."""

from __future__ import annotations

import time
from collections import Counter
from math import inf
from typing import NamedTuple

from playspec.bots.choosing import DiceBySeat, choices_of
from playspec.bots.expert.deciding import Budget, best_plan
from playspec.bots.expert.knowledge import Knowledge, Style
from playspec.bots.search import UNLIMITED, Searcher
from playspec.engine.features.planner import first_fault
from playspec.engine.search.lookahead import Imagination, ImaginedFaults
from playspec.engine.search.tree_search import Manner
from playspec.engine.state import Seat
from playspec.errors import PluginError
from playspec.runtime.learning.requests import DIGEST
from playspec.runtime.machine import REWIND

_FOR_WORLDS = 0.1  # of the work
_MOST_WORLDS = 64
_MOVES_IN_A_DESCENT = 8
_MOST_REPEATS = 3  # of one view, after which it is going round in circles


class Thought(NamedTuple):
    """For one decision. `noise` makes for a weaker player."""

    work: int
    seconds: float = inf
    noise: float = 0


class Player:
    def __init__(self, seed: int, faults: ImaginedFaults | None = None) -> None:
        self._dice, self._imagination = DiceBySeat(seed), Imagination()
        self._imagination.faults = faults or ImaginedFaults()
        self._searcher, self.imagined = Searcher(self._imagination), self._imagination.faults
        self._plans: dict[int, list[int]] = {}  # by seat: what is left of the last one
        self._views = Counter[int]()

    def choose(self, seat: Seat, known: Knowledge, style: Style, thought: Thought) -> int:
        actions, earlier = choices_of(seat), self._plans.pop(seat.index, [])
        if len(actions) == 1:
            self._plans[seat.index] = earlier[1:]
            return actions[0]
        if style != "planning":
            return self._searched(seat, known, style, thought)
        if earlier and earlier[0] in actions:  # so it has been thought about
            thought = thought._replace(work=thought.work // 2, seconds=thought.seconds / 2)
        plan = self._planned(seat, known, earlier, thought)
        if not plan or plan[0] not in actions:
            return actions[self._dice[seat.index].below(len(actions))]
        self._plans[seat.index] = plan[1:]
        return plan[0]

    def _searched(self, seat: Seat, known: Knowledge, style: Style, thought: Thought) -> int:
        survey, dice = known.survey, self._dice[seat.index]
        if style == "search":
            manner, each = Manner(), survey.move_work * (survey.moves // 2 + _MOVES_IN_A_DESCENT)
        else:
            manner = Manner(guide=known.planner.bench(known.network))
            each = survey.move_work * _MOVES_IN_A_DESCENT + 4000 * len(known.planner.sides)
        iterations = thought.work // (each + 1500) + 1 if thought.seconds == inf else UNLIMITED
        return self._searcher.best(seat, dice, iterations, thought.seconds, manner)

    def _planned(
        self, seat: Seat, known: Knowledge, earlier: list[int], thought: Thought
    ) -> list[int]:
        dice, deadline = self._dice[seat.index], time.perf_counter() + thought.seconds
        effort = int(_FOR_WORLDS * thought.work) // (4 * known.survey.move_work + 2000) + 1
        with self._imagination.looking_ahead(
            seat, dice.seed(), effort=effort, worlds=_MOST_WORLDS, is_long=True, is_learned=True
        ) as ahead:
            bench = known.planner.bench(known.network)
            budget = Budget(thought.work, deadline, thought.noise)
            try:
                plan = best_plan(known, bench, ahead, earlier, budget, dice.seed())
                ahead.ask(REWIND, ahead.player, 0, ahead.description.state_words)
            except PluginError as error:
                self.imagined.note(error)
                return []
            if bench.m.faults:
                fault = first_fault(bench, ahead.runner, ahead.context)
                self.imagined.add(ImaginedFaults(bench.m.faults, str(fault)))
            view = bench.call(ahead.state, ahead.context.buffer, DIGEST, ahead.player, 1)
        self._views[view] += 1
        return plan if self._views[view] <= _MOST_REPEATS else []
