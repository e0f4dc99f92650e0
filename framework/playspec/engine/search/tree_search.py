"""Runs the tree search in slices, and gives it memory as it grows."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple

from playspec.compiler.program import search_llvm
from playspec.engine.execution.runner import SLICE_SECONDS
from playspec.engine.features.bench import Bench, native_learning
from playspec.engine.features.observer import observer_of
from playspec.engine.search.evaluation import Evaluation
from playspec.engine.search.lookahead import ImaginedFaults, Lookahead
from playspec.errors import Fault, PluginError
from playspec.runtime import machine, search, tree
from playspec.runtime.learning.requests import DIGEST, OBSERVE, REBASE

MOST_NODES = 500_000
ROLLOUT_WITH_ESTIMATE = 10

_FIRST_EFFORT, _FIRST_ROOM = 256, 1200
_MOST_KEPT = 100_000  # nodes, most of which can no longer be reached
_lock = threading.Lock()


@cache
def _native_search() -> Callable[..., int]:
    from playspec.engine.execution import linker

    code = linker.cached_object(["search"], search_llvm, linker.SEARCH, optimise=True)
    return linker.LinkedCode(code, linker.SEARCH).function("search")


class Manner(NamedTuple):
    """`rollout` None is to the end, unless the spec has an estimate."""

    rollout: int | None = None
    aim: int = tree.FOR_BOTH
    evaluation: Evaluation | None = None
    guide: Bench | None = None  # with a network, which values the leaves


class Search:
    """One seat's tree. It can be kept for their next decision."""

    def __init__(self, ahead: Lookahead, seed: int, manner: Manner = Manner()) -> None:  # noqa: B008
        self._ahead, self._room, self._manner = ahead, 0, manner
        self._memory = bytearray(8 * tree.FIRST_NODE)
        self._make_room(_FIRST_ROOM)
        self._begin(seed)

    def resume(self, ahead: Lookahead, seed: int, manner: Manner) -> bool:
        """Goes on from the node of this position, if the tree has one and is not too full."""
        m, nodes = self.tree, self.tree.nodes + 1
        if ahead.description is not self._ahead.description or nodes > _MOST_KEPT or m.waiting:
            return False
        self._ahead, self._manner = ahead, manner
        self._make_room(self._room)
        self._begin(seed)
        views = self.tree.view[:nodes].tolist()
        ahead.ask(machine.REWIND, ahead.player, 0, ahead.description.state_words)
        if (view := self._observe(DIGEST, ahead.player, 0)) not in views:
            return False
        self.tree.root = views.index(view)
        return True

    def _begin(self, seed: int) -> None:
        ahead, (rollout, aim, evaluation, guide) = self._ahead, self._manner
        if rollout is None:
            rollout = ROLLOUT_WITH_ESTIMATE if ahead.estimate >= 0 else machine.MOST_MOVES + 1
        m, description, self.faults = self.tree, ahead.description, ImaginedFaults()
        m.entrance, m.state_words = ahead.runner.entrance, description.state_words
        m.seats, m.searcher, m.dice = ahead.runner.catalog.model.seats, ahead.player, seed
        m.has_scores, m.estimate, m.aim = description.facts["lines"], ahead.estimate, aim
        m.rollout, m.most_nodes, m.has_network = 0 if guide else rollout, MOST_NODES, bool(guide)
        m.simulations = m.is_rolling = 0
        self._bench = guide or observer_of(ahead.runner.catalog).bench
        with _lock:
            self._native = _native_search() if m.entrance else None
        if self._native:
            m.observer, m.observer_memory = native_learning()[1], self._bench.address
        if evaluation:
            m.batch, m.observations, m.observation_bytes = evaluation.prepare(ahead.runner.catalog)
        if guide:
            ahead.ask(machine.REWIND, ahead.player, 0, description.state_words)
            self._observe(REBASE, 0, 0)

    def _observe(self, request: int, a: int, b: int) -> int:
        is_native = self._native or request == OBSERVE
        call = self._bench.call if is_native else self._bench.call_as_python
        return call(self._ahead.state, self._ahead.context.buffer, request, a, b)

    def run(self, simulations: int, seconds: float = inf) -> None:
        """Stops at whichever comes first. The slices' lengths change nothing in the tree."""
        effort, now = _FIRST_EFFORT, time.perf_counter()
        deadline = now + seconds
        while self.tree.simulations < simulations and now < deadline:
            if self.tree.nodes + search.MOST_NEW_NODES >= self._room:
                self._make_room(min(2 * self._room, MOST_NODES + search.MOST_NEW_NODES + 1))
            m, started = self.tree, now
            m.effort = effort
            try:
                if self._slice(simulations) == machine.FAULT:
                    raise self._ahead.fault()
            except (Fault, PluginError) as fault:
                self.faults.note(fault)
                search.abandon(m)
                if self._ahead.was_endless:
                    break
            now = time.perf_counter()
            pace = (effort - m.effort) / max(now - started, 1e-9)
            effort = 1 + int(min(pace * min(SLICE_SECONDS, deadline - now), 8 * effort))
            if search.is_batch_full(m) or m.simulations + m.waiting >= simulations:
                self._evaluate()
                now = time.perf_counter()
        self._evaluate()

    def _evaluate(self) -> None:
        m, evaluation = self.tree, self._manner.evaluation
        if evaluation and m.waiting:
            seats = [player - 1 for player in m.leaf_mover[: m.waiting]]
            worths = m.leaf_worth
            for leaf, row in enumerate(evaluation.values(seats)):
                for at, value in enumerate(row, leaf * machine.PLAYER_SLOTS + 1):
                    worths[at] = round(machine.BEST * (value + 1) / 2)
            search.settle_leaves(m)

    def results(self) -> dict[int, tuple[int, int]]:
        """The visits and the total worth of each first move that was tried, by its key."""
        m, found = self.tree, {}
        key, sibling, visits, total = m.key, m.sibling, m.visits, m.total
        node = m.child[m.root]
        while node:
            found[key[node]] = visits[node], total[node]
            node = sibling[node]
        return found

    def best(self, actions: list[int]) -> int:
        """The one that was visited most; of several, the one that did best."""
        results, player = self.results(), self._ahead.player
        return max(actions, key=lambda each: results.get(tree.key_of(each, player), (0, 0)))

    def _slice(self, simulations: int) -> int:
        if self._native is None:
            return search.enter(self.tree, simulations, self._room)
        ahead = self._ahead
        return self._native(
            self._memory, ahead.context.buffer, ahead.state, simulations, self._room
        )

    def _make_room(self, nodes: int) -> None:
        memory = bytearray(8 * (tree.FIRST_NODE + nodes * tree.NODE_WORDS))
        memory[: len(self._memory)] = self._memory
        self._memory, self._room = memory, nodes
        self.tree = tree.Tree(memory, self._ahead.context.buffer, self._ahead.ask, self._observe)
