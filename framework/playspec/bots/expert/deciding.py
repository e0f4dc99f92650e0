"""One decision by planning: the best plans are found, and then played on from."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from playspec.bots.expert.knowledge import Knowledge
from playspec.engine.features.bench import Bench
from playspec.engine.search.lookahead import Lookahead
from playspec.runtime.learning.requests import PLAN, PLAY_ON, PLAY_OUT
from playspec.runtime.learning.workspace import UNIT
from playspec.runtime.machine import Machine

_LONGEST_CALL = 3 * 10**8  # of work, so that Ctrl-C gets in
_MOST_RIVALS = 8  # plans that are played on from
_FEWEST_TRIES = 6  # of each of those
_FAR_ENOUGH, _MOST_TURNS = 4, 24  # turns, to play on for
_NOISE = 0.01
_LAST_PART = 0.4  # of a usual game, in which playouts check a pass
_CLEARLY, _AT_ALL = 2, 0  # standard errors


class Budget(NamedTuple):
    work: int
    deadline: float
    noise: float


def best_plan(
    known: Knowledge, bench: Bench, ahead: Lookahead, earlier: list[int], budget: Budget, seed: int
) -> list[int]:
    """`earlier` is what is left of the last plan. It gives none if no world can be dealt."""
    m, cells = bench.m, ahead.context.cells
    end = cells.work + budget.work
    m.dice, m.noise = seed, int(budget.noise * UNIT)
    m.effort = min(budget.work // 3, _LONGEST_CALL)
    _set_plan(bench, earlier)
    bench.call(ahead.state, ahead.context.buffer, PLAN, ahead.player)
    if not m.candidates:
        return []
    firsts: dict[int, list[int]] = {}
    for leaf in m.candidate[: m.candidates].tolist():
        plan = _plan_to(bench, leaf)
        firsts.setdefault(plan[0], plan)
    plans = [*firsts.values()][:_MOST_RIVALS]
    turns = min((end - cells.work) // (known.turn_work * len(plans) * _FEWEST_TRIES), _MOST_TURNS)
    if budget.noise and Random(seed).random() < budget.noise / 2:  # however clear the best one is
        return plans[min(1, len(plans) - 1)]
    if budget.noise or len(plans) < 2:
        return plans[0]

    def tried(request: int, length: int, plan: list[int], sample: int) -> int:
        _set_plan(bench, plan)
        cells.work += 20_000
        return bench.call(ahead.state, ahead.context.buffer, request, sample, length)

    # A value may save things for a round that will not come. Playouts to the end do not.
    if turns < _FAR_ENOUGH and _is_a_pass(known, plans):
        tried(PLAY_OUT, int(_LAST_PART * known.survey.moves), plans[0], 0)
        if not m.mover:
            playout = partial(tried, PLAY_OUT, known.most_moves)
            return _best_of(plans, playout, cells, end, budget.deadline, _AT_ALL)
    if turns < 1:
        return plans[0]
    m.effort, m.noise = known.turn_effort, int(_NOISE * UNIT)  # little, so the first is trusted
    return _best_of(plans, partial(tried, PLAY_ON, turns), cells, end, budget.deadline, _CLEARLY)


def _is_a_pass(known: Knowledge, plans: list[list[int]]) -> bool:
    """Whether the first is one. With secrets it may be a call, which random rivals misjudge."""
    first, *others = (plan[0] in known.planner.bare_moves for plan in plans)
    is_open = not known.planner.columns.model.has_secrets
    return is_open and first and len(plans[0]) == 1 and not all(others)


def _best_of(
    plans: list[list[int]],
    value: Callable[[list[int], int], int],
    cells: Machine,
    end: int,
    deadline: float,
    margin: float,
) -> list[int]:
    """By successive halving, in the same worlds. The first stays unless beaten by `margin`."""
    sample = 0
    gains: dict[int, list[int]] = {number: [] for number in range(1, len(plans))}
    for rounds_left in range(len(gains).bit_length(), 0, -1):
        share = cells.work + (end - cells.work) // rounds_left
        while not sample or (cells.work < share and time.perf_counter() < deadline):
            sample += 1
            usual = value(plans[0], sample)
            for number, each in gains.items():
                each.append(value(plans[number], sample) - usual)
        ranked = sorted(gains, key=lambda number: (-sum(gains[number]), number))
        gains = {number: gains[number] for number in ranked[: (len(ranked) + 1) // 2]}
    number, found = next(iter(gains.items()))
    mean = sum(found) / len(found)
    error = (sum((each - mean) ** 2 for each in found) / len(found) / max(len(found) - 1, 1)) ** 0.5
    return plans[number if found[1:] and mean > margin * error else 0]


def _set_plan(bench: Bench, plan: list[int]) -> None:
    bench.m.plan_length = len(plan)
    for depth, action in enumerate(plan):
        bench.m.plan[depth] = action


def _plan_to(bench: Bench, node: int) -> list[int]:
    actions, parents, plan = bench.m.action, bench.m.parent, []
    while node:
        plan.append(actions[node])
        node = parents[node]
    return plan[::-1]
