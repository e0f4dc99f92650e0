"""How large a number or a collection can get. It sizes lists and moves, and spares checks."""

from __future__ import annotations

from collections.abc import Iterable

from playspec.compiler.analysis import Analysis
from playspec.compiler.flow import Plain
from playspec.dsl import tree as t
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.kinds import LARGEST, SMALLEST, Field, Type

Interval = tuple[int, int]

ANY: Interval = SMALLEST, LARGEST
NUMBERS_IN_A_LIST = 100
UNBOUNDED_LIST = 1000

# Operations whose elements all come from their first argument.
NARROWING = ("slice", "matching", "without", "distinct", "reversed")


def usual_capacity(type_: Type) -> int:
    kind = type_.item_kind
    return max(len(kind.pieces), len(kind.items), 1) if kind else NUMBERS_IN_A_LIST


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


def _hull(intervals: Iterable[Interval]) -> Interval:
    ends = [end for interval in intervals for end in interval]
    return (min(ends), max(ends)) if ends else (0, 0)


def _spread(value: int | tuple[int, ...]) -> Interval:
    return (value, value) if isinstance(value, int) else _hull((each, each) for each in value)


class Bounds:
    def __init__(self, plain: Plain, analysis: Analysis) -> None:
        self._plain, self._analysis = plain, analysis
        self._intervals: dict[t.Expr, Interval] = {}
        self._data: dict[Field, Interval] = {}
        self._lengths: dict[t.Expr, int] = {}
        self._capacities: dict[t.Var | t.Rule, int] = {}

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
                    self._data[field] = _hull(map(_spread, starts))
                return self._data[field]
            case t.Local() | t.Read():
                return type_.bounds or ANY
            case t.Bind():
                return self.interval(expr.body)
            case t.Each(name="map" | "flatten"):
                return self.interval(expr.body)
            case t.Each():
                nothing = [] if expr.type.is_list else [(0, 0)]
                return _hull([self.interval(expr.source), *nothing])
            case t.Apply() if results := self._results(expr.rule):
                return _hull(map(self.interval, results))
            case t.Op():
                return self._operate(expr)
        return ANY

    def _results(self, rule: t.Rule) -> list[t.Expr]:
        if rule in self._analysis.recursive:
            return []
        nodes = t.walk(self._plain.bodies[rule])
        return [node.value for node in nodes if isinstance(node, t.Return) and node.value]

    def _operate(self, expr: t.Op) -> Interval:
        name, args = expr.name, expr.args
        if name == "count":
            return 0, self.length(args[0])
        if name == "fit" and expr.type.bounds:
            return expr.type.bounds
        if name in (*NARROWING, "index"):
            return self.interval(args[0])
        if name in ("first", "last", "random"):
            return _hull([self.interval(args[0]), (0, 0)])
        if name in ("list", "concat", "either", "if"):
            return _hull(map(self.interval, args[name == "if" :]))
        if name == "sum":
            most = self.length(args[0])
            return _hull([(0, 0), *((end * most, end * most) for end in self.interval(args[0]))])
        if name == "roll":
            return 1, max(1, self.interval(args[0])[1])
        if name not in ("+", "-", "*", "//", "%", "smaller", "larger", "range"):
            return ANY
        (low, high), (other_low, other_high) = map(self.interval, args)
        size, other_size = max(-low, high), max(-other_low, other_high)
        products = [a * b for a in (low, high) for b in (other_low, other_high)]
        return {
            "+": (low + other_low, high + other_high),
            "-": (low - other_high, high - other_low),
            "*": (min(products), max(products)),
            "//": (0, high // max(other_low, 1)) if min(low, other_low) >= 0 else (-size, size),
            "%": (0 if other_low >= 0 else -other_size, other_size - (other_size > 0)),
            "smaller": (min(low, other_low), min(high, other_high)),
            "larger": (max(low, other_low), max(high, other_high)),
            "range": (low, max(low, other_high)),
        }[name]

    def length(self, expr: t.Expr) -> int:
        """The most elements that a collection can have."""
        if expr not in self._lengths:
            self._lengths[expr] = self._length(expr)
        return self._lengths[expr]

    def capacity(self, expr: t.Expr) -> int:
        """The room to set aside for a copy of it. Filling it is checked."""
        length = self.length(expr)
        return max(length, 1) if length <= LONGEST_LIST else UNBOUNDED_LIST

    def _length(self, expr: t.Expr) -> int:
        match expr:
            case t.Const(value=tuple(values)):
                return len(values)
            case t.Local():
                return self.room_for(expr.var)
            case t.Read():
                return field_capacity(expr.field)
            case t.Bind():
                return self.length(expr.body)
            case t.Each(name="flatten"):
                return self.length(expr.source) * self.length(expr.body)
            case t.Each():
                return self.length(expr.source)
            case t.Apply():
                return self.room_for(expr.rule)
            case t.Op():
                return self._length_of_operation(expr)
        return UNBOUNDED_LIST

    def _length_of_operation(self, expr: t.Op) -> int:
        name, args, kind = expr.name, expr.args, expr.type.item_kind
        if name == "list":
            return len(args)
        if name == "concat":
            return sum(map(self.length, args))
        if name in ("either", "if"):
            return max(map(self.length, args[name == "if" :]))
        if name == "range":
            low, high = self.interval(expr)
            return high - low + 1
        if name == "slice" and min(self.interval(args[1])[0], self.interval(args[2])[0]) >= 0:
            return min(self.length(args[0]), self.interval(args[2])[1])
        if name == "distinct" and kind:
            return min(self.length(args[0]), len(kind.items) + 1)
        return (
            self.length(args[0]) if name in (*NARROWING, "replaced") else usual_capacity(expr.type)
        )

    def room_for(self, holder: t.Var | t.Rule) -> int:
        """The capacity of a list variable, or of a rule's result."""
        if holder not in self._capacities:
            type_ = holder.type if isinstance(holder, t.Var) else holder.result
            assert type_
            # Holds while the sources are measured, in case they lead back here.
            usual = self._capacities[holder] = usual_capacity(type_)
            if isinstance(holder, t.Rule):
                sources, extra = self._results(holder), 0
            else:
                sources = [holder.origin] if holder.origin else self._analysis.arguments[holder]
                extra = usual if holder.is_assigned else 0
            if isinstance(holder, t.Rule) or holder.origin:
                known = [self.capacity(each) for each in sources]
                self._capacities[holder] = max(known, default=2 * usual) + extra
            else:
                self._capacities[holder] = max([usual, *map(self.capacity, sources)]) + extra
        return self._capacities[holder]
