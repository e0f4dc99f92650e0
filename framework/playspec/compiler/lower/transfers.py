"""Lowers `move`."""

from __future__ import annotations

from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.lower import audiences, calls, fields, growth, runs, secret_order
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.lowerings import STATEMENTS
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT
from playspec.runtime.places import FULL


@STATEMENTS.lowers(t.Transfer)
def transfer(b: Builder, node: t.Transfer) -> None:
    kind, pieces = node.place.type.item_kind, simplify(b.unit, node.pieces)
    assert kind
    audiences.refresh_places(b, kind)
    count = b.keep(ir.op("max", 0, b.scalar(node.count))) if node.count else None
    place = b.keep(fields.place_number(b, node.place))
    is_random = count is not None and pieces.type.order == "none" and not _are_alike(pieces)

    def move(piece: ir.Expr) -> None:
        growth.refuse_place_past_limit(b, node.place, place)
        if not t.is_place(pieces):
            piece = fields.real_piece(b, kind, piece, pieces.where)
        source = b.call(
            "transfer", b.number_of(kind), piece, place, int(node.to_back), int(is_random)
        )
        may_be_shown = kind.is_secret and b.unit.analysis.has_reveals
        if is_random and may_be_shown and not b.unit.book.is_of_revision_1:
            b.call("lose_sight", b.number_of(kind), piece)
        if not isinstance(node.place, t.Read) or node.place.field.place == "slot":
            b.refuse(ir.op("==", source, FULL), node.where, "This slot already holds a piece.")
        if node.then:
            with b.when(ir.op("!=", source, place)):
                calls.call_rule(b, node.then, node.where, piece, source, place)

    if count is None:
        secret_order.each_to_move(b, node, pieces, move)
    elif isinstance(pieces, t.Read) and pieces.field.place:
        _draw(b, node, pieces, count, move)
    elif not is_random:
        wanted = t.Var("count", INT, origin=t.Op(node.where, INT, ops.COUNT, (pieces,)))
        ends = t.Const(node.where, INT, 0), t.local(wanted, node.where)
        with b.binding(wanted, count):
            some = t.Op(node.where, pieces.type, ops.SLICE, (pieces, *ends))
            runs.each_of_run(b, secret_order.picked(b, some, [node]).run, pieces, move)
    else:
        copy = runs.snapshot(b, pieces)
        b.set(count, ir.op("min", count, copy.length))
        b.call("pick_some", b.number_of(kind), copy.start, copy.length, count)
        b.set(copy.length, count)
        runs.each_of_run(b, copy.run, pieces, move)


def _are_alike(pieces: t.Expr) -> bool:
    """If nothing can tell them apart, taking some needs no chance."""
    kind = pieces.type.item_kind
    assert kind
    return bool(t.operands(pieces, ops.MATCHING)) and not kind.copies_can_differ


def _draw(b: Builder, node: t.Transfer, source: t.Read, count: str, move: Sink) -> None:
    kind, holder = source.field.contents, t.Var("holder", source.item.type)
    b.define(holder, b.keep(b.scalar(source.item)))
    source = replace(source, item=t.local(holder, source.where))
    number, place = b.number_of(kind), b.keep(fields.place_number(b, source))
    most = len(kind.pieces)
    is_other_place = isinstance(node.place, t.Read) and node.place.field is not source.field
    may_come_round = node.then or source.field.refills_from or not is_other_place
    if node.count and may_come_round and not b.unit.book.is_of_revision_1:
        most = max(b.unit.bounds.interval(node.count)[1], 0)
    with b.block() as exhausted, b.counting(0, ir.op("min", count, most), most, node.where):
        if refill := source.field.refills_from:
            with b.unless(b.call("place_size", number, place)):
                item = source.item if refill.holder is source.field.holder else None
                spare = t.Read(node.where, refill.type, refill, item or t.Const(node.where, INT, 1))
                transfer(b, t.Transfer(node.where, spare, None, source, then=node.then))
                with b.when(b.call("place_size", number, place)):
                    b.call("shuffle", number, place)
        piece = b.call("next_draw", number, place)
        b.break_if(ir.op("==", piece, 0), exhausted)
        move(piece)
