"""Counts a collection only as far as it matters, as in `count(XS) > 1` or `not XS`."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import calls
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.sets import floods, links, masks, members
from playspec.compiler.lower.sets.stages import Filter, Same, Spread, last_stage
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def _stage(unit: Unit, expr: t.Expr) -> Same | Filter | Spread | None:
    """One that is cheap enough to be done in each round of a flood."""
    if t.operands(expr, ops.UNION):
        return Same(t.unwrapped(expr, ops.UNION))
    stage = last_stage(unit, expr)
    if isinstance(stage, Filter) and not masks.safe_recipe(unit, stage.each.body, stage.each.var):
        return None
    return stage


def grows_with_a_flood(unit: Unit, expr: t.Expr) -> bool:
    """Whether it follows from one `connected`, and can only gain pieces as that does."""
    match expr := simplify(unit, expr):
        case t.Bind():
            return grows_with_a_flood(unit, expr.body)
        case t.Op(operator=ops.CONNECTED | ops.CONNECTED_BY):
            return links.of_flood(unit, expr) is not None
    stage = _stage(unit, expr) if links.is_small_board(expr.type.item_kind) else None
    return stage is not None and grows_with_a_flood(unit, stage.source)


def count_up_to(b: Builder, expr: t.Expr, enough: int) -> ir.Expr:
    """How many different pieces it has; but the flood stops once there are enough."""
    total = b.keep(0)

    def watch(pieces: Bits) -> None:
        b.set(total, pieces.is_filled() if enough == 1 else pieces.count())
        b.break_if(ir.op("<=", enough, total), done)

    with b.block() as done:
        _watch(b, expr, watch)
    return total


def _watch(b: Builder, expr: t.Expr, watch: floods.Watch) -> None:
    match expr := simplify(b.unit, expr):
        case t.Bind():
            with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
                _watch(b, expr.body, watch)
        case t.Op(operator=ops.CONNECTED | ops.CONNECTED_BY):
            members.connected(b, expr, watch)
        case _:
            stage = _stage(b.unit, expr)
            assert stage
            _watch(b, stage.source, lambda pieces: watch(members.follow(b, stage, pieces)))
