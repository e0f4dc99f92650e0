"""Lowers `connected` and `groups` where their order matters, as a breadth-first search."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import fields, runs, walks
from playspec.compiler.lower.builder import Builder, Sink, Span
from playspec.compiler.lower.lowerings import STREAMS
from playspec.compiler.lower.sets import bitsets, floods, links
from playspec.compiler.lower.sets.words import Bits
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def _unvisited(b: Builder, spaces: Span | Bits, expr: t.Op) -> Span:
    """A flag for each space of the board, set for those given."""
    assert expr.type.item_kind
    size = len(expr.type.item_kind.faces) // 16 + 1
    if isinstance(spaces, Bits):
        flags, words = b.buffer(size), [b.atom(each) for each in (0, *spaces.words(), 0)]
        for index in range(size):
            below, word = words[index // 4], words[index // 4 + 1]
            raised = ir.op("|", ir.op("<<", word, 1), ir.op(">>", below, 63))
            b.set(flags.at(index), ir.op("&", ir.op(">>", raised, index % 4 * 16), 0xFFFF))
        return flags

    def note(space: ir.Expr) -> None:
        cell, bit = walks.flag(b, flags, space)
        b.set(cell, ir.op("|", cell, bit))

    flags = walks.zeros(b, size, expr.where)
    runs.each_of_run(b, spaces.run, expr, note)
    return flags


def _flood(b: Builder, flags: Span, start: ir.Expr, expr: t.Op) -> Span:
    board, where = expr.type.item_kind, expr.where
    assert board
    has_links = expr.operator in (ops.CONNECTED_BY, ops.GROUPS_BY)
    ways = walks.function(expr.args[-1]) if has_links else None
    reached, var = b.buffer(len(board.faces)), ways.var if ways else t.Var("space", expr.type.each)
    field = board.fields["(neighbours)"]
    near = t.Read(where, field.type, field, t.local(var, where))

    def visit(space: ir.Expr) -> None:
        """A space that is not new is written too, and then overwritten, which spares a branch."""
        cell, bit = walks.flag(b, flags, space)
        fresh = b.keep(ir.op("&", cell, bit))
        b.set(cell, ir.op("^", cell, fresh))
        b.set(reached.at(reached.length), space)
        b.set(reached.length, ir.add(reached.length, ir.op("!=", fresh, 0)))

    visit(start)
    done = b.keep(0)
    with b.loop(reached.capacity, where) as label:
        b.break_if(ir.op("==", done, reached.length), label)
        with b.binding(var, b.keep(reached.at(done))):
            if ways:
                b.each(ways.body, visit, is_small=True)
            else:
                runs.each_of_run(b, fields.read_run(b, near), near, visit)
        b.set(done, ir.add(done, 1))
    return reached


@STREAMS.lowers(ops.CONNECTED, ops.CONNECTED_BY)
def _connected(b: Builder, expr: t.Op, sink: Sink) -> None:
    start, room = b.keep(b.scalar(expr.args[0])), expr.args[1]
    is_set = links.is_small_board(expr.type.item_kind) and bitsets.is_set(b.unit, room)
    flags = _unvisited(b, bitsets.bits(b, room) if is_set else runs.span(b, room), expr)
    runs.each_of_run(b, _flood(b, flags, start, expr).run, expr, sink)


@STREAMS.lowers(ops.GROUPS, ops.GROUPS_BY)
def _groups(b: Builder, expr: t.Op, sink: Sink) -> None:
    if bitsets.is_set(b.unit, expr.args[0]) and (ways := links.of_flood(b.unit, expr)):
        return floods.each_group(b, bitsets.bits(b, expr.args[0]), ways, sink)
    spaces = runs.span(b, expr.args[0])
    flags = _unvisited(b, spaces, expr)

    def lead(space: ir.Expr) -> None:
        with b.when(ir.op("&", *walks.flag(b, flags, space))):
            _flood(b, flags, space, expr)
            sink(space)

    runs.each_of_run(b, spaces.run, expr, lead)
