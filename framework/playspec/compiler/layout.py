"""Decides where each field, place and piece lives in a state. Both builds share it."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from playspec.compiler.bounds import field_capacity
from playspec.compiler.flow import Plain
from playspec.dsl.kinds import Field, Kind
from playspec.errors import error_at
from playspec.runtime import machine
from playspec.runtime.bits import signed
from playspec.runtime.places import FEW_WORDS
from playspec.runtime.sampling import LIST_SLOT, SMALL_SLOT

LARGEST_STATE = 2**20
FEWEST_WORTH_A_SET = 6  # fewer pieces are as quick to test one by one

_BYTES = {"small": 2, "numbers": 4, "words": 8}
_CODES = {"small": "H", "numbers": "i", "words": "q"}
_MOST_PLANES = 16


def zone_words(kind: Kind) -> int:
    """How many words a bit set of this kind's pieces takes."""
    return max(1, -(-len(kind.pieces) // 64))


def as_words(kind: Kind, bits: int) -> list[int]:
    return [signed(bits >> 64 * index) for index in range(zone_words(kind))]


def words_of(kind: Kind, pieces: Iterable[int]) -> list[int]:
    first = kind.pieces.start
    return as_words(kind, sum(1 << piece - first for piece in set(pieces)))


def starting_planes(field: Field) -> list[int]:
    """Empty if the field has none. A sample changes the faces of secret pieces, so those do not."""
    holder, kind = field.holder, field.type.kind
    values = len(kind.items) + 1 if kind else 2
    has_few = field.type.base == "bool" or (kind and not kind.is_secret and values <= _MOST_PLANES)
    is_plain = field.origin == "spec" and not field.is_hidden  # a look at a secret must be noted
    if not has_few or not is_plain or len(holder.pieces) < FEWEST_WORTH_A_SET:
        return []
    starts = {piece: field.start(holder.faces[piece]) for piece in holder.pieces}
    planes = (words_of(holder, (p for p in starts if starts[p] == v)) for v in range(values))
    return [word for plane in planes for word in plane]


@dataclass(frozen=True)
class Storage:
    """Entry `n` starts at `start + n * stride`. A list or pile starts with its length.

    In a state there is an entry for each piece, from 0. A constant table has one for every
    number that a value of the kind can be.

    A field with few values and many holders also has `planes`, among the words: for each value,
    by its face, the bit set of the holders that have it.

    Among the small cells, a secret value has a mask of `viewers` for each holder, as does a place
    whose viewers can change. A field that can name a secret piece has a mask of the players who
    remember which, `memory` cells further on in its bank.
    """

    bank: str
    start: int
    stride: int
    capacity: int = 0
    first_place: int = 0
    planes: int = 0
    viewers: int = 0
    memory: int = 0


class Layout:
    def __init__(self, plain: Plain) -> None:
        book = self._book = plain.book
        self.kinds = {kind: number for number, kind in enumerate(book.kinds.values())}
        self.fields: dict[Field, Storage] = {}
        self.tables: dict[str, list[int]] = defaultdict(list)
        self.slots: list[tuple[int, int, int]] = []
        self.holdables = 0
        self.everyone = (1 << book.seats + 1) - 2
        self._image = bytearray(8 * machine.header_words(book.seats))
        self._add_place(0, 0, 0, 0, 0, 0, 0)
        for kind in self.kinds:
            self._lay_out_pieces(kind)
        self.tables["kind_places"].append(len(self.tables["place_at"]))
        for field in plain.fields:
            if field.is_constant:
                self._tabulate(field)
            elif not field.place:
                self._lay_out_field(field)
        self._list_references(plain.fields)
        self.words = self._allot("words", 0, book.kinds["Table"])
        self.tables["initial"] = memoryview(self._image).cast("q").tolist()
        self.tables = dict(self.tables)  # so that a later pass cannot add one by asking for it

    def _allot(self, bank: str, count: int, blamed: Field | Kind) -> int:
        width = _BYTES[bank]
        start = -(-len(self._image) // width)
        if (start + count) * width > LARGEST_STATE:
            message = f"With this, a state would be over the limit of {LARGEST_STATE:,} bytes."
            raise error_at(blamed.where, message, "over-limit")
        self._image += bytes((start + count) * width - len(self._image))
        return start

    def _fill(self, bank: str, start: int, cells: list[int]) -> None:
        packed = array(_CODES[bank], cells).tobytes()
        self._image[start * _BYTES[bank] : start * _BYTES[bank] + len(packed)] = packed

    def _lay_out_pieces(self, kind: Kind) -> None:
        tables, pieces = self.tables, kind.pieces
        places = [field for field in self._book.fields if field.place and field.contents is kind]
        where = self._allot("small", len(pieces) if places else 0, kind)
        seen = self._allot("small", len(pieces) if kind.is_secret else 0, kind)
        is_holdable = any(field.holder.name == "Player" for field in places)
        for item in kind.items if kind.is_secret else ():  # so that no sample deals a spare
            first = seen + item.pieces.start + item.copies - pieces.start
            self._fill("small", first, [self.everyone] * item.spares)
        words = zone_words(kind)
        for name, value in {
            "first": pieces.start,
            "end": pieces.stop,
            "words": words,
            "where": where - pieces.start,
            "seen": seen - pieces.start,
            "secret": int(kind.is_secret),
            "holdable": self.holdables if is_holdable else -1,
            "base": len(tables["face"]),
            "places": len(tables["place_at"]),
        }.items():
            tables[f"kind_{name}"].append(value)
        self.holdables += len(kind.items) * is_holdable
        for face in kind.faces:
            tables["face"].append(face)
            tables["first_copy"].append(kind.items[face - 1].pieces.start if face else 0)
            tables["copies"].append(len(kind.items[face - 1].pieces) if face else 0)
        for field in places:
            self._lay_out_places(field, words)

    def _lay_out_places(self, field: Field, words: int) -> None:
        capacity = 0 if field.place == "zone" else field_capacity(field)
        words += -(-words // 64) if words > FEW_WORDS else 0
        bank, stride = ("small", capacity + 1) if capacity else ("words", words)
        holders, is_players = field.holder.pieces, field.holder.name == "Player"
        start = self._allot(bank, stride * len(holders), field)
        first, changing = len(self.tables["place_at"]), 0
        if field in self._book.audiences:
            changing = self._allot("small", len(holders), field)
        self.fields[field] = Storage(bank, start, stride, capacity, first, viewers=changing)
        if len(self.tables["place_at"]) + len(holders) >= 2**16:
            raise error_at(
                field.where, "With this, the game would have over 65,535 places.", "over-limit"
            )
        for entry, holder in enumerate(holders):
            viewers = self._viewers(field, holder)
            top_viewers = self.everyone if field.is_hidden and field.visible == "top" else 0
            at, owner = start + entry * stride, holder if is_players else 0
            self._add_place(
                at, capacity, viewers, changing and changing + entry, top_viewers, holder, owner
            )

    def _viewers(self, field: Field, holder: int) -> int:
        """The mask of those who see a field. A dummy has no seat, so all play its hand."""
        if not field.is_hidden:
            return self.everyone
        if field.visible == "owner":
            return self.everyone if holder > self._book.seats else 1 << holder
        return self.everyone & ~(1 << holder) if field.visible == "others" else 0

    def _add_place(self, *values: int) -> None:
        names = ("at", "capacity", "viewers", "viewers_at", "top_viewers", "holder", "owner")
        for name, value in zip(names, values, strict=True):
            self.tables[f"place_{name}"].append(value)

    def _entries(self, field: Field, faces: list[int], capacity: int) -> list[int]:
        cells = []
        for face in faces:
            value = field.start(face) if face else () if field.type.is_list else 0
            if isinstance(value, tuple):
                cells += [len(value), *value, *[0] * (capacity - len(value))]
            else:
                cells.append(value)
        return cells

    def starting_cells(self, field: Field) -> list[int]:
        faces = [field.holder.faces[piece] for piece in field.holder.pieces]
        return self._entries(field, faces, self.fields[field].capacity)

    def _tabulate(self, field: Field) -> None:
        name = f"field_{len(self.fields)}"
        capacity = field_capacity(field) if field.type.is_list else 0
        self.tables[name] = self._entries(field, list(field.holder.faces), capacity)
        self.fields[field] = Storage(name, 0, capacity + 1, capacity)

    def _list_references(self, fields: list[Field]) -> None:
        records: list[tuple[int, int, int]] = []
        remembered = [each for each in fields if self.fields[each].memory]
        for kind in self.kinds:
            self.tables["kind_references"].append(len(records))
            for field in (each for each in remembered if each.contents is kind):
                at = self.fields[field]
                entries = range(
                    at.start, at.start + at.stride * len(field.holder.pieces), at.stride
                )
                records += [(entry, int(field.type.is_list), at.memory) for entry in entries]
        self.tables["kind_references"].append(len(records))
        self.tables["references"] = [number for record in records for number in record]

    def _lay_out_field(self, field: Field) -> None:
        holder, type_ = field.holder, field.type
        bank = "small" if type_.base in ("item", "bool") else "numbers"
        capacity = field_capacity(field) if type_.is_list else 0
        stride = capacity + 1
        start = self._allot(bank, stride * len(holder.pieces), field)
        words = starting_planes(field)
        planes = self._allot("words", len(words), field) if words else 0
        viewers = memory = 0
        if field.is_hidden:
            viewers = self._allot("small", len(holder.pieces), field)
            self._fill("small", viewers, [self._viewers(field, each) for each in holder.pieces])
        named = type_.item_kind
        if named and named.is_secret and field.origin == "spec" and not self._book.is_of_revision_1:
            memory = self._allot(bank, stride * len(holder.pieces), field) - start
        self.fields[field] = Storage(bank, start, stride, capacity, 0, planes, viewers, memory)
        self._fill(bank, start, cells := self.starting_cells(field))
        self._fill("words", planes, words)
        if (kind := type_.item_kind) and kind.is_secret:
            shape = LIST_SLOT if type_.is_list else SMALL_SLOT
            entries = range(start, start + len(cells), stride)
            self.slots += [(self.kinds[kind], shape, at) for at in entries]
