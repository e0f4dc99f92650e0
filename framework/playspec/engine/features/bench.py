"""A workspace for one game's columns, and the calls into its machine code."""

from __future__ import annotations

import ctypes
import threading
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import Any

from playspec.compiler.program import learning_llvm
from playspec.engine.execution.native_trial import require_native_code
from playspec.engine.features.columns import Columns
from playspec.runtime.learning import entry
from playspec.runtime.learning import workspace as w
from playspec.runtime.learning.workspace import Workspace
from playspec.runtime.memory import Records

_lock = threading.Lock()


@cache
def _linked() -> tuple[Callable[..., int], int]:
    require_native_code("Reading a game as numbers")
    from playspec.engine.execution import linker

    code = linker.cached_object(["learning"], learning_llvm, linker.LEARNING, optimise=True)
    linked = linker.LinkedCode(code, linker.LEARNING)
    return linked.function("learn"), linked.function("entrance")()


def native_learning() -> tuple[Callable[..., int], int]:
    """The builtin, and the address at which other machine code calls the same."""
    with _lock:
        return _linked()


def address_of(memory: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Floorplan:
    """What a workspace holds at first. Room is handed out in the order in which it is asked for."""

    def __init__(self, columns: Columns) -> None:
        catalog, self._words = columns.catalog, array("q", bytes(8 * w.HEADER_WORDS))
        facts, kinds = catalog.description.facts, catalog.kinds.values()
        self.state_words, self.seats = catalog.description.state_words, catalog.model.seats
        self.set(**columns.header, width=len(columns.columns), seats=self.seats)
        self.set(state_words=self.state_words, field_words=facts["field_words"])
        self.set(questions=self.add(columns.questions), readers=len(columns.readers))
        tables = {name: self.add(table) for name, table in columns.tables.items()}
        readers = (
            {key: tables[each] if isinstance(each, str) else each for key, each in reader.items()}
            for reader in columns.readers
        )
        self.set(readers_at=self.add_records(Workspace.per_reader, readers))
        seen = [each for each in map(columns.sightings, kinds) if each]
        self.add_span("sightings", [end for each in seen for end in (each.start, each.stop)])
        strides = {name: each.stride for name, each in catalog.storage.items()}
        cells = sum(strides[f.label] * len(catalog.kinds[f.holder].pieces) for f in columns.fields)
        pieces = sum(len(kind.pieces) for kind in kinds)
        self.most_entries = 3 * (cells + pieces + len(columns.readers) + self.seats) + 8

    def set(self, **cells: int) -> None:
        for name, value in cells.items():
            self._words[vars(Workspace)[name].at] = value

    def set_by_player(self, name: str, values: Iterable[int]) -> None:
        for at, value in enumerate(values, vars(Workspace)[name].at + 1):
            self._words[at] = value

    def add(self, values: Iterable[int]) -> int:
        at = len(self._words)
        self._words.extend(values)
        return at

    def reserve(self, words: int) -> int:
        at = len(self._words)
        self._words.frombytes(bytes(8 * words))
        return at

    def add_span(self, name: str, values: Sequence[int]) -> None:
        self.set(**{name: self.add(values), f"{name}_end": len(self._words)})

    def add_records(self, records: Records, all_: Iterable[Mapping[str, int]]) -> int:
        first, rows = len(self._words), vars(Workspace)
        for record in all_:
            at = self.reserve(records.size)
            for name, value in record.items():
                self._words[at + rows[name].at] = value
        return first

    def add_lists(self, lists: Sequence[Sequence[int]]) -> int:
        """A table of where each begins, and where the last ends."""
        first = self.add(chain.from_iterable(lists))
        return self.add(accumulate(map(len, lists), initial=first))

    def reserve_entries(self, more: int = 0) -> None:
        self.set(entries_at=self.reserve(Workspace.per_entry.size * (self.most_entries + more)))

    def laid_out(self) -> bytearray:
        return bytearray(self._words)


class Bench:
    """One thread's own copy of a floorplan. `m` reads it by name."""

    def __init__(self, plan: Floorplan) -> None:
        self.ledger = plan.laid_out()
        self.m = Workspace(bytearray(8), bytearray(8), self.ledger)
        self.address = address_of(self.ledger)

    def call(self, state: bytearray, context: bytearray, request: int, a: int, b: int = 0) -> int:
        return native_learning()[0](state, context, self.ledger, request, a, b)

    def call_as_python(self, state: bytearray, context: bytearray, *request: int) -> int:
        """For what needs no floating point, and no rule of the game."""
        return entry.enter(Workspace(state, context, self.ledger), *request)
