"""Lowers `connected` and `groups`: a flood fill over a board's neighbours."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import fields, scalars, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.dsl import tree as t


def _unvisited(b: Builder, spaces: Span, expr: t.Op) -> Span:
    """A flag for each space of the board, set for those given."""
    assert expr.type.item_kind
    flags = b.buffer(len(expr.type.item_kind.faces))
    with b.counting(0, flags.capacity, flags.capacity, expr.where) as index:
        b.set(flags.at(index), 0)
    streams.each_of_run(b, spaces.run, expr, lambda space: b.set(flags.at(space), 1))
    return flags


def _flood(b: Builder, flags: Span, start: ir.Expr, expr: t.Op) -> Span:
    board, where = expr.type.item_kind, expr.where
    assert board
    reached, var = b.buffer(flags.capacity), t.Var("space", expr.type.each)
    field = board.fields["(neighbours)"]
    near = t.Read(where, field.type, field, t.local(var, where))

    def visit(space: ir.Expr) -> None:
        with b.when(flags.at(space)):
            b.set(flags.at(space), 0)
            b.push(reached, space, where)

    visit(start)
    done = b.keep(0)
    with b.loop(flags.capacity, where) as label:
        b.break_if(ir.op("==", done, reached.length), label)
        with b.binding(var, b.keep(reached.at(done))):
            streams.each_of_run(b, fields.read_run(b, near), near, visit)
        b.set(done, ir.add(done, 1))
    return reached


def connected(b: Builder, expr: t.Op, sink: streams.Sink) -> None:
    start = b.keep(scalars.scalar(b, expr.args[0]))
    flags = _unvisited(b, streams.span(b, expr.args[1]), expr)
    streams.each_of_run(b, _flood(b, flags, start, expr).run, expr, sink)


def groups(b: Builder, expr: t.Op, sink: streams.Sink) -> None:
    spaces = streams.span(b, expr.args[0])
    flags = _unvisited(b, spaces, expr)

    def lead(space: ir.Expr) -> None:
        with b.when(flags.at(space)):
            _flood(b, flags, space, expr)
            sink(space)

    streams.each_of_run(b, spaces.run, expr, lead)
