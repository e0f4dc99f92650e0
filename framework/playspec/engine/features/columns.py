"""The columns of an observation, and the readers that fill them from a state's memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from playspec.engine.execution.catalog import Catalog
from playspec.engine.observing.fields import UNSEEN
from playspec.model.components import Field, Kind
from playspec.runtime.learning import workspace as w

CELLS_IN_A_WORD = {"small": 4, "numbers": 2, "words": 1}


class Column(NamedTuple):
    """`part` is one of those below, or for no field a key of the view."""

    part: str  # value, item, order, unseen, length, sum or entry; for a network also bin and size
    place: int = 0  # a face, or 0 for an unseen piece; or of an entry, a bin or a seat
    field: Field | None = None
    holder: int = 0  # a face, or 0 if all holders share the column
    key: int = 0  # a face, for a field that is kept by a kind
    name: str = ""  # where the rest do not say


class Cell(NamedTuple):
    """One holder's field."""

    field: Field
    piece: int
    bank: str
    at: int


class Columns:
    """`readers` have the fields of a workspace's. `tables` are lists that they refer to by key."""

    def __init__(self, catalog: Catalog, most_of_a_field: int | None = None) -> None:
        """The holders of a field that would have more columns than that share theirs."""
        self.catalog, self.model = catalog, catalog.model
        self.columns: list[Column] = []
        self.readers: list[dict[str, int | str]] = []
        self.dependants = defaultdict[int, list[int]](list)  # the readers of each word
        self.tables = {name: kind.faces for name, kind in self.model.kinds.items()}
        self._facts, self._most = catalog.description.facts, most_of_a_field
        self.header = dict(self._add_header())
        for field in self.fields:
            self._add_field(field)

    @cached_property
    def fields(self) -> list[Field]:
        return [each for each in self.model.fields if not each.is_constant]

    def add(self, columns: Iterable[Column]) -> int:
        """Gives the first one's number."""
        first = len(self.columns)
        self.columns += columns
        return first

    def _add_header(self) -> Iterator[tuple[str, int]]:
        for part in "seat", "actors", "lost":
            yield f"{part}_column", self.add(Column(part, n) for n in range(self.model.seats))
        sites = self.catalog.description.sites
        titles = dict.fromkeys(site.title for site in sites if site.is_question)
        first = self.add(Column("asking", name=title) for title in titles)
        numbers = {title: number for number, title in enumerate(titles, first)}
        self.questions = [numbers.get(site.title, 0) for site in sites]
        yield "over_column", self.add([Column("over")])
        if self.model.is_timed:
            yield "clock_column", self.add([Column("seconds left")])

    def cells(self, field: Field) -> Iterator[Cell]:
        kind, stored = self.model.kinds[field.holder], self.catalog.storage[field.label]
        for entry, piece in enumerate(kind.pieces):
            yield Cell(field, piece, stored.bank, stored.start + entry * stored.stride)

    def _add_field(self, field: Field) -> None:
        kind, keys = self.model.kinds[field.holder], self._keys(field)
        parts = [*self._parts(field)]
        size = len(kind.items) * len(keys) * len(parts)
        firsts: dict[int, int] = {}
        for cell in self.cells(field):
            face = 0 if self._most and size > self._most else kind.faces[cell.piece]
            if face not in firsts:
                firsts[face] = self.add(Column(*p, field, face, k) for k in keys for p in parts)
                self.add([Column("unseen", 0, field, face)] * field.is_secret_value)
            flag = firsts[face] + len(keys) * len(parts)
            for number, key in enumerate(keys):
                self._read(
                    cell._replace(at=cell.at + key), firsts[face] + number * len(parts), flag
                )
            if field.is_secret_value:
                self.add_reader(cell, w.UNSEEN_VALUE, flag)

    def _keys(self, field: Field) -> range:
        return range(1, len(self.model.kinds[field.key].items) + 1) if field.key else range(1)

    def _parts(self, field: Field) -> Iterator[tuple[str, int]]:
        is_list = bool(field.type.order and not field.key)
        if kind := self.model.kinds.get(field.type.base):
            faces = [*range(1, len(kind.items) + 1), *[0] * kind.is_secret]
            yield from (("item", face) for face in faces)
            yield from (("order", face) for face in faces if is_list and field.type.order != "none")
        elif is_list:
            yield from (("length", 0), ("sum", 0), *(("entry", n) for n in range(w.FIRST_ENTRIES)))
        else:
            yield "value", 0

    def _read(self, cell: Cell, column: int, flag: int) -> None:
        field = cell.field
        is_list, kind = field.type.order and not field.key, self.model.kinds.get(field.type.base)
        if kind is None:
            return self.add_reader(cell, w.NUMBERS if is_list else w.NUMBER, column)
        names = len(kind.items) + kind.is_secret
        of_items: dict[str, int | str] = {"faces": kind.name, "first_piece": kind.first_piece}
        if kind.is_secret:
            is_single = field.is_secret_value and not (is_list or field.key)
            of_items["unseen_column"] = flag if is_single else column + names - 1
            of_items["seen_at"] = self._facts["kind_seen"][kind.number]
            of_items["memory"] = self.catalog.storage[field.label].memory
        if field.place == "zone":
            words = self._facts["kind_words"][kind.number]
            return self.add_reader(cell, w.ZONE, column, extent=words, **of_items)
        if field.place == "slot" or not field.type.order:
            cell = cell._replace(at=cell.at + (field.place == "slot"))
            return self.add_reader(cell, w.ITEM, column, **of_items)
        if field.key:
            return self.add_reader(cell, w.ITEM, column, **of_items)
        order = names * (field.type.order != "none")
        way = -1 if field.place else 1
        return self.add_reader(cell, w.ITEMS, column, extent=way, order_offset=order, **of_items)

    def add_reader(
        self,
        cell: Cell,
        reading: int,
        column: int,
        second: Cell | None = None,
        /,
        **rest: int | str,
    ) -> None:
        rest |= {"second_at": second.at} if second else {}
        guards = dict(self._guards(cell))
        reader = {"reading": reading, "at": cell.at, "is_wide": int(cell.bank == "numbers")}
        self.readers.append(
            {**reader, "first_column": column, "is_guarded": len(guards), **guards, **rest}
        )
        stored, each = self.catalog.storage[cell.field.label], CELLS_IN_A_WORD[cell.bank]
        is_one = reading in (w.NUMBER, w.ITEM, w.BINNED, w.PAIR, w.HOLDING, w.UNSEEN_VALUE)
        last = cell.at + (0 if is_one else stored.stride - 1)
        words = {*range(cell.at // each, last // each + 1), *(at // 4 for at in guards.values())}
        if "unseen_column" in rest:
            words |= {at // 4 for at in self.sightings(self.model.kinds[cell.field.type.base])}
            words |= {(at + stored.memory) // each for at in range(cell.at, last + 1)}
        if second:
            first = second.at // CELLS_IN_A_WORD[second.bank]
            words.update(
                range(first, first + (int(rest["extent"]) if second.bank == "words" else 1))
            )
        for word in words:
            self.dependants[word].append(len(self.readers) - 1)

    def sightings(self, kind: Kind) -> range:
        """The small cells that say who knows each piece."""
        first = self._facts["kind_seen"][kind.number] + kind.first_piece
        return range(first, first + len(kind.pieces) * kind.is_secret)

    def _guards(self, cell: Cell) -> Iterator[tuple[str, int]]:
        kind = self.model.kinds[cell.field.holder]
        if kind.is_secret:
            yield "holder_seen_at", self._facts["kind_seen"][kind.number] + cell.piece
        if kind.spares and cell.piece in kind.spares:
            yield "holder_place_at", self._facts["kind_where"][kind.number] + cell.piece
        if cell.field.is_secret_value:
            viewers = self.catalog.storage[cell.field.label].viewers
            yield "viewers_at", viewers + cell.piece - kind.first_piece

    def name_of(self, column: Column) -> str:
        part, index, field, holder, key, name = column
        if field is None:
            is_seat = part in ("seat", "actors", "lost")
            return f"{part}={index if is_seat else name}" if is_seat or name else part
        kinds = self.model.kinds
        label = self.model.field_label(field, kinds[field.holder].words[holder - 1])
        label += f"[{kinds[field.key].words[key - 1]}]" if key else ""
        if part in ("item", "order"):
            word = kinds[field.type.base].words[index - 1] if index else UNSEEN
            return f"{label}{' order' * (part == 'order')}={word}"
        return label if part == "value" else f"{label} {index if part == 'entry' else part}"
