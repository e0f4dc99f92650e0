"""Lowers collections that are read by index: where they lie, or as a copy in scratch memory."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import calls, fields, scalars, streams
from playspec.compiler.lower.builder import Builder, Run, Sink, Span
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import tree as t


def each_of_run(b: Builder, elements: Run, expr: t.Expr, sink: Sink) -> None:
    with b.counting(0, elements.length, b.unit.bounds.length(expr), expr.where) as index:
        sink(b.keep(elements.at(index)))


def is_run(b: Builder, expr: t.Expr) -> bool:
    """Whether `run` can do without a copy."""
    match expr := simplify(b.unit, expr):
        case t.Const() | t.Local():
            return True
        case t.Read():
            return expr.field.place != "zone"
        case t.Op(name="slice" | "reversed"):
            return is_run(b, expr.args[0])
    return isinstance(expr, t.Op) and expr.name == "range"


def run(b: Builder, expr: t.Expr) -> Run:
    match expr := simplify(b.unit, expr):
        case t.Const(value=tuple(values)):
            first = values[0] if values else 0
            if values == tuple(range(first, first + len(values))):
                return Run(len(values), lambda index: ir.add(index, first))
            return Run(len(values), lambda index: ir.Load(b.unit.table(values), index))
        case t.Read() if expr.field.place != "zone":
            return fields.read_run(b, expr)
        case t.Op(name="range"):
            low, high = (b.keep(scalars.scalar(b, end)) for end in expr.args)
            length = b.keep(ir.op("max", 0, ir.add(ir.op("-", high, low), 1)))
            return Run(length, lambda index: ir.add(low, index))
        case t.Op(name="reversed"):
            ahead = run(b, expr.args[0])
            return Run(ahead.length, lambda i: ahead.at(ir.op("-", ir.add(ahead.length, -1), i)))
        case t.Op(name="slice"):
            whole = run(b, expr.args[0])
            start, stop = (_slice_end(b, end, whole.length) for end in expr.args[1:])
            length = b.keep(ir.op("max", 0, ir.op("-", stop, start)))
            return Run(length, lambda index: whole.at(ir.add(start, index)))
    return span(b, expr).run


def _slice_end(b: Builder, end: t.Expr, length: ir.Expr) -> ir.Expr:
    index = b.atom(scalars.scalar(b, end))
    from_back = ir.op("max", 0, ir.add(length, index))
    return b.keep(ir.select(ir.op("<", index, 0), from_back, ir.op("min", index, length)))


def span(b: Builder, expr: t.Expr) -> Span:
    """The collection in scratch memory, to be read only."""
    expr = simplify(b.unit, expr)
    if isinstance(expr, t.Local) and isinstance(held := b.values[expr.var], Span):
        return held
    return snapshot(b, expr)


def snapshot(b: Builder, expr: t.Expr, capacity: int | None = None) -> Span:
    """A new copy of the collection."""
    expr = simplify(b.unit, expr)
    if isinstance(expr, t.Apply | t.Foreign) and capacity is None:
        return calls.collect(b, expr)
    copy = b.buffer(capacity or b.unit.bounds.capacity(expr), expr.type)
    if isinstance(expr, t.Each) and expr.name == "sort":
        _sort_into(b, expr, copy)
    elif isinstance(expr, t.Op) and expr.name == "replaced":
        append(b, copy, expr.args[0])
        replace_entry(b, copy.run, expr)
    elif isinstance(expr, t.Op) and expr.name == "place_of":
        assert expr.type.item_kind
        if copy.capacity < len(expr.type.item_kind.pieces):
            return snapshot(b, expr)
        kind, place = b.number_of(expr.type.item_kind), b.atom(fields.place_number(b, expr))
        b.set(copy.length, b.call("list_place", kind, place, copy.start))
    else:
        append(b, copy, expr)
    return copy


def position(b: Builder, elements: Run, expr: t.Op) -> ir.Expr:
    """The checked index of `XS[i]`, which counts from the back if it is negative."""
    given = b.atom(scalars.scalar(b, expr.args[1]))
    index = b.atom(ir.select(ir.op("<", given, 0), ir.add(given, elements.length), given))
    outside = ir.op("|", ir.op("<", index, 0), ir.op("<=", elements.length, index))
    b.refuse(outside, expr.where, "The index {} is outside this collection.", given)
    return index


def replace_entry(b: Builder, elements: Run, expr: t.Op) -> None:
    b.set(elements.at(position(b, elements, expr)), scalars.scalar(b, expr.args[2]))


def append(b: Builder, target: Span, expr: t.Expr) -> None:
    streams.each(b, expr, lambda value: b.push(target, value, expr.where), is_small=True)


def _sort_into(b: Builder, expr: t.Each, copy: Span) -> None:
    keys = b.buffer(copy.capacity)

    def add(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            b.push(keys, scalars.scalar(b, expr.body), expr.where)
        b.push(copy, value, expr.where)

    streams.each(b, expr.source, add)
    b.call("sort_by_keys", copy.start, keys.start, copy.length)
