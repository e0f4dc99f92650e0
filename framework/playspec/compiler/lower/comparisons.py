"""Lowers comparisons. One of a count with a number stops counting once its outcome is sure."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import calls, reductions
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.harmless import is_harmless, is_harmless_rule
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.lower.sets import counting
from playspec.compiler.lower.sets.stages import has_each_once, lacks_none
from playspec.compiler.lower.simplify import inlined, simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t

_SIGNS = {ops.EQUAL: "==", ops.UNEQUAL: "!=", ops.LESS: "<", ops.AT_MOST: "<="}
_FEWEST_WORTH_STOPPING = 17  # elements


@SCALARS.lowers(*_SIGNS)
def _comparison(b: Builder, expr: t.Op) -> ir.Expr:
    def side(own: t.Expr, other: t.Expr) -> ir.Expr:
        limit = b.unit.constant(other) if own.type.base == "int" else None
        if isinstance(limit, int) and limit >= 0 and (count := stoppable_count(b.unit, own)):
            return _count_up_to(b, count, limit + 1)
        return b.scalar(own)

    left, right = expr.args
    return ir.op(_SIGNS[expr.operator], side(left, right), side(right, left))


def stoppable_count(unit: Unit, number: t.Expr) -> t.Expr | None:
    """The number as a `count` inside any `Bind`s, if stopping early would spare work."""
    match number := simplify(unit, number):
        case t.Apply():
            body = inlined(unit, number)  # where a fault would lose the name of its rule
            is_fit = body and _of_a_flood(unit, body) and is_harmless_rule(unit, number.rule)
            return body if is_fit else None
        case t.Op(operator=ops.COUNT, args=(source,)):
            is_long = unit.bounds.length(source) >= _FEWEST_WORTH_STOPPING
            is_worth_it = is_long and reductions.is_counted_one_by_one(unit, source)
            found = _of_a_flood(unit, number) or (is_worth_it and is_harmless(unit, number))
            return number if found else None
    return None


def _of_a_flood(unit: Unit, number: t.Expr) -> bool:
    while isinstance(number, t.Bind):
        number = number.body
    return any(
        counting.grows_with_a_flood(unit, each)
        and has_each_once(unit, each)
        and lacks_none(unit, each)
        for each in t.operands(number, ops.COUNT)
    )


def _count_up_to(b: Builder, count: t.Expr, enough: int) -> ir.Expr:
    if isinstance(count, t.Bind):
        with b.binding(count.var, calls.value_of(b, count.value, count.var)):
            return _count_up_to(b, count.body, enough)
    source = t.unwrapped(count, ops.COUNT)
    if _of_a_flood(b.unit, count):
        return counting.count_up_to(b, source, enough)
    total = b.keep(0)

    def add(_: ir.Expr) -> None:
        b.set(total, ir.add(total, 1))
        b.break_if(ir.op("==", total, enough), done)

    with b.block() as done:
        b.each(source, add, is_small=True)
    return total
