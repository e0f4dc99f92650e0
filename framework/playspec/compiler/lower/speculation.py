"""Finds tests that can be worked out whether or not they are needed.

In random play a filter's outcome cannot be predicted, and a wrong guess by the processor costs
more than the test. So a test that is cheap and cannot fault is made without a branch. It may
then meet a none that another filter drops. Its outcome is thrown away, and the first item stands
in for that none wherever a stray value could lead outside the state.
"""

from __future__ import annotations

from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t

_MOST_NODES = 30


def is_never_none(expr: t.Expr) -> bool:
    if not expr.type.optional:
        return expr.type.base != "none"
    if not isinstance(expr, t.Local) or expr.var.is_assigned:
        return False
    if expr.var.origin:
        return is_never_none(expr.var.origin)
    return is_filtered(expr)


def is_filtered(expr: t.Expr) -> bool:
    """Whether it is drawn from a collection that a filter has rid of none."""
    kind = expr.type.kind
    source = expr.var.drawn_from if isinstance(expr, t.Local) and kind and kind.items else None
    while isinstance(source, t.Each) and source.name in (t.Iteration.WHERE, t.Iteration.WHILE):
        if any(drops_none(test, source.var) for test in t.conjuncts(source.body)):
            return True
        source = source.source
    return False


def drops_none(test: t.Expr, var: t.Var) -> bool:
    return any(
        isinstance(each, t.Local) and each.var is var for each in t.operands(test, ops.TRUTH)
    )


def guarded(guard: t.Expr, expr: t.Expr) -> t.Expr:
    """An expression that counts only if `guard` holds, as in `x and x.stone`, without its checks
    for the nones that the guard rules out."""
    tested = (each for part in t.conjuncts(guard) for each in t.operands(part, ops.TRUTH))
    present = {each.var for each in tested if isinstance(each, t.Local)}

    def unchecked(node: t.Node) -> t.Node:
        match node:
            case t.Op(operator=ops.FIT, args=(t.Local(var=var) as item,)) if var in present:
                if (kind := node.type.kind) and kind.items:
                    first = t.Const(node.where, node.type, 1)
                    return t.Op(node.where, node.type, ops.LARGER, (item, first))
        return node

    return t.rewrite(expr, unchecked) if present else expr


def has_fixed_ring(unit: Unit) -> bool:
    """Whether every player has a seat, and keeps it."""
    return len(unit.book.kinds["Player"].items) == unit.analysis.fixed_seats


def is_safe_to_speculate(unit: Unit, expr: t.Expr) -> bool:
    return _size(unit, expr) <= _MOST_NODES


def _size(unit: Unit, expr: t.Expr) -> int:
    expr = simplify(unit, expr)
    parts: tuple[t.Expr, ...] | None = None
    if isinstance(expr, t.Const | t.Local):
        parts = ()
    elif isinstance(expr, t.Read):
        field = expr.field
        is_direct = field.is_constant or not field.holder.has_copies
        parts = (expr.item,) if is_direct and not field.is_hidden else None
    elif pair := t.operands(expr, ops.CONTAINS):
        is_marked = isinstance(pair[0], t.Local) and pair[0].var in unit.marked
        parts = pair[1:] if is_marked else None
    elif pair := t.operands(expr, ops.SEAT_AFTER):
        parts = pair if has_fixed_ring(unit) and isinstance(pair[1], t.Const) else None
    elif isinstance(expr, t.Op):
        always_fits = (
            expr.operator is ops.FIT and not expr.type.bounds and is_never_none(expr.args[0])
        )
        parts = expr.args if always_fits or expr.operator.is_safe_to_speculate else None
    if parts is None or expr.type.is_list:
        return _MOST_NODES + 1
    return 1 + sum(_size(unit, part) for part in parts)
