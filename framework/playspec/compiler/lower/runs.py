"""Lowers collections that are read by index: where they lie, or as a copy in scratch memory."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import fields
from playspec.compiler.lower.builder import Builder, Run, Sink, Span
from playspec.compiler.lower.lowerings import COPIES, RUNS
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def each_of_run(b: Builder, elements: Run, expr: t.Expr, sink: Sink) -> None:
    with b.counting(0, elements.length, b.unit.bounds.length(expr), expr.where) as index:
        sink(b.keep(elements.at(index)))


def is_run(b: Builder, expr: t.Expr) -> bool:
    """Whether `run` can do without a copy."""
    match expr := simplify(b.unit, expr):
        case t.Read():
            return expr.field.place != "zone"
        case t.Op(operator=ops.SLICE | ops.REVERSED):
            return is_run(b, expr.args[0])
    return RUNS.get(expr) is not None


def run(b: Builder, expr: t.Expr) -> Run:
    expr = simplify(b.unit, expr)
    lowering = RUNS.get(expr)
    return lowering(b, expr) if lowering else span(b, expr).run


@RUNS.lowers(t.Const)
def _constant(b: Builder, expr: t.Const) -> Run:
    values = expr.value
    assert isinstance(values, tuple), expr
    first = values[0] if values else 0
    if values == tuple(range(first, first + len(values))):
        return Run(len(values), lambda index: ir.add(index, first))
    return Run(len(values), lambda index: ir.Load(b.unit.table(values), index))


@RUNS.lowers(t.Local)
def _local(b: Builder, expr: t.Local) -> Run:
    return span(b, expr).run


@RUNS.lowers(t.Read)
def _read(b: Builder, expr: t.Read) -> Run:
    return span(b, expr).run if expr.field.place == "zone" else fields.read_run(b, expr)


@RUNS.lowers(ops.RANGE)
def _range(b: Builder, expr: t.Op) -> Run:
    low, high = (b.keep(b.scalar(end)) for end in expr.args)
    length = b.keep(ir.op("max", 0, ir.add(ir.op("-", high, low), 1)))
    return Run(length, lambda index: ir.add(low, index))


@RUNS.lowers(ops.REVERSED)
def _reversed(b: Builder, expr: t.Op) -> Run:
    ahead = run(b, expr.args[0])
    return Run(ahead.length, lambda index: ahead.at(ir.op("-", ir.add(ahead.length, -1), index)))


@RUNS.lowers(ops.SLICE)
def _slice(b: Builder, expr: t.Op) -> Run:
    whole = run(b, expr.args[0])
    start, stop = (_slice_end(b, end, whole.length) for end in expr.args[1:])
    length = b.keep(ir.op("max", 0, ir.op("-", stop, start)))
    return Run(length, lambda index: whole.at(ir.add(start, index)))


def _slice_end(b: Builder, end: t.Expr, length: ir.Expr) -> ir.Expr:
    index = b.atom(b.scalar(end))
    from_back = ir.op("max", 0, ir.add(length, index))
    return b.keep(ir.select(ir.op("<", index, 0), from_back, ir.op("min", index, length)))


def span(b: Builder, expr: t.Expr) -> Span:
    """The collection in scratch memory, to be read only."""
    expr = simplify(b.unit, expr)
    if isinstance(expr, t.Local) and isinstance(held := b.values.get(expr.var), Span):
        return held
    return snapshot(b, expr)


def snapshot(b: Builder, expr: t.Expr, capacity: int | None = None) -> Span:
    """A new copy of the collection."""
    expr = simplify(b.unit, expr)
    return (COPIES.get(expr) or streamed_copy)(b, expr, capacity)


def _room_for(b: Builder, expr: t.Expr, capacity: int | None) -> Span:
    return b.buffer(capacity or b.unit.bounds.capacity(expr), expr.type)


def streamed_copy(b: Builder, expr: t.Expr, capacity: int | None) -> Span:
    append(b, copy := _room_for(b, expr, capacity), expr)
    return copy


@COPIES.lowers(ops.REPLACED)
def _replaced(b: Builder, expr: t.Op, capacity: int | None) -> Span:
    append(b, copy := _room_for(b, expr, capacity), expr.args[0])
    replace_entry(b, copy.run, expr)
    return copy


@COPIES.lowers(ops.PLACE_OF)
def _place_of(b: Builder, expr: t.Op, capacity: int | None) -> Span:
    copy, kind = _room_for(b, expr, capacity), expr.type.item_kind
    assert kind
    if copy.capacity < len(kind.pieces):
        return snapshot(b, expr)
    place = b.atom(fields.place_number(b, expr))
    b.set(copy.length, b.call("list_place", b.number_of(kind), place, copy.start))
    return copy


def position(b: Builder, elements: Run, expr: t.Op) -> ir.Expr:
    """The checked index of `XS[i]`, which counts from the back if it is negative."""
    given = b.atom(b.scalar(expr.args[1]))
    index = b.atom(ir.select(ir.op("<", given, 0), ir.add(given, elements.length), given))
    outside = ir.op("|", ir.op("<", index, 0), ir.op("<=", elements.length, index))
    b.refuse(outside, expr.where, "The index {} is outside this collection.", given)
    return index


def replace_entry(b: Builder, elements: Run, expr: t.Op) -> None:
    b.set(elements.at(position(b, elements, expr)), b.scalar(expr.args[2]))


def append(b: Builder, target: Span, expr: t.Expr) -> None:
    b.each(expr, lambda value: b.push(target, value, expr.where), is_small=True)


@COPIES.lowers(t.Iteration.SORT)
def _sorted(b: Builder, expr: t.Each, capacity: int | None) -> Span:
    copy = _room_for(b, expr, capacity)
    keys = b.buffer(copy.capacity)

    def add(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            b.push(keys, b.scalar(expr.body), expr.where)
        b.push(copy, value, expr.where)

    b.each(expr.source, add)
    b.call("sort_by_keys", copy.start, keys.start, copy.length)
    return copy
