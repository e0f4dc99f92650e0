"""Lays out a history filter's memory: tables of the game, and room that grows with its length."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

from playspec.compiler.program import ArgumentInfo
from playspec.engine.execution.catalog import Catalog
from playspec.runtime.filtering.ledger import HEADER_WORDS, Ledger
from playspec.runtime.memory import Records, Row

_STATE_WORDS_PER_STEP = 64  # of checkpoints, unless that would put them too far apart
_LONGEST_STRIDE = 16


class GrowingLedger:
    """`m` is its memory by name, and is another object after each `reserve` that adds room."""

    def __init__(self, memory: bytearray, rooms: dict[Records, int]) -> None:
        self.memory, self._rooms, self.m = memory, rooms, Ledger(memory)

    def copy(self) -> GrowingLedger:
        return GrowingLedger(self.memory.copy(), dict(self._rooms))

    def room(self, table: Records) -> int:
        return self._rooms.get(table, 0)

    def reserve(self, wanted: dict[Records, int]) -> None:
        """At least so many records. A table that grows moves to the end, with room to spare."""
        short = {table: count for table, count in wanted.items() if count > self.room(table)}
        if not short:
            return
        memory = self.memory.copy()
        for table, count in short.items():
            assert table.base
            room, end = max(count, 2 * self.room(table)), len(memory)
            start = 8 * self.m.ledger[table.base.at]
            memory += self.memory[start : start + 8 * table.size * self.room(table)]
            memory += bytes(end + 8 * table.size * room - len(memory))
            memory[8 * table.base.at : 8 * table.base.at + 8] = array("q", [end // 8]).tobytes()
            self._rooms[table] = room
        self.memory, self.m = memory, Ledger(memory)

    def fill(self, table: Records, rows: Sequence[Row], records: Iterable[Sequence[int]]) -> None:
        listed = list(records)
        self.reserve({table: len(listed) + 1})
        for row, column in zip(rows, zip(*listed, strict=True), strict=bool(listed)):
            row.__get__(self.m, Ledger)[: len(column)] = array("q", column)


def blank_ledger(catalog: Catalog) -> GrowingLedger:
    """With the game's tables, and no evidence."""
    ledger, description = GrowingLedger(bytearray(8 * HEADER_WORDS), {}), catalog.description
    facts, rows = description.facts, vars(Ledger)

    def fill(table: str, names: str, records: Iterable[Sequence[int]]) -> None:
        ledger.fill(rows[table], [rows[name] for name in names.split()], records)

    fields = list(_fields(catalog))
    fill("per_kind", "kind_first kind_end kind_places kind_base", _kinds(facts))
    fill("per_subject", "face kind_of first_copy copies where_at seen_at renamed", _subjects(facts))
    place = "place_at place_capacity place_viewers place_viewers_at"
    columns = [facts[name] for name in (*place.split(), "place_top_viewers")]
    fill("per_place", f"{place} place_has_top", zip(*columns, strict=True))
    field = "field_is_small field_at field_stride field_holders field_values field_viewers"
    fill("per_field", f"{field} field_memory", fields)
    move = "move_first move_name move_has_namesake move_has_pieces move_arguments"
    fill("per_move", move, _moves(catalog))
    argument = "argument_stride argument_radix argument_low argument_labels argument_fewest"
    fill("per_argument", f"{argument} argument_ranks argument_kind", _arguments(catalog))
    fill("per_rank", "ranks", zip(facts["ranks"]))
    fill("per_site", "title", zip(_numbered(each.title for each in description.sites)))
    ledger.reserve({Ledger.per_sighting: 2 * len(facts["face"])})
    m = ledger.m
    m.state_words, m.seats, m.kinds = description.state_words, facts["seats"], facts["kinds"]
    m.subjects, m.fields, m.move_count = len(facts["face"]), len(fields), len(description.moves)
    m.stride = min(1 + m.state_words // _STATE_WORDS_PER_STEP, _LONGEST_STRIDE)
    return ledger


def _numbered(texts: Iterable[str]) -> list[int]:
    """Equal texts get equal numbers, from 1."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(text, len(numbers) + 1) for text in texts]


def _kinds(facts: Any) -> Iterator[Sequence[int]]:
    for kind, base in enumerate(facts["kind_base"]):
        first, end = facts["kind_first"][kind], facts["kind_end"][kind]
        yield base + first, base + end, facts["kind_places"][kind], base
    yield 0, 0, facts["kind_places"][-1], 0


def _subjects(facts: Any) -> Iterator[Sequence[int]]:
    for kind, base in enumerate(facts["kind_base"]):
        for number, subject in enumerate(range(base, base + facts["kind_end"][kind])):
            can_hide = facts["kind_secret"][kind] and number >= facts["kind_first"][kind]
            yield (
                base + facts["face"][subject],
                kind,
                base + facts["first_copy"][subject],
                facts["copies"][subject],
                facts["kind_where"][kind] + number,
                facts["kind_seen"][kind] + number if can_hide else 0,
                subject,
            )


def _fields(catalog: Catalog) -> Iterator[Sequence[int]]:
    bases = catalog.description.facts["kind_base"]
    for field in (each for each in catalog.model.fields if not each.is_constant and not each.place):
        at, values = catalog.storage[field.label], catalog.kinds.get(field.type.base)
        holders, base = catalog.kinds[field.holder].number, bases[values.number] if values else -1
        yield at.bank == "small", at.start, at.stride, holders, base, at.viewers, at.memory


def _secret_kind(catalog: Catalog, argument: ArgumentInfo) -> int:
    kind = catalog.kinds.get(argument.base)
    return kind.number if kind and kind.is_secret else -1


def _moves(catalog: Catalog) -> Iterator[Sequence[int]]:
    moves, arguments = catalog.description.moves, 0
    names = _numbered(move.name for move in moves)
    shared = {name for name, count in Counter(names).items() if count > 1}
    for move, name in zip(moves, names, strict=True):
        has_pieces = any(_secret_kind(catalog, each) >= 0 for each in move.arguments)
        yield move.first, name, name in shared, has_pieces, arguments
        arguments += len(move.arguments)
    yield catalog.description.facts["move_ends"][-1], 0, 0, 0, arguments


def _arguments(catalog: Catalog) -> Iterator[Sequence[int]]:
    for move in catalog.description.moves:
        for position, each in enumerate(move.arguments, 1):
            stride = prod(later.radix for later in move.arguments[position:])
            digit = stride, each.radix, each.low, each.labels, each.fewest, each.ranks
            yield *digit, _secret_kind(catalog, each)
