"""Lowers walks over a board: steps, rays, and the flood fill of `connected` and `groups`."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower import fields, scalars, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_harmless
from playspec.dsl import boards
from playspec.dsl import tree as t
from playspec.dsl.model import Kind

_LONGEST_UNROLLED = 3  # past this, the wasted steps cost more than a wrong guess


def stepper(b: Builder, board: Kind, way: ir.Expr) -> Callable[[ir.Expr], ir.Expr]:
    """Gives the next space in that direction."""
    spaces = range(len(board.items) + 1)
    ways = [boards.DIRECTIONS[way - 1]] if isinstance(way, int) else ["", *boards.DIRECTIONS]
    table = b.unit.table(boards.step(board, face, each) for each in ways for face in spaces)
    row = 0 if isinstance(way, int) else b.keep(ir.op("*", way, len(spaces)))
    return lambda space: ir.Load(table, ir.add(row, space))


def ray(b: Builder, expr: t.Op, sink: streams.Sink) -> None:
    board = expr.type.item_kind
    assert board
    origin = b.keep(scalars.scalar(b, expr.args[0]))
    step, space = stepper(b, board, b.atom(scalars.scalar(b, expr.args[1]))), b.keep(origin)
    with b.loop(len(board.items), expr.where) as label:
        b.set(space, step(space))
        b.break_if(ir.op("==", space, 0), label)
        if board.shape == "ring":
            b.break_if(ir.op("==", space, origin), label)
        sink(space)


def each_step(b: Builder, expr: t.Expr, sink: Callable[[ir.Expr, ir.Expr], None]) -> bool:
    """For a short ray, perhaps cut by `while`: takes a fixed number of steps, with no branch.

    The sink gets each space, and whether it is still part of the ray. Gives whether this applied.
    """
    cut = expr if isinstance(expr, t.Each) and expr.name == "while" else None
    walk, board = simplify(b.unit, cut.source if cut else expr), expr.type.item_kind
    if not (isinstance(walk, t.Op) and walk.name == "ray" and board and board.shape == "grid"):
        return False
    longest = max(max(boards.column_and_row(item)) for item in board.items) - 1
    if longest > _LONGEST_UNROLLED or (cut and not is_harmless(b.unit, cut.body)):
        return False
    space, is_on = b.keep(scalars.scalar(b, walk.args[0])), b.keep(1)
    step = stepper(b, board, b.atom(scalars.scalar(b, walk.args[1])))
    with b.counting(0, longest, longest, expr.where):
        b.set(space, step(space))
        b.set(is_on, ir.op("&", is_on, ir.op("!=", space, 0)))
        b.set(is_on, ir.op("&", is_on, streams.passes(b, [cut] if cut else [], space)))
        sink(space, is_on)
    return True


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
