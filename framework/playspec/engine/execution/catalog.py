"""Between a game's numbers and its names. Nothing here hides a secret: `view` does that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from playspec.compiler.program import Description, FieldInfo, KindInfo, TypeInfo
from playspec.dsl.kinds import LARGEST, SMALLEST
from playspec.errors import suggest
from playspec.runtime import bits, machine, places
from playspec.spelling import Spellings

Raw = int | list[int]


def seats_in(mask: int) -> list[int]:
    """The seats, counted from 0, of a mask of players."""
    return [seat for seat in range(mask.bit_length()) if mask >> seat + 1 & 1]


def spell(type_: TypeInfo) -> str:
    each = f"optional {type_.base}" if type_.optional else type_.base
    each = each if type_.low is None else f"{type_.low}..{type_.high}"
    return f"list of {each}" if type_.order else each


class Catalog:
    def __init__(self, description: Description) -> None:
        self.description = description
        self.kinds = {kind.name: kind for kind in description.kinds}
        self.fields = {(field.holder, field.name): field for field in description.fields}
        self.faces = {
            kind.name: {name: face for face, name in enumerate(kind.items, 1)}
            for kind in description.kinds
        }
        self._spellings: dict[str, Spellings] = {}
        self.header_words = machine.header_words(description.seats)
        self._uses = Counter(name for kind in description.kinds for name in kind.items)

    def pieces(self, kind: KindInfo, face: int | None = None) -> list[int]:
        every = range(kind.first_piece, len(kind.faces))
        return [piece for piece in every if face in (None, kind.faces[piece])]

    def item_name(self, kind: str, number: int) -> str:
        info = self.kinds[kind]
        return info.items[info.faces[number] - 1] if number else "none"

    def item_label(self, kind: str, number: int) -> str:
        """Its name as its author wrote it."""
        info = self.kinds[kind]
        return info.labels[info.faces[number] - 1] if number else "none"

    def word_for(self, kind: str, text: str) -> str:
        """The word of the one item whose name can be spelled so, or else the text itself."""
        if text in self.faces[kind]:
            return text
        if kind not in self._spellings:
            info = self.kinds[kind]
            self._spellings[kind] = Spellings(zip(info.items, info.labels, strict=True))
        words = self._spellings[kind].find(text)
        return words[0] if len(words) == 1 else text

    def label(self, field: FieldInfo, holder: int) -> str:
        """A field's name as an expression would have it: `box`, `p1.hand`, `Space.20.disc`."""
        if field.holder == "Table":
            return field.name
        item = self.item_name(field.holder, holder)
        is_clear = item.isidentifier() and (self._uses[item] == 1 or field.holder == "Player")
        return f"{item}.{field.name}" if is_clear else f"{field.holder}.{item}.{field.name}"

    def place_number(self, field: FieldInfo, holder: int) -> int:
        return field.first_place + holder - self.kinds[field.holder].first_piece

    def field_of_place(self, place: int) -> FieldInfo:
        before = (each for each in self.fields.values() if 0 < each.first_place <= place)
        return max(
            before, key=lambda each: (each.first_place, bool(self.pieces(self.kinds[each.holder])))
        )

    def plain(self, type_: TypeInfo, raw: Raw) -> Any:
        """A value as JSON data, with items by name."""
        if isinstance(raw, list | tuple):
            return [self.plain(type_, each) for each in raw]
        if type_.base in ("int", "bool"):
            return raw if type_.base == "int" else bool(raw)
        return self.item_name(type_.base, raw) if raw else None

    def shown(self, type_: TypeInfo, raw: Raw) -> Any:
        """As `plain`, with items by their names as written."""
        if isinstance(raw, list | tuple):
            return [self.shown(type_, each) for each in raw]
        is_item = type_.base in self.kinds and raw
        return self.item_label(type_.base, raw) if is_item else self.plain(type_, raw)

    def number(self, type_: TypeInfo, value: object) -> int:
        """The inverse of `plain`, for one element. Raises ValueError with the reason."""
        if type_.base == "int" and type(value) is int:
            low = SMALLEST if type_.low is None else type_.low
            if low <= value <= (LARGEST if type_.high is None else type_.high):
                return value
        elif type_.base == "bool" and type(value) is bool:
            return int(value)
        elif value is None and type_.optional:
            return 0
        elif type_.base in self.faces and type(value) in (str, int):
            faces, word = self.faces[type_.base], self.word_for(type_.base, str(value))
            if word not in faces:
                raise ValueError(f"{type_.base} has no '{value}'.{suggest(word, faces)}")
            return faces[word]
        raise ValueError(f"Expected {spell(type_._replace(order=''))}, not {value!r}.")

    def cell(self, m: machine.Machine, field: FieldInfo, holder: int) -> tuple[Any, int]:
        """The memory that holds a field that is not a zone, and the field's index in it."""
        if field.is_constant:
            return self.description.facts[field.bank], holder * field.stride
        entry = holder - self.kinds[field.holder].first_piece
        return getattr(m, field.bank), field.start + entry * field.stride

    def read(self, m: machine.Machine, field: FieldInfo, holder: int) -> Raw:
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

    def write(self, m: machine.Machine, field: FieldInfo, holder: int, raw: Raw) -> None:
        """Sets a field that is no place, with no check and no trigger."""
        bank, at = self.cell(m, field, holder)
        if isinstance(raw, int) and field.planes:
            kind, values = self.kinds[field.holder], self.kinds.get(field.type.base)
            word, bit = divmod(holder - kind.first_piece, 64)
            for value in bank[at], raw:
                plane = (values.faces[value] if values else value) * m.kind_words[kind.number]
                m.words[field.planes + plane + word] ^= bits.shift_left(1, bit)
        for index, number in enumerate([raw] if isinstance(raw, int) else [len(raw), *raw], at):
            bank[index] = number

    def unpack(self, m: machine.Machine, types: Sequence[TypeInfo], at: int) -> list[Raw]:
        """Values that running code has laid out in scratch memory."""
        values: list[Raw] = []
        for type_ in types:
            start = m.scratch[at]
            values.append(
                m.scratch[start : start + m.scratch[at + 1]].tolist() if type_.order else start
            )
            at += 1 + bool(type_.order)
        return values

    def place_of(self, m: machine.Machine, kind: KindInfo, piece: int) -> int:
        has_places = m.kind_places[kind.number] < m.kind_places[kind.number + 1]
        return m.small[m.kind_where[kind.number] + piece] if has_places else 0

    def witnesses(self, m: machine.Machine, kind: KindInfo, piece: int) -> int:
        """The mask of the players who know which piece this is."""
        if not kind.is_secret or piece < kind.first_piece:
            return m.everyone
        return int(m.small[m.kind_seen[kind.number] + piece])

    def put(self, m: machine.Machine, kind: KindInfo, piece: int, place: int) -> None:
        """Puts a piece at the back of a place, known only to those who can see it there."""
        source = self.place_of(m, kind, piece)
        places.take_out(m, kind.number, piece, source)
        places.put_in(m, kind.number, piece, place, 1)
        if kind.is_secret:
            m.small[m.kind_seen[kind.number] + piece] = m.place_viewers[place]
            places.show_top(m, kind.number, source)
            places.show_top(m, kind.number, place)


def _set_bits(words: Sequence[int]) -> Iterator[int]:
    for index, word in enumerate(words):
        word &= 2**64 - 1
        while word:
            yield 64 * index + (word & -word).bit_length() - 1
            word &= word - 1
