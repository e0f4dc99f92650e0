"""Lowers the operations that choose among a collection's elements by comparing or counting them."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import fields, runs, walks
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.lowerings import STREAMS
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.simplify import has_no_repeats, simplify, sole_element
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def _face(b: Builder, expr: t.Expr, value: ir.Expr) -> ir.Expr:
    return fields.face_of(b, expr.type.item_kind, value)


@STREAMS.lowers(ops.MATCHING)
def _matching(b: Builder, expr: t.Op, sink: Sink) -> None:
    wanted = b.keep(_face(b, expr, b.scalar(expr.args[1])))

    def step(value: ir.Expr) -> None:
        with b.when(ir.op("==", _face(b, expr, value), wanted)):
            sink(value)

    b.each(expr.args[0], step)


@STREAMS.lowers(ops.WITHOUT)
def _without(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, dropped = expr.args[0], simplify(b.unit, expr.args[1])
    if only := sole_element(dropped):
        unwanted, pending = b.keep(_face(b, expr, b.scalar(only))), b.keep(1)

        def step(value: ir.Expr) -> None:
            with b.when(ir.op("&", pending, ir.op("==", _face(b, expr, value), unwanted))):
                b.set(pending, 0)
            with b.otherwise():
                sink(value)

        return b.each(source, step)
    rest = runs.snapshot(b, dropped)

    def search(value: ir.Expr) -> None:
        with b.block() as matched:
            with b.counting(0, rest.length, rest.capacity, expr.where) as index:
                same = ir.op("==", _face(b, expr, rest.at(index)), _face(b, expr, value))
                with b.when(same):
                    b.set(rest.length, ir.add(rest.length, -1))
                    b.set(rest.at(index), rest.at(rest.length))
                    b.emit(ir.Break(matched))
            sink(value)

    b.each(source, search)


@STREAMS.lowers(ops.DISTINCT)
def _distinct(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, kind = expr.args[0], expr.type.item_kind
    if has_no_repeats(b.unit, source):
        return b.each(source, sink)
    if bitsets.has_bits(b.unit, source):  # in which copies lie side by side
        previous = b.keep(0)

        def compare(value: ir.Expr) -> None:
            with b.when(ir.op("!=", _face(b, expr, value), previous)):
                b.set(previous, _face(b, expr, value))
                sink(value)

        return b.each(source, compare)
    if kind and len(kind.items) < 64:
        met = b.keep(0)

        def step(value: ir.Expr) -> None:
            bit = b.keep(ir.op("<<", 1, _face(b, expr, value)))
            with b.unless(ir.op("&", met, bit)):
                b.set(met, ir.op("|", met, bit))
                sink(value)

        return b.each(source, step)
    if kind and is_worth_flags(b, expr):
        flags = walks.zeros(b, len(kind.items) // 16 + 1, expr.where)

        def look_up(value: ir.Expr) -> None:
            cell, bit = walks.flag(b, flags, b.atom(_face(b, expr, value)))
            with b.unless(ir.op("&", cell, bit)):
                b.set(cell, ir.op("|", cell, bit))
                sink(value)

        return b.each(source, look_up)
    faces = b.buffer(b.unit.bounds.capacity(expr))

    def search(value: ir.Expr) -> None:
        face = b.atom(_face(b, expr, value))
        with b.block() as repeated:
            with b.counting(0, faces.length, faces.capacity, expr.where) as index:
                b.break_if(ir.op("==", faces.at(index), face), repeated)
            b.push(faces, face, expr.where)
            sink(value)

    b.each(source, search)


def is_worth_flags(b: Builder, pieces: t.Expr) -> bool:
    """Whether clearing a bit for each item costs less than searching among those met so far."""
    kind = pieces.type.item_kind
    return kind is not None and len(kind.items) <= 16 * b.unit.bounds.length(pieces)


@STREAMS.lowers(ops.SLICE)
def _sliced(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, start, stop = expr.args
    if runs.is_run(b, source) or b.unit.constant(start) != 0 or b.unit.bounds.interval(stop)[0] < 0:
        return runs.each_of_run(b, runs.run(b, expr), expr, sink)
    left = b.keep(b.scalar(stop))

    def step(value: ir.Expr) -> None:
        sink(value)
        b.set(left, ir.add(left, -1))
        b.break_if(ir.op("==", left, 0), done)

    with b.block() as done, b.when(left):
        b.each(source, step)


@STREAMS.lowers(ops.PLAYERS, ops.CLOCKWISE)
def _players(b: Builder, expr: t.Op, sink: Sink) -> None:
    seats = b.unit.book.seats
    given = b.keep(b.scalar(expr.args[0])) if expr.args else 1
    start = b.atom(ir.select(ir.op("<=", given, seats), given, 1))
    with b.counting(start, ir.add(start, seats), seats, expr.where) as index:
        player = b.keep(ir.select(ir.op("<=", index, seats), index, ir.add(index, -seats)))
        with b.unless(fields.has_lost(b, player)):
            sink(player)
