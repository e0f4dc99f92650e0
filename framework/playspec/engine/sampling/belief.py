"""What one seat can believe of a game: histories that fit all that it has observed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from weakref import WeakKeyDictionary

from playspec.compiler.program import filter_llvm
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.position import Call, Past, Position, calls_of
from playspec.engine.execution.runner import Context, Runner
from playspec.engine.sampling.ledgers import GrowingLedger, blank_ledger
from playspec.errors import PluginError
from playspec.runtime import machine
from playspec.runtime.filtering import entry
from playspec.runtime.filtering.ledger import CHOICE, STEP_HEAD, Ledger, frontier
from playspec.runtime.filtering.replaying import NEEDS_ROOM

# Effort is counted in replayed moves. These are the budget for finding a history that fits.
BUDGET, BUDGET_PER_MOVE = 2_000_000, 1000
_USUAL_SIZE = 500  # pieces and fields. All are read at each move, so a larger game gets fewer
_AFTER_FAILING = 10  # a search that goes on at the next decision gets this much less
_WORTH_COMPILING = 100_000  # after this, the optimised build takes over
_SLICE = 10_000  # between returns to Python, which lets Ctrl-C in
_SMALL_GAME = 32  # steps and hidden outcomes, up to which rejection sampling is worth a try
_AFRESH_EFFORT = 1500

_blanks: WeakKeyDictionary[Catalog, GrowingLedger] = WeakKeyDictionary()
_lock = threading.Lock()


@cache
def _native_filter() -> Callable[..., int]:
    from playspec.engine.execution import linker

    code = linker.cached_object(["filter"], filter_llvm, linker.FILTER, optimise=True)
    return linker.LinkedCode(code, linker.FILTER).function("filter")


def _size_of(catalog: Catalog) -> int:
    fields = (each for each in catalog.model.fields if not each.is_constant)
    holders = sum(len(catalog.kinds[each.holder].pieces) for each in fields)
    return holders + len(catalog.description.facts["face"])


class Belief:
    """It holds one candidate history, which it brings up to date as the real game goes on.

    `runner` is a build that can trace. What it finds depends on the seed and on what the seat has
    observed, and not on the build.
    """

    def __init__(self, runner: Runner, seat: int, seed: int, *, ignores_logs: bool = False) -> None:
        with _lock:
            self._native = _native_filter()
            if runner.catalog not in _blanks:
                _blanks[runner.catalog] = blank_ledger(runner.catalog)
        self._runner, self._player = runner, seat + 1
        self._ledger = _blanks[runner.catalog].copy()
        m = self._ledger.m
        m.entrance, m.dice, m.ignores_logs = runner.entrance, seed, ignores_logs
        self._real, self._imagined = runner.new_state(), runner.new_state()
        self._followed: list[Call] = []
        self._position, self._has_failed = Position(), False

    def can_follow(self, position: Position) -> bool:
        """Whether that is the game which it has followed so far, or a later moment of it."""
        calls, done = calls_of(position), len(self._followed)
        return not done or (len(calls) >= done and calls[done - 1].is_same(self._followed[-1]))

    def follow(self, position: Position) -> bool:
        """Notes what the seat has observed. False if no known past leads to the position."""
        calls, self._position = calls_of(position), Position()._take(position)
        with self._tracing() as context:
            for call in calls[len(self._followed) :]:
                if not self._record(context, call):
                    return False
                self._followed.append(call)
        catalog = self._runner.catalog
        fields = slice(8 * catalog.header_words, 8 * catalog.description.facts["field_words"])
        real, traced = position._machine(), self._runner.machine(self._real)
        is_same = (real.question, real.actors) == (traced.question, traced.actors)
        return bool(calls) and is_same and position._data[fields] == self._real[fields]

    def find(self) -> bool:
        """Whether the candidate could be made to fit within the budget."""
        weight = max(_size_of(self._runner.catalog) // _USUAL_SIZE, 1)
        budget = BUDGET // weight + BUDGET_PER_MOVE * len(self._followed)
        budget //= _AFTER_FAILING if self._has_failed else 1
        is_found = self._work(entry.FIND, at_first := _WORTH_COMPILING // weight)
        if not is_found:
            self._runner = self._position._origin.game._runner_for("traced")
            self._ledger.m.entrance = self._runner.entrance
            is_found = self._work(entry.FIND, budget - at_first)
        self._has_failed = not is_found
        return is_found

    def mix(self, effort: int) -> None:
        """Once it fits: goes on to another that does, since a repaired one is not a fair draw."""
        m = self._ledger.m
        is_small = m.steps + m.outcome_count <= _SMALL_GAME
        if not (is_small and self._work(entry.DEAL_AFRESH, _AFRESH_EFFORT)):
            self._work(entry.MIX, effort)

    def worlds(self, effort: int, most: int) -> list[bytes]:
        """Once it fits: the ends of up to `most` histories. Effort that is overspent is owed."""
        m, found = self._ledger.m, list[bytes]()
        m.boldness, left = m.boldness or 4, min(m.effort, 0) + effort
        with self._tracing() as context:
            while left > 0:
                share = self._ledger.m.effort = min(max(effort // most, 1), left)
                self._enter(context, entry.MIX)
                left -= share - self._ledger.m.effort
                found.append(self.world())
        self._ledger.m.effort = left
        return found or [self.world()]

    def world(self) -> bytes:
        """The state at the candidate's end. Its dice are still to be seeded."""
        m = self._ledger.m
        data = m.checkpoint[: m.state_words].tobytes()
        if not self._runner.catalog.model.is_timed:
            return data
        header, asked = (
            self._runner.machine(copy := bytearray(data)),
            self._position._machine().player,
        )
        header.player = asked if asked and header.wake_tick[asked] else header.player
        return bytes(copy)

    def past(self) -> Past:
        """The candidate, as calls that can be made again."""
        m, past = self._ledger.m, None
        starts, tape = m.tape_at[: m.steps + 1].tolist(), m.tape
        for mover, time, start, end in zip(
            m.mover, m.action_time, starts, starts[1:], strict=False
        ):
            action = tape[start + CHOICE] if mover else None
            past = Past(past, action, mover, time, tape[start + STEP_HEAD : end].tolist())
        assert past
        return past

    @property
    def moves_fitted(self) -> int:
        return frontier(self._ledger.m)

    @contextmanager
    def _tracing(self) -> Iterator[Context]:
        with self._runner.unobserved() as context:
            cells = context.cells
            context.set_reflexes(self._position._origin.reflexes)
            cells.witness, cells.chance_is_explicit, cells.skips_invariants = self._player, 1, 1
            try:
                yield context
            finally:
                cells.witness = cells.chance_is_explicit = cells.skips_invariants = 0
                cells.has_pins = 0

    def _record(self, context: Context, call: Call) -> bool:
        cells, ledger = context.cells, self._ledger
        context.give_outcomes(call.outcomes or ())
        cells.journal_length = cells.chooser = cells.has_pins = 0
        try:
            status = self._runner.call(self._real, context.buffer, *call.request)
        except PluginError:
            return False
        if status or cells.journal_length >= machine.LONGEST_JOURNAL:
            return False
        steps, m = len(self._followed) + 2, ledger.m
        checkpoints = (steps // m.stride + 1) * m.state_words
        evidence = m.pins_at[steps - 2] if self._followed else 0
        ledger.reserve(
            {
                Ledger.per_step: max(steps, 16),
                Ledger.per_evidence: evidence + cells.journal_length + 2 * m.subjects,
                Ledger.per_checkpoint: checkpoints,
                Ledger.per_draft_checkpoint: checkpoints,
            }
        )
        self._reserve_tape(8 * (m.subjects + steps))
        status = self._native(self._real, context.buffer, ledger.memory, entry.RECORD)
        if call.resumed:
            self._real[:] = call.resumed
        return not status

    def _reserve_tape(self, words: int) -> None:
        self._ledger.reserve({Ledger.per_tape: words, Ledger.per_draft: words})
        self._ledger.m.tape_room = self._ledger.room(Ledger.per_tape)

    def _work(self, request: int, effort: int) -> bool:
        owed = min(self._ledger.m.effort, 0)
        with self._tracing() as context:
            status = entry.PAUSED
            while effort > 0 and status != entry.DONE:
                share = self._ledger.m.effort = min(effort, _SLICE)
                status = self._enter(context, request)
                effort -= share - self._ledger.m.effort
        self._ledger.m.effort = owed
        return status == entry.DONE

    def _enter(self, context: Context, request: int) -> int:
        """A history in which a rule or a plugin faults is just one that does not fit."""
        status = entry.PAUSED
        with suppress(PluginError):
            status = self._native(self._imagined, context.buffer, self._ledger.memory, request)
        if status == NEEDS_ROOM:
            self._reserve_tape(self._ledger.m.tape_room + 1)
        return status
