"""Reads and writes a state's memory by the model's names. Nothing here hides a secret."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, permutations
from typing import Any, NamedTuple

from playspec.compiler.program import Description
from playspec.errors import suggest
from playspec.model.components import LARGEST, SMALLEST, Field, Kind, Type
from playspec.model.game import Model
from playspec.runtime import bits, machine, places, sight
from playspec.spelling import Spellings

Raw = int | list[int]


def seats_in(mask: int) -> list[int]:
    """The seats, counted from 0, of a mask of players."""
    return [seat for seat in range(mask.bit_length()) if mask >> seat + 1 & 1]


class Holding(NamedTuple):
    """A field that can change, of one item."""

    field: Field
    word: str
    label: str
    holders: list[int]  # that item's pieces


class Catalog:
    def __init__(self, model: Model, description: Description) -> None:
        self.model, self.description, self.storage = model, description, description.storage
        self.kinds, self.fields, self.plain = model.kinds, model.field_named, model.plain
        self.header_words = machine.header_words(model.seats)
        self._spellings: dict[str, Spellings] = {}
        self.kept: dict[type, Any] = {}  # what others make once for a game, by its class
        self.blanks: dict[str, list[Any]] = {}  # kept for `observing.fields`, by a field's label

    @cached_property
    def numbered_kinds(self) -> list[Kind]:
        return list(self.kinds.values())

    @cached_property
    def holdings(self) -> list[list[Holding]]:
        """For each field that can change, those of its kind's items."""
        found: list[list[Holding]] = []
        for field in (each for each in self.model.fields if not each.is_constant):
            kind = self.kinds[field.holder]
            found.append(own := [])
            for face, pieces in groupby(kind.pieces, kind.faces.__getitem__):
                word = kind.words[face - 1]
                own.append(Holding(field, word, self.model.field_label(field, word), [*pieces]))
        return found

    def pieces(self, kind: Kind, face: int | None = None) -> list[int]:
        return [piece for piece in kind.pieces if face in (None, kind.faces[piece])]

    def in_pools(self, m: machine.Machine, kind: Kind) -> set[int]:
        """The spares that are not in play, and so do not exist."""
        small, at = m.small, m.kind_where[kind.number]
        return {piece for piece in kind.spares if not small[at + piece]}

    def item_name(self, kind: str, number: int) -> str:
        return self.kinds[kind].item(number).word if number else "none"

    def item_label(self, kind: str, number: int) -> str:
        """Its name as its author wrote it."""
        return self.kinds[kind].item(number).label if number else "none"

    def word_for(self, kind: str, text: str) -> str:
        """The word of the one item whose name can be spelled so, or else the text itself."""
        if text in self.kinds[kind].face_of:
            return text
        if kind not in self._spellings:
            self._spellings[kind] = Spellings((i.word, i.label) for i in self.kinds[kind].items)
        words = self._spellings[kind].find(text)
        if (
            not words and self.kinds[kind].shape and text.count("-") in (1, 2)
        ):  # `d5-d4` for `d4-d5`
            orders = map("-".join, permutations(text.split("-")))
            words = [each for each in orders if each in self.kinds[kind].face_of]
        return words[0] if len(words) == 1 else text

    def capacity(self, field: Field) -> int:
        """Of a list that can change."""
        return self.storage[field.label].stride - 1

    def place_number(self, field: Field, holder: int) -> int:
        return self.storage[field.label].first_place + holder - self.kinds[field.holder].first_piece

    def field_of_place(self, place: int) -> Field:
        places = (each for each in self.model.fields if each.place)
        return next(
            field
            for field in places
            if 0
            <= place - self.storage[field.label].first_place
            < len(self.kinds[field.holder].pieces)
        )

    def number(self, type_: Type, value: object) -> int:
        """The inverse of `plain`, for one element. Raises ValueError with the reason."""
        if type_.base == "int" and type(value) is int:
            low = SMALLEST if type_.low is None else type_.low
            if low <= value <= (LARGEST if type_.high is None else type_.high):
                return value
        elif type_.base == "bool" and type(value) is bool:
            return int(value)
        elif value is None and type_.optional:
            return 0
        elif type_.base in self.kinds and type(value) in (str, int):
            faces, word = self.kinds[type_.base].face_of, self.word_for(type_.base, str(value))
            if word not in faces:
                raise ValueError(f"{type_.base} has no '{value}'.{suggest(word, faces)}")
            return faces[word]
        raise ValueError(f"Expected {type_._replace(order='')}, not {value!r}.")

    def cell(self, m: machine.Machine, field: Field, holder: int) -> tuple[Any, int]:
        """The memory that holds a field that can change, and the field's index in it."""
        at, entry = self.storage[field.label], holder - self.kinds[field.holder].first_piece
        return getattr(m, at.bank), at.start + entry * at.stride

    def read_all(self, m: machine.Machine, field: Field) -> list[int]:
        """A slot or a single value, for every holder in order."""
        at, holders = self.storage[field.label], len(self.kinds[field.holder].pieces)
        start = at.start + (field.place == "slot")
        return list(getattr(m, at.bank)[start : start + holders * at.stride : at.stride])

    def read(self, m: machine.Machine, field: Field, holder: int) -> Raw:
        if field.is_constant:
            value = field.data[self.kinds[field.holder].faces[holder] - 1]
            return value if isinstance(value, int) else list(value)
        bank, at = self.cell(m, field, holder)
        if field.place == "zone":
            kind = self.kinds[field.type.base]
            words = bank[at : at + m.kind_words[kind.number]]
            return [kind.first_piece + bit for bit in _set_bits(words)]
        if field.place == "slot":
            return int(bank[at + 1])
        if not field.type.order:
            return int(bank[at])
        entries = list(bank[at + 1 : at + 1 + bank[at]])
        return entries[::-1] if field.place else entries

    def write(self, m: machine.Machine, field: Field, holder: int, raw: Raw) -> None:
        """Sets a field that is no place, with no check and no trigger."""
        bank, at = self.cell(m, field, holder)
        if isinstance(raw, int) and (planes := self.storage[field.label].planes):
            kind, values = self.kinds[field.holder], self.kinds.get(field.type.base)
            word, bit = divmod(holder - kind.first_piece, 64)
            for value in bank[at], raw:
                plane = (values.faces[value] if values else value) * m.kind_words[kind.number]
                m.words[planes + plane + word] ^= bits.shift_left(1, bit)
        memory = self.storage[field.label].memory
        for index, number in enumerate([raw] if isinstance(raw, int) else [len(raw), *raw], at):
            bank[index] = number
            if memory:
                bank[index + memory] = 0

    def viewers(self, m: machine.Machine, field: Field, holder: int) -> int:
        """The mask of the players who see a field that is no place."""
        at, entry = self.storage[field.label].viewers, holder - self.kinds[field.holder].first_piece
        return int(m.small[at + entry]) if at else m.everyone

    def remembering(self, m: machine.Machine, field: Field, holder: int) -> Sequence[int]:
        """For each piece that the field names, the mask of those who knew it and lost track."""
        if not (memory := self.storage[field.label].memory):
            return ()
        bank, at = self.cell(m, field, holder)
        start, length = (at + 1, bank[at]) if field.type.order else (at, 1)
        return list(bank[start + memory : start + memory + length])

    def unpack(self, m: machine.Machine, types: Sequence[Type], at: int) -> list[Raw]:
        """Values that running code has laid out in scratch memory."""
        values: list[Raw] = []
        for type_ in types:
            start = m.scratch[at]
            values.append(
                m.scratch[start : start + m.scratch[at + 1]].tolist() if type_.order else start
            )
            at += 1 + bool(type_.order)
        return values

    def place_of(self, m: machine.Machine, kind: Kind, piece: int) -> int:
        has_places = m.kind_places[kind.number] < m.kind_places[kind.number + 1]
        return m.small[m.kind_where[kind.number] + piece] if has_places else 0

    def witnesses(self, m: machine.Machine, kind: Kind, piece: int) -> int:
        """The mask of the players who know which piece this is."""
        if not kind.is_secret or piece < kind.first_piece:
            return m.everyone
        return int(m.small[m.kind_seen[kind.number] + piece])

    def put(self, m: machine.Machine, kind: Kind, piece: int, place: int) -> None:
        """Puts a piece at the back of a place, known only to those who can see it there."""
        source = self.place_of(m, kind, piece)
        places.take_out(m, kind.number, piece, source)
        places.put_in(m, kind.number, piece, place, 1)
        if kind.is_secret:
            m.small[m.kind_seen[kind.number] + piece] = sight.viewers_of(m, place)
            places.show_top(m, kind.number, source)
            places.show_top(m, kind.number, place)


def _set_bits(words: Sequence[int]) -> Iterator[int]:
    for index, word in enumerate(words):
        word &= 2**64 - 1
        while word:
            yield 64 * index + (word & -word).bit_length() - 1
            word &= word - 1
