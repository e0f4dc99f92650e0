"""Runs the tree search in slices, and gives it memory as it grows."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import cache
from math import inf

from playspec.compiler.program import search_llvm
from playspec.engine.execution.runner import SLICE_SECONDS
from playspec.engine.search.lookahead import ImaginedFaults, Lookahead
from playspec.errors import Fault, PluginError
from playspec.runtime import machine, search, tree

MOST_NODES = 500_000
ROLLOUT_WITH_ESTIMATE = 10

_FIRST_EFFORT, _FIRST_ROOM = 256, 2048
_lock = threading.Lock()


@cache
def _native_search() -> Callable[..., int]:
    from playspec.engine.execution import linker

    code = linker.cached_object(["search"], search_llvm, linker.SEARCH, optimise=True)
    return linker.LinkedCode(code, linker.SEARCH).function("search")


class Search:
    """One tree, for one decision. `rollout` None is to the end, unless the spec has an estimate."""

    def __init__(self, ahead: Lookahead, seed: int, rollout: int | None = None) -> None:
        self._ahead, self._room, self.faults = ahead, 0, ImaginedFaults()
        self._memory = bytearray(8 * tree.FIRST_NODE)
        self._make_room(_FIRST_ROOM)
        if rollout is None:
            rollout = ROLLOUT_WITH_ESTIMATE if ahead.estimate >= 0 else machine.MOST_MOVES + 1
        m, description = self.tree, ahead.description
        m.entrance, m.state_words = ahead.runner.entrance, description.state_words
        m.seats, m.searcher, m.dice = ahead.runner.catalog.model.seats, ahead.player, seed
        m.has_scores, m.estimate = description.facts["lines"], ahead.estimate
        m.rollout, m.most_nodes = rollout, MOST_NODES
        with _lock:
            self._native = _native_search() if m.entrance else None

    def run(self, simulations: int, seconds: float = inf) -> None:
        """Stops at whichever comes first. The slices' lengths change nothing in the tree."""
        effort, now = _FIRST_EFFORT, time.perf_counter()
        deadline = now + seconds
        while self.tree.simulations < simulations and now < deadline:
            if self.tree.nodes + search.MOST_NEW_NODES >= self._room:
                self._make_room(min(2 * self._room, MOST_NODES + search.MOST_NEW_NODES + 1))
            self.tree.effort, started = effort, now
            try:
                if self._slice(simulations) == machine.FAULT:
                    raise self._ahead.fault()
            except (Fault, PluginError) as fault:
                self.faults.note(fault)
                search.abandon(self.tree)
                if self._ahead.was_endless:
                    return
            now = time.perf_counter()
            pace = (effort - self.tree.effort) / max(now - started, 1e-9)
            effort = 1 + int(min(pace * min(SLICE_SECONDS, deadline - now), 8 * effort))

    def results(self) -> dict[int, tuple[int, int]]:
        """The visits and the total worth of each first move that was tried, by its key."""
        m, found = self.tree, {}
        key, sibling, visits, total = m.key, m.sibling, m.visits, m.total
        node = m.child[0]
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
        self.tree = tree.Tree(memory, self._ahead.context.buffer, self._ahead.ask)
