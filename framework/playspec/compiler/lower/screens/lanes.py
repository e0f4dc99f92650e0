"""What is known of a value for every piece of a kind at once. Each piece is a lane: one bit.

A value is one of the classes here; or an expression that all lanes share; or None, if nothing is
known of it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import NamedTuple, TypeAlias

from playspec.compiler.lower.sets.circuits import Circuit, Gate
from playspec.compiler.lower.sets.links import Links
from playspec.dsl import tree as t


class Truth(NamedTuple):
    """The lanes in which it surely holds, and those in which it may."""

    sure: Gate
    maybe: Gate

    @classmethod
    def exactly(cls, lanes: Gate) -> Truth:
        return cls(lanes, lanes)

    @classmethod
    def unknown(cls, circuit: Circuit) -> Truth:
        return cls(circuit.empty, circuit.full)

    def __and__(self, other: Truth) -> Truth:
        return Truth(self.sure & other.sure, self.maybe & other.maybe)

    def __or__(self, other: Truth) -> Truth:
        return Truth(self.sure | other.sure, self.maybe | other.maybe)

    def __invert__(self) -> Truth:
        return Truth(~self.maybe, ~self.sure)

    def back_along(self, links: Links) -> Truth:
        return Truth(links.backward(self.sure), links.backward(self.maybe))


# From the pieces that pass a test, to the lanes in which a value is, or holds, such a piece.
Meets: TypeAlias = Callable[[Truth], Truth]


@dataclass(frozen=True, eq=False)
class Piece:
    """One of the lanes' own kind, or none."""

    meets: Meets

    def stepped(self, links: Links) -> Piece:
        return Piece(cache(lambda wanted: self.meets(wanted.back_along(links))))


@dataclass(frozen=True, eq=False)
class Trait:
    """An expression of one variable, which stands for a piece that is not none."""

    piece: Piece
    expr: t.Expr


@dataclass(frozen=True, eq=False)
class Amount:
    """A number from 0 to `most`, which may be the length of a line."""

    is_positive: Truth
    most: int
    line: Line | None = None


@dataclass(frozen=True, eq=False)
class Several:
    """A short collection: in order, each element with the lanes that have it."""

    elements: tuple[tuple[Truth, Value], ...]


@dataclass(frozen=True, eq=False)
class Many:
    """A collection with an element for each piece that it meets, as seen in that piece's lane."""

    meets: Meets
    element: Value
    most: int
    line: Line | None = None


@dataclass(frozen=True, eq=False)
class Line:
    """The spaces of a ray that are `wanted`, for as long as they are all `open`."""

    start: Piece
    links: Links
    open: Truth
    wanted: Truth

    def _sliding(self, ends: Truth, through: Truth) -> Truth:
        return self.start.meets(Truth(*map(self.links.sliding_to, ends, through)))

    def meets(self, found: Truth) -> Truth:
        return self._sliding(found & self.open & self.wanted, self.open)

    def first(self) -> Piece:
        ends, skipped = self.open & self.wanted, self.open & ~self.wanted
        return Piece(cache(lambda found: self._sliding(found & ends, skipped)))

    def last(self) -> Piece:
        """All must be wanted."""
        ends = self.open & ~self.open.back_along(self.links)
        return Piece(cache(lambda found: self._sliding(found & ends, self.open)))

    def beyond(self) -> Piece:
        """The first space that is not open."""
        return replace(self, open=self.wanted, wanted=~self.open).first()


Value: TypeAlias = t.Expr | Truth | Piece | Trait | Amount | Several | Many | None


def any_of(circuit: Circuit, truths: Iterable[Truth]) -> Truth:
    return reduce(operator.or_, truths, Truth.exactly(circuit.empty))


def chosen(circuit: Circuit, cases: list[tuple[Truth, Truth]]) -> Truth:
    """Each lane takes one of these paths, and has its truth. All that it may take may agree."""
    found = any_of(circuit, (taken & truth for taken, truth in cases))
    if found.sure is found.maybe:
        return found
    refuted = any_of(circuit, (taken & ~truth for taken, truth in cases))
    return Truth(found.maybe & ~refuted.maybe, found.maybe)
