"""A digest of a position, whatever led to it and whatever its dice will roll."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from playspec.compiler.program import StoredField
from playspec.engine.execution.catalog import Catalog
from playspec.runtime.machine import NEVER, Machine


def position_key(catalog: Catalog, m: Machine) -> bytes:
    if _Keying not in catalog.kept:
        catalog.kept[_Keying] = _Keying(catalog)
    return blake2b(repr([*catalog.kept[_Keying].parts(m)]).encode(), digest_size=16).digest()


class _Keying:
    """Copies of an item are alike, so a piece is told by its face, its place and its own fields."""

    def __init__(self, catalog: Catalog) -> None:
        self._kinds, self._fields = catalog.numbered_kinds, catalog.description.stored_fields
        copied = {kind.number for kind in self._kinds if len(kind.pieces) > len(kind.items)}
        # One that holds or names other pieces keeps its number, which is what they know it by.
        self._alike = copied - {
            each.holder for each in self._fields if each.is_place or each.contents in copied
        }

    def parts(self, m: Machine) -> Iterator[Any]:
        yield m.question * bool(m.player), m.player, m.actors, m.lost, m.winners, m.picked
        yield [m.pick[player] for player in range(1, m.seats + 1) if m.picked >> player & 1]
        yield m.deadline - m.time if m.deadline != NEVER else None
        values = [_values(m, each, len(self._kinds[each.holder].pieces)) for each in self._fields]
        names = {number: self._names(m, number, values) for number in self._alike}
        for kind in self._kinds:
            if kind.number in names:
                yield sorted(names[kind.number][kind.first_piece :])
            else:
                yield [*_whereabouts(m, kind.number, kind.pieces)]
        for field, held in zip(self._fields, values, strict=True):
            if field.holder not in names:
                of = names.get(field.contents)
                yield [([of[n] for n in own], seen) for own, seen in held] if of else held
        for word in _waiting_variables(m):
            yield word, [of[word] for of in names.values() if 0 <= word < len(of)]

    def _names(self, m: Machine, number: int, values: list[Any]) -> list[Any]:
        kind = self._kinds[number]
        own = (held for f, held in zip(self._fields, values, strict=True) if f.holder == number)
        faces = kind.faces[kind.first_piece :]
        pieces = zip(faces, *_whereabouts(m, number, kind.pieces), *own, strict=True)
        return [*range(kind.first_piece), *pieces]


def _values(m: Machine, field: StoredField, holders: int) -> list[tuple[list[int], int]]:
    """For each holder: the entries, and who sees them. A zone is told by its pieces' places."""
    if field.bank == "words":
        return [([], m.small[field.viewers + n] if field.viewers else 0) for n in range(holders)]
    bank, found = getattr(m, field.bank), []
    for number in range(holders):
        at = field.start + number * field.stride
        entries = bank[at + 1 : at + 1 + bank[at]].tolist() if field.stride > 1 else [bank[at]]
        found.append((entries, m.small[field.viewers + number] if field.viewers else 0))
    return found


def _whereabouts(m: Machine, kind: int, pieces: range) -> Iterator[list[int]]:
    has_places = m.kind_places[kind] < m.kind_places[kind + 1]
    for at, is_kept in (m.kind_where[kind], has_places), (m.kind_seen[kind], m.kind_secret[kind]):
        if is_kept:
            yield m.small[at + pieces.start : at + pieces.stop].tolist()


def _waiting_variables(m: Machine) -> Iterator[int]:
    """Of the rules that wait, such as how many rounds are left, each after its point."""
    frame = m.top if m.player else 0
    while frame:
        yield -(site := m.frame_site[frame])
        for word in m.saved_words[m.saved_from[site - 1] : m.saved_from[site]]:
            if word > 0:
                yield m.words[frame + word]
            else:
                at = 2 * (frame - word)
                yield from m.numbers[at : at + 1 + m.numbers[at]]
        frame = m.frame_caller[frame]
