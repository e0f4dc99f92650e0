"""One build of one game, with the working memory that each thread needs to run it."""

from __future__ import annotations

import ctypes
import mmap
import threading
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal
from weakref import WeakValueDictionary

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog, Raw
from playspec.engine.execution.faults import read_fault
from playspec.engine.execution.move_text import MoveText
from playspec.engine.execution.native_trial import has_native_code
from playspec.engine.execution.python_build import load_dump
from playspec.engine.plugins.calls import call_plugin, run_export
from playspec.engine.reflexes import Reflex
from playspec.errors import Fault
from playspec.runtime import journal, machine

if TYPE_CHECKING:
    from playspec.engine.execution.linker import LinkedCode

PublicBuild = Literal["checked", "fast", "python"]
Build = Literal[PublicBuild, "profiled", "traced", "learning"]
Listener = Callable[[machine.Machine, int, int, int, int, int], int]

SLICE_SECONDS = 0.025  # of native time between returns to Python, which lets Ctrl-C in
_PYTHONS_PATIENCE = machine.MOST_STEPS // 40  # about half a second


def _zeros(size: int) -> bytearray | mmap.mmap:
    """A large block is mapped, so that only the pages that play reaches take any memory."""
    return bytearray(size) if size < 2**20 else mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


def _address(memory: bytearray | mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Context:
    def __init__(self, runner: Runner) -> None:
        description = runner.catalog.description
        self._runner, self.listener = runner, _deaf
        counts = len(description.counters) * (runner.catalog.model.seats + 1)
        undo_log = description.facts.get("undo_words", 0)
        self.buffer = bytearray(8 * (machine.CONTEXT_WORDS + counts + undo_log))
        self._scratch = _zeros(4 * (description.facts["scratch_size"] + 1))
        self._backup = bytearray(8 * description.state_words)
        self._host = self.host  # native code holds only this object's address
        self._spare: Context | None = None
        self.reflexes: Sequence[Reflex] = ()
        self.cells = m = self.machine(self._backup)
        m.host_object, m.most_steps = id(self._host), runner.most_steps
        m.scratch_address, m.backup_address = _address(self._scratch), _address(self._backup)
        m.explained = -1
        runner.contexts[id(self.buffer)] = self

    def machine(self, state: bytearray) -> machine.Machine:
        m = machine.Machine(
            state, self.buffer, self._scratch, self._runner.catalog.description.facts
        )
        m.host = _no_reply
        return m

    def set_reflexes(self, reflexes: Sequence[Reflex]) -> None:
        if reflexes != self.reflexes:
            self.reflexes = reflexes
            for player, reflex in enumerate(reflexes, 1):
                reflex.give_to(self.cells, player)

    def give_outcomes(self, entries: Sequence[int]) -> None:
        """For explicit chance: the outcomes among these entries of a journal."""
        outcomes = array("q", [each for each in entries if journal.tag_of(each) <= journal.DRAWN])
        m = self.cells
        m.outcomes[: len(outcomes)] = outcomes
        m.outcomes_given, m.outcomes_used = len(outcomes), 0

    def step_aside(self) -> Context:
        """Gives the thread a context that neither counts nor listens, until it uses this again."""
        self._spare = self._spare or Context(self._runner)
        self._runner.local.use(self._spare)
        return self._spare

    def host(self, state: bytearray, event: int, a: int, b: int, c: int, d: int) -> int:
        runner, m = self._runner, self.machine(state)
        if event != machine.PLUGIN:
            return self.listener(m, event, a, b, c, d)
        # If the plugin plays this game itself, that must not disturb the call in progress.
        self.step_aside()
        try:
            m.host = partial(self.host, state)
            enter = partial(runner.call, state, self.buffer, machine.RUN_RULE)
            return call_plugin(runner.blueprint, runner.catalog, m, enter, a, b, c, d)
        finally:
            runner.local.use(self)


def _no_reply(*_: object) -> int:
    return 0


_deaf: Listener = _no_reply


class _Local(threading.local):
    def __init__(self, runner: Runner) -> None:
        self.use(Context(runner))

    def use(self, context: Context) -> None:
        self.context, self.buffer = context, context.buffer


class Runner:
    call: Callable[..., int]
    change: Callable[..., int]
    play: Callable[..., int]
    legal: Callable[..., Any]
    state_class: type[Any]  # for its states that nobody watches

    def __init__(self, blueprint: Blueprint, catalog: Catalog, build: Build) -> None:
        self.blueprint, self.catalog, self.moves = blueprint, catalog, MoveText(catalog)
        self.contexts: WeakValueDictionary[int, Context] = WeakValueDictionary()
        self.most_steps = machine.MOST_STEPS
        self._state_size = 8 * catalog.description.state_words
        self.entrance = 0  # the address of the native game, for the search
        self.code: LinkedCode | None = None
        if build == "python" or not has_native_code():
            entries = load_dump(blueprint.program.python(), lambda b: self.contexts[id(b)])
            if has_native_code() and not blueprint.plugins:  # whose effects must not run twice
                entries[1] = partial(self._change_unless_endless, entries[1])
        else:
            from playspec.engine.execution import linker  # late, so that validating loads no LLVM

            self.code = linker.LinkedCode(blueprint.machine_code(build), linker.GAME)
            entries = [*map(self.code.function, ("call", "change", "play", "legal"))]
            self.entrance = self.code.function("entrance")()
        self.call, self.change, self.play, self.legal = entries
        self.local = _Local(self)

    def _change_unless_endless(
        self, change: Callable[..., int], state: bytearray, buffer: bytearray, *request: int
    ) -> int:
        """Python is slow to burn all its fuel, so a long call asks the machine code if it ends."""
        context = self.contexts[id(buffer)]
        m, most = context.cells, context.cells.most_steps
        if m.listening or m.is_counting or m.chance_is_explicit or most <= _PYTHONS_PATIENCE:
            return change(state, buffer, *request)
        try:
            m.most_steps = _PYTHONS_PATIENCE
            status = change(state, buffer, *request)
        finally:
            m.most_steps = most
        if status != machine.FAULT or m.fuel >= 0:
            return status
        native = self._native.local.context
        native.set_reflexes(context.reflexes)
        status = self._native.change(state.copy(), native.buffer, *request)
        if status != machine.FAULT or native.cells.fuel >= 0:
            return change(state, buffer, *request)
        m.chain_length = length = native.cells.chain_length
        m.chain_site[:length] = native.cells.chain_site[:length]
        m.chain_detail[:length] = native.cells.chain_detail[:length]
        return status

    @cached_property
    def _native(self) -> Runner:
        return Runner(self.blueprint, self.catalog, "checked")

    def new_state(self) -> bytearray:
        return bytearray(self._state_size)

    def machine(self, state: bytearray) -> machine.Machine:
        return self.local.context.machine(state)

    def fault(self, seed: int | None) -> Fault:
        return read_fault(self.catalog, self.blueprint.files, self.local.context.cells, seed)

    @contextmanager
    def heard_by(self, listener: Listener) -> Iterator[None]:
        context = self.local.context
        context.listener, context.cells.listening = listener, 1
        try:
            yield
        finally:
            context.listener, context.cells.listening = _deaf, 0
            context.cells.skips_invariants = 0

    @contextmanager
    def deciding(
        self, outcomes: Sequence[int], listener: Listener, *, hears_all: bool
    ) -> Iterator[None]:
        """Chance goes by `outcomes`, and the listener hears of the first that they lack."""
        m = self.local.context.cells
        self.local.context.give_outcomes(outcomes)
        m.chance_is_explicit = 1
        try:
            with self.heard_by(listener):
                m.listening = hears_all
                yield
        finally:
            m.chance_is_explicit = 0

    @contextmanager
    def unobserved(self) -> Iterator[Context]:
        """Whatever this thread plays meanwhile is neither counted nor heard."""
        own = self.local.context
        try:
            yield own.step_aside()
        finally:
            self.local.use(own)

    def evaluate(
        self, state: bytearray, export: int, player: int, seed: int | None, args: Sequence[Raw] = ()
    ) -> Raw:
        """Works out a score line, a metric, a computed field or a scenario's expression."""
        copy = bytearray(state)
        m = self.machine(copy)
        m.chain_length, m.fuel = 0, self.most_steps
        enter = partial(self.call, copy, self.local.buffer, machine.RUN_RULE)
        result = run_export(self.catalog, m, enter, export, player, args, 0)
        if result == machine.FAULT:
            raise self.fault(seed)
        return result
