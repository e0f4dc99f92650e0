"""One screen while it is worked out: its circuit, its trouble, and conversions between values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower.harmless import can_only_fault, is_harmless
from playspec.compiler.lower.screens.lanes import (
    Amount,
    Line,
    Many,
    Meets,
    Piece,
    Several,
    Trait,
    Truth,
    Value,
    any_of,
    chosen,
)
from playspec.compiler.lower.sets import masks
from playspec.compiler.lower.sets.circuits import Circuit, Gate
from playspec.compiler.lower.sets.recipes import Mask, Work
from playspec.compiler.lower.simplify import shape_of
from playspec.compiler.lower.unit import Unit
from playspec.dsl import tree as t
from playspec.dsl.coercion import truth
from playspec.dsl.kinds import BOOL, Kind, Type, item_type, list_type

MOST_UNROLLED = 20  # elements of a collection, or turns of a loop

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Faults(t.Expr):
    """Whether working out the expression would fault."""

    expr: t.Expr


class Frame:
    """`trouble` has the lanes in which the code so far may have faulted, or left any mark."""

    def __init__(self, unit: Unit, kind: Kind) -> None:
        self.unit, self.kind, self.circuit = unit, kind, Circuit(kind)
        self.true, self.false = Truth.exactly(self.circuit.full), Truth.exactly(self.circuit.empty)
        self.unknown = Truth.unknown(self.circuit)
        self.trouble = self.circuit.empty
        self.own = Piece(lambda wanted: wanted)
        self.subject = t.Var("it", item_type(kind))  # of every trait

    @property
    def cost(self) -> int:
        return len(self.circuit) * zone_words(self.kind)

    # Trouble

    def risk(self, lanes: Truth) -> None:
        self.trouble |= lanes.maybe

    @contextmanager
    def within(self, reach: Meets | Truth) -> Iterator[None]:
        """For code that only some lanes run, or that each runs for the pieces that it meets."""
        outer, self.trouble = self.trouble, self.circuit.empty
        yield
        inner, self.trouble = Truth.exactly(self.trouble), outer
        self.risk(inner & reach if isinstance(reach, Truth) else reach(inner))

    def shared(self, expr: t.Expr) -> Value:
        """An expression that is the same in every lane."""
        if isinstance(expr, t.Const | t.Local):
            return expr
        if (value := self.unit.constant(expr)) is not None:
            return t.Const(expr.where, expr.type, value)
        if is_harmless(self.unit, expr):
            return expr
        if not can_only_fault(self.unit, expr):
            self.risk(self.true)
            return None
        self.risk(Truth.exactly(self._for_all(Faults(expr.where, BOOL, expr))))
        return expr

    def _for_all(self, test: t.Expr) -> Gate:
        def recipe(work: Work) -> Mask:
            word = ir.op("-", 0, work(test))
            return lambda _: word

        return self.circuit.given(shape_of(test), recipe)

    # Conversions

    def passing(self, test: t.Expr) -> Truth:
        """The pieces of which a test of `subject` holds."""
        if not t.uses(test, self.subject):
            return self.truth(test)
        pieces = t.Const(test.where, list_type(self.subject.type), ())
        each = t.Each(test.where, pieces.type, t.Iteration.WHERE, pieces, self.subject, test)
        if recipe := masks.recipe_for(self.unit, each):
            return Truth.exactly(self.circuit.given(shape_of(test), recipe))
        return self.unknown

    def truth(self, value: Value) -> Truth:
        """Whether it is not none, zero or empty."""
        match value:
            case Truth():
                return value
            case Amount():
                return value.is_positive
            case Piece() | Many():
                return value.meets(self.true)
            case Several():
                return any_of(self.circuit, (lanes for lanes, _ in value.elements))
            case Trait():
                return value.piece.meets(self.passing(truth(value.expr)))
            case t.Expr():
                known = self.unit.constant(test := truth(value))
                if known is None:
                    return Truth.exactly(self._for_all(test))
                return self.true if known else self.false
        return self.unknown

    def amount(self, value: Value) -> Amount | None:
        if isinstance(value, Truth):
            return Amount(value, 1)
        if isinstance(value, t.Expr) and value.type.base in ("int", "bool"):
            least, most = self.unit.bounds.interval(value)
            return Amount(self.truth(value), most) if least >= 0 else None
        return value if isinstance(value, Amount) else None

    def piece(self, value: Value) -> Piece | None:
        if isinstance(value, t.Const) and value.value == 0:
            return Piece(lambda _: self.false)
        return value if isinstance(value, Piece) else None

    def several(self, value: Value) -> Several | None:
        if isinstance(value, t.Const) and isinstance(values := value.value, tuple):
            each = (t.Const(value.where, value.type.each, one) for one in values)
            is_short = len(values) <= MOST_UNROLLED
            return Several(tuple((self.true, one) for one in each)) if is_short else None
        if isinstance(value, Many) and value.line and value.element is self.own:
            return self._one_by_one(value.line)
        return value if isinstance(value, Several) else None

    def _one_by_one(self, line: Line) -> Several | None:
        elements: list[tuple[Truth, Value]] = []
        space, is_open = line.start.stepped(line.links), self.true
        while (is_open := is_open & space.meets(line.open)).maybe.possible:
            elements.append((is_open & space.meets(line.wanted), space))
            space = space.stepped(line.links)
            if len(elements) > MOST_UNROLLED:
                return None
        return Several(tuple(elements))

    def spaces(self, value: Value) -> Many | None:
        """A collection of the lanes' own pieces, in no known order. It leaves none out."""
        if isinstance(value, Many):
            return value if value.element is self.own else None
        listed = self.several(value)
        pieces = [(lanes, self.piece(each)) for lanes, each in listed.elements] if listed else []
        known = [(lanes, each) for lanes, each in pieces if each]
        if listed is None or len(known) < len(pieces):
            return None

        def meets(wanted: Truth) -> Truth:
            return any_of(self.circuit, (lanes & each.meets(wanted) for lanes, each in known))

        return Many(cache(meets), self.own, len(known))

    def longest(self, value: Value, expr: t.Expr) -> int:
        most = self.unit.bounds.length(expr)
        if isinstance(value, Several | Many):
            return min(most, value.most if isinstance(value, Many) else len(value.elements))
        return most

    def merged(self, cases: list[tuple[Truth, Value]], type_: Type) -> Value:
        """Each lane takes one of these paths, and has its value."""
        cases = [case for case in cases if case[0].maybe.possible]
        if not cases or all(value is cases[0][1] for _, value in cases):
            return cases[0][1] if cases else None

        def choose(convert: Callable[[Value], _T | None]) -> list[_T] | None:
            found = [each for _, value in cases if (each := convert(value)) is not None]
            return found if len(found) == len(cases) else None

        def of(truths: Iterator[Truth]) -> Truth:
            return chosen(self.circuit, [(c[0], x) for c, x in zip(cases, truths, strict=True)])

        if type_.base == "bool":
            return of(self.truth(value) for _, value in cases)
        if type_.base == "int" and (amounts := choose(self.amount)):
            return Amount(of(a.is_positive for a in amounts), max(a.most for a in amounts))
        if type_.kind is self.kind and (pieces := choose(self.piece)):
            return Piece(cache(lambda wanted: of(each.meets(wanted) for each in pieces)))
        is_whole = type_.is_list and type_.each == self.subject.type
        if is_whole and (lists := choose(self.spaces)):
            meets = cache(lambda wanted: of(each.meets(wanted) for each in lists))
            return Many(meets, self.own, max(each.most for each in lists))
        return None
