"""How large a number or a collection can get. It sizes lists and moves, and spares checks."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias

from playspec.compiler.analysis import Analysis
from playspec.compiler.flow import Plain
from playspec.dsl import tree as t
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.intervals import NUMBERS_IN_A_LIST, hull, usual_capacity
from playspec.dsl.kinds import Field
from playspec.dsl.operator_entry import ANY_NUMBER, Interval
from playspec.model.components import LARGEST, SMALLEST

Holder: TypeAlias = t.Var | t.Rule  # of a list: a variable, or a rule's result

UNBOUNDED_LIST = 1000  # the usual room for a list with no known bound

_MAY_OVERFLOW: Interval = SMALLEST - 1, LARGEST + 1


def field_capacity(field: Field) -> int:
    if field.place:
        return 1 if field.place == "slot" else max(len(field.contents.pieces), 1)
    if field.key:
        return len(field.key.items)
    starts = (field.start(item.face) for item in field.holder.items)
    longest = max((len(start) for start in starts if isinstance(start, tuple)), default=0)
    return (
        longest if field.is_constant else max(longest, field.capacity or usual_capacity(field.type))
    )


def _spread(value: int | tuple[int, ...]) -> Interval:
    return (value, value) if isinstance(value, int) else hull((each, each) for each in value)


class Bounds:
    """Without `rooms`, which `rooms.py` works out, every list has its usual room."""

    def __init__(
        self, plain: Plain, analysis: Analysis, rooms: Mapping[Holder, int] | None = None
    ) -> None:
        self._plain, self._analysis = plain, analysis
        self.unbounded = UNBOUNDED_LIST if rooms is None else LONGEST_LIST
        self._intervals: dict[t.Expr, Interval] = {}
        self._data: dict[Field, Interval] = {}
        self._lengths: dict[t.Expr, int] = {}
        self._capacities: dict[Holder, int] = dict(rooms or {})

    @cached_property
    def most_kept(self) -> int:
        """The room in a state for a list with no known bound, while a question waits."""
        lists = (
            field_capacity(f) for f in self._plain.fields if f.type.is_list and f.origin == "spec"
        )
        pieces = (len(kind.faces) for kind in self._plain.book.kinds.values())
        return min(UNBOUNDED_LIST + 2 * max(NUMBERS_IN_A_LIST, *lists, *pieces), LONGEST_LIST)

    def interval(self, expr: t.Expr) -> Interval:
        """The range of a number, or of a collection's numbers, once its own checks have passed."""
        if expr not in self._intervals:
            low, high = self.unchecked(expr)
            self._intervals[expr] = (
                min(max(low, SMALLEST), LARGEST),
                max(min(high, LARGEST), SMALLEST),
            )
        return self._intervals[expr]

    def unchecked(self, expr: t.Expr) -> Interval:
        """Its range before its own check for overflow, which is needed if this passes 32 bits."""
        type_ = expr.type.each if expr.type.is_list else expr.type
        if isinstance(expr, t.Const):
            return _spread(expr.value)
        if type_.base == "bool":
            return 0, 1
        match expr:
            case t.Local(var=var) if not var.is_assigned and (var.origin or var.drawn_from):
                return self.interval(var.origin or var.drawn_from or expr)
            case t.Read(field=field) if field.is_constant:
                if field not in self._data:
                    starts = (field.start(item.face) for item in field.holder.items)
                    self._data[field] = hull(map(_spread, starts))
                return self._data[field]
            case t.Local() | t.Read():
                return type_.bounds or ANY_NUMBER
            case t.Bind() | t.Trial():
                return self.interval(expr.body)
            case t.Each(name=t.Iteration.MAP | t.Iteration.FLATTEN):
                return self.interval(expr.body)
            case t.Each():
                nothing = [] if expr.type.is_list else [(0, 0)]
                return hull([self.interval(expr.source), *nothing])
            case t.Apply() if results := self._results(expr.rule):
                return hull(map(self.interval, results))
            case t.Op(operator=operator) if operator.interval:
                return operator.interval(self, expr)
            case t.Op(operator=operator) if operator.narrows:
                return self.interval(expr.args[0])
            case t.Op():
                return _MAY_OVERFLOW
        return ANY_NUMBER

    def _results(self, rule: t.Rule) -> list[t.Expr]:
        if rule in self._analysis.recursive:
            return []
        nodes = t.walk(self._plain.bodies[rule])
        return [node.value for node in nodes if isinstance(node, t.Return) and node.value]

    def length(self, expr: t.Expr) -> int:
        """The most elements that a collection can have."""
        if expr not in self._lengths:
            self._lengths[expr] = self._length(expr)
        return self._lengths[expr]

    def capacity(self, expr: t.Expr) -> int:
        """The room to set aside for a copy of it. Filling it is checked."""
        length = self.length(expr)
        return max(length, 1) if length <= LONGEST_LIST else self.unbounded

    def _length(self, expr: t.Expr) -> int:
        match expr:
            case t.Const(value=tuple(values)):
                return len(values)
            case t.Local():
                return self.room_for(expr.var)
            case t.Read():
                return field_capacity(expr.field)
            case t.Bind() | t.Trial():
                return self.length(expr.body)
            case t.Each(name=t.Iteration.FLATTEN):
                return self.length(expr.source) * self.length(expr.body)
            case t.Each():
                return self.length(expr.source)
            case t.Apply():
                return self.room_for(expr.rule)
            case t.Op(operator=operator) if operator.length:
                return operator.length(self, expr)
            case t.Op(operator=operator) if operator.narrows:
                return self.length(expr.args[0])
            case t.Op():
                raise NotImplementedError(f"The entry for '{expr.name}' has no 'length'.")
        return self.unbounded

    def room_for(self, holder: Holder) -> int:
        """The capacity of a list variable, or of a rule's result."""
        if holder not in self._capacities:
            type_ = holder.type if isinstance(holder, t.Var) else holder.result
            assert type_
            # Holds while the sources are measured, in case they lead back here.
            usual = self._capacities[holder] = usual_capacity(type_)
            if isinstance(holder, t.Rule):
                sources, extra = self._results(holder), 0
            else:
                sources = (
                    [holder.origin] if holder.origin else self._analysis.arguments.get(holder, [])
                )
                extra = usual if holder.is_assigned else 0
            if isinstance(holder, t.Rule) or holder.origin:
                known = [self.capacity(each) for each in sources]
                self._capacities[holder] = max(known, default=2 * usual) + extra
            else:
                self._capacities[holder] = max([usual, *map(self.capacity, sources)]) + extra
        return self._capacities[holder]
