"""Stops a game that puts something past the limit of a board that grows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import truth
from playspec.dsl.kinds import Kind, item_type
from playspec.errors import Location


def _is_past(b: Builder, board: Kind, space: ir.Expr) -> ir.Expr:
    past = (int(boards.steps_from_centre(board, *at) > board.grows) for at in board.coordinates)
    return ir.Load(b.unit.table([0, *past]), space)


def _refuse(b: Builder, board: Kind, bad: ir.Expr, where: Location) -> None:
    message = (
        f"{board.name} has reached its limit: this is {board.grows + 1} spaces from its centre. "
        "Give it a larger 'grows'."
    )
    b.refuse(bad, where, message)


def refuse_place_past_limit(b: Builder, place: t.Expr, number: ir.Expr) -> None:
    if isinstance(place, t.Read) and (board := place.field.holder).grows:
        space = ir.add(number, 1 - b.unit.layout.fields[place.field].first_place)
        _refuse(b, board, _is_past(b, board, space), place.where)


def refuse_shape_past_limit(b: Builder, board: Kind, near: ir.Expr, where: Location) -> None:
    """A shape that overhangs is a fault if `near`, which is under or beside it, is in use.

    Elsewhere it is only not offered, since a board without an edge has no end of such places.
    """
    message = (
        f"{board.name} has reached its limit: beside the spaces in use, this shape would lie over "
        f"{board.grows + 1} spaces from its centre. Give it a larger 'grows'."
    )
    var = t.Var("near", item_type(board))
    b.define(var, near)
    for field in board.fields.values():
        if field.origin == "spec" and not field.is_constant:
            read = t.Read(where, field.type, field, t.local(var, where))
            is_used = b.scalar(truth(read)) if field.place else _has_changed(b, read)
            b.refuse(is_used, where, message)


def _has_changed(b: Builder, read: t.Read) -> ir.Expr:
    start = t.Const(read.where, read.type, read.field.start(1))
    same = t.boolean(ops.SAME if read.type.is_list else ops.EQUAL, read, start)
    return ir.op("==", b.scalar(same), 0)


def assign_within_limit(
    b: Builder, node: t.Assign, store: Callable[[Builder, t.Assign], None]
) -> None:
    """A field out there may be given the value that it has, so that a loop can clear them all."""
    target = node.target
    if not isinstance(target, t.Read) or target.field.origin != "spec":
        return store(b, node)
    holder, named, where = target.field.holder, target.type.kind, target.where
    if not holder.grows and not (named and named.grows):
        return store(b, node)
    var = t.Var("holder", target.item.type)
    b.define(var, item := b.keep(b.scalar(target.item)))
    read = replace(target, item=t.local(var, where))
    value = t.rewrite(node.value, lambda each: read if each is target else each)
    store(b, replace(node, target=read, value=value))
    if named and named.grows:
        _refuse(b, named, _is_past(b, named, b.scalar(read)), node.value.where)
    if holder.grows:
        with b.when(_is_past(b, holder, item)):
            _refuse(b, holder, _has_changed(b, read), where)
