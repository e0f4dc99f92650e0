"""The network's inputs, which are sums of a state's columns.

One column says that p2 has the card `wolf`. Its terms say that a rival has a card, a wolf, an
animal and 3 more of `cost`, so what is learned of one seat or card carries over to others. The
first layer is linear, so these fold into one row of weights a column, and cost nothing in play.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from playspec.engine.features.columns import Column
from playspec.engine.features.enriching import RichColumns, sides_of
from playspec.model.components import Field

GENERAL, NARROW = 1.0, 0.4  # how readily a term's weights grow
_ROLES = "own", "mates'", "rivals'"
_MOST_CLASSES, _MOST_FACES, _MOST_CROSSED = 16, 400, 1600


class _Term(NamedTuple):
    name: str
    owner: int = 0
    amount: float = 1
    prior: float = GENERAL


class _Item(NamedTuple):
    """`traits` are what it has in common with others, each with an amount."""

    owner: int
    name: str
    traits: list[tuple[str, float]]


class Terms:
    """`matrices` has, for each viewer, the amount of each term in each column."""

    def __init__(self, columns: RichColumns, sides: Sequence[Sequence[int]]) -> None:
        self._model = model = columns.model
        self._items = cache(self._items_of)
        data = (f.data for f in model.data_fields("Player").values())
        self._are_seats_alike = all(len(set(each[: model.seats])) == 1 for each in data)
        self._has_claims = any(each.part == "pair" for each in columns.columns)
        terms = [(n, term) for n, each in enumerate(columns.columns) for term in self._of(each)]
        numbers: dict[str, int] = {}
        priors: dict[str, float] = {}
        rows, amounts = [n for n, _ in terms], np.array([t.amount for _, t in terms], np.float32)
        by_viewer = []
        for viewer, side in enumerate(sides):
            names = [self._name(term, viewer, side) for _, term in terms]
            priors |= zip(names, (term.prior for _, term in terms), strict=True)
            by_viewer.append([numbers.setdefault(name, len(numbers)) for name in names])
        self.names, shape = [*numbers], (len(columns.columns), len(numbers))
        self.bias = numbers["bias"]
        self.are_owned = np.array([name.startswith(_ROLES) for name in self.names])
        self.priors = np.array([priors[name] for name in self.names], np.float32)
        self.matrices = [sparse.csr_array((amounts, (rows, each)), shape) for each in by_viewer]

    def _name(self, term: _Term, viewer: int, side: Sequence[int]) -> str:
        seat, seats = term.owner - 1, self._model.seats
        if not term.owner or seat >= seats:
            return f"{term.name} of {term.owner}" if term.owner else term.name
        if term.name == "actors":
            return f"actor {(seat - viewer) % seats} seats on"
        role = _ROLES[0 if seat == viewer else 1 if seat in side else 2]
        is_of_seat = term.prior < GENERAL and not self._are_seats_alike
        return f"{role} {term.name}" + f" for p{viewer + 1}" * is_of_seat

    def _of(self, column: Column) -> Iterator[_Term]:
        part, index, field, _, key, name = column
        if field:
            yield from self._of_field(column, field)
        elif part in ("actors", "lost"):
            yield _Term(part, index + 1)
        elif part == "seat":
            yield _Term(f"seat {index}", prior=NARROW)
            yield _Term("bias")
        elif part == "rule bin":
            yield from _binned(name, key, index)
        else:
            is_narrow = part in ("pair", "holding")
            yield _Term(f"{part} {name}", key, prior=NARROW if is_narrow else GENERAL)

    def _of_field(self, column: Column, field: Field) -> Iterator[_Term]:
        part, index, _, holder_face, key_face, _ = column
        kinds, nothing = self._model.kinds, _Item(0, "", [])
        holders = self._items(field.holder)
        holder = holders[holder_face - 1] if holder_face else nothing
        is_of_item = part in ("item", "order")
        what = self._items(field.type.base)[index - 1] if is_of_item and index else nothing
        what = self._items(field.key)[key_face - 1] if key_face else what
        owner, label = holder.owner or what.owner, f"{field.label} {part}"
        if holder.owner and what.owner:
            what = what._replace(name=f"{what.name} {'same' if what.owner == owner else 'other'}")
        if part in ("bin", "size"):
            yield from _binned(f"{label} {holder.name} {what.name}", owner, index)
            return
        if part in ("entry", "standing") or (is_of_item and (key_face or not index)):
            label += f" {index}"
        named = field.key or field.type.base
        is_plain = what is nothing or (named == "Player" and not holder.owner)
        faces = 1 if is_plain else len(kinds[named].items)
        yield _Term(label, owner)
        yield from (_Term(f"{label} {trait}", owner, amount) for trait, amount in what.traits)
        if 1 < faces <= _MOST_FACES:
            yield _Term(f"{label} = {what.name}", owner, 1, GENERAL if faces < 40 else NARROW)
        if not owner and len(holders) > _MOST_CLASSES and self._has_claims:
            return  # where it lies would only help to learn one game by heart
        for trait, amount in holder.traits if part != "order" else ():
            yield _Term(f"{label} at {trait}", owner, amount)
            if 1 < faces <= _MOST_CLASSES:
                yield _Term(f"{label} at {trait} = {what.name}", owner, amount, NARROW)
        if field.holder not in ("Table", "Player") and len(holders) <= _MOST_FACES and holder_face:
            is_crossed = len(holders) * faces <= _MOST_CROSSED
            name = f"{label} on {holder.name}{f' = {what.name}' * is_crossed}"
            yield _Term(name, owner, 1, NARROW)

    def _items_of(self, name: str) -> list[_Item]:
        kind = self._model.kinds[name]
        items = [_Item(*each, []) for each in sides_of(self._model, kind)]
        if name in ("Table", "Player"):
            return items
        for number, item in enumerate(items, 1) if not kind.board and len(items) > 2 else ():
            item.traits.append(("place in order", number / len(items)))
        for field in self._model.data_fields(name).values():
            named, values = self._model.kinds.get(field.type.base), set(field.data)
            if len(values) < 2 or field.type.base == "Player":
                continue
            for item, datum in zip(items, field.data, strict=True):
                for each in [datum] if isinstance(datum, int) else datum:
                    if not named and each:
                        item.traits.append((field.name, each))
                    elif named and each and len(named.items) <= _MOST_CLASSES:
                        item.traits.append((f"{field.name} {named.item(each).word}", 1))
                        item.traits.append((f"{field.name} in order", each / len(named.items)))
        return items


def _binned(name: str, owner: int, index: int) -> Iterator[_Term]:
    yield _Term(f"{name} in bin {index}", owner, 1, NARROW)
    yield _Term(f"{name} as a bin", owner, index)
