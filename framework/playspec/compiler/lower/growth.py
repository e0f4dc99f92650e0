"""Stops a game that puts something past the limit of a board that grows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind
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
            start = t.Const(where, read.type, target.field.start(1))
            same = t.boolean(ops.SAME if read.type.is_list else ops.EQUAL, read, start)
            _refuse(b, holder, ir.op("==", b.scalar(same), 0), where)
