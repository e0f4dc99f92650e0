"""Lowers the operators that make one number, truth or item of others."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import calls, fields, speculation
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.lower.simplify import Counted
from playspec.compiler.lower.speculation import (
    guarded,
    is_filtered,
    is_never_none,
    is_safe_to_speculate,
)
from playspec.compiler.subset import cell
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.model.components import LARGEST, SMALLEST

# Each with its operator in the IR.
_ARITHMETIC = {ops.ADD: "+", ops.SUBTRACT: "-", ops.MULTIPLY: "*"}
_DIVISIONS = {ops.DIVIDE: "//", ops.MODULO: "%"}
_UNCHECKED = {ops.SMALLER: "min", ops.LARGER: "max"}


@SCALARS.lowers(t.Const)
def _constant(b: Builder, expr: t.Const) -> ir.Expr:
    assert isinstance(expr.value, int), expr
    return expr.value


@SCALARS.lowers(t.Local)
def _local(b: Builder, expr: t.Local) -> ir.Expr:
    return b.scalar_of(expr.var)


@SCALARS.lowers(t.Bind)
def _bind(b: Builder, expr: t.Bind) -> ir.Expr:
    with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
        return b.scalar(expr.body)


@SCALARS.lowers(Counted)
def _counted(b: Builder, expr: Counted) -> ir.Expr:
    b.count(expr.count.about, b.title, expr.where)
    return 0


def in_range(b: Builder, expr: t.Expr, value: ir.Expr) -> ir.Expr:
    """The value, with a check for overflow unless the bounds of `expr` rule that out."""
    low, high = b.unit.bounds.unchecked(expr)
    if low < SMALLEST or high > LARGEST:
        value = b.atom(value)
        overflows = ir.op(">>", ir.op("-", value, SMALLEST), 32)
        message = f"This overflows to {{}}. Numbers run from {SMALLEST:,} to {LARGEST:,}."
        b.refuse(overflows, expr.where, message, value)
    return value


@SCALARS.lowers(*_UNCHECKED)
def _unchecked(b: Builder, expr: t.Op) -> ir.Expr:
    return ir.op(_UNCHECKED[expr.operator], *map(b.scalar, expr.args))


@SCALARS.lowers(*_ARITHMETIC)
def _arithmetic(b: Builder, expr: t.Op) -> ir.Expr:
    return in_range(b, expr, ir.op(_ARITHMETIC[expr.operator], *map(b.scalar, expr.args)))


@SCALARS.lowers(*_DIVISIONS)
def _division(b: Builder, expr: t.Op) -> ir.Expr:
    left, right = b.scalar(expr.args[0]), b.atom(b.scalar(expr.args[1]))
    b.refuse(ir.op("==", right, 0), expr.where, "This divides by zero.")
    return 0 if right == 0 else in_range(b, expr, ir.op(_DIVISIONS[expr.operator], left, right))


@SCALARS.lowers(ops.NOT)
def _not(b: Builder, expr: t.Op) -> ir.Expr:
    return ir.op("==", b.scalar(expr.args[0]), 0)


@SCALARS.lowers(ops.IF)
def _if(b: Builder, expr: t.Op) -> ir.Expr:
    condition, result = b.scalar(expr.args[0]), b.fresh()
    with b.when(condition):
        b.set(result, b.scalar(expr.args[1]))
    with b.otherwise():
        b.set(result, b.scalar(expr.args[2]))
    return result


@SCALARS.lowers(ops.AND, ops.OR, ops.EITHER)
def _short_circuit(b: Builder, expr: t.Op) -> ir.Expr:
    first, second, is_and = b.scalar(expr.args[0]), expr.args[1], expr.operator is ops.AND
    eager = guarded(expr.args[0], second) if is_and else second
    if expr.operator is not ops.EITHER and is_safe_to_speculate(b.unit, eager):
        return ir.op("&" if is_and else "|", first, b.scalar(eager))
    result = b.keep(first)
    with b.when(result) if is_and else b.unless(result):
        b.set(result, b.scalar(second))
    return result


@SCALARS.lowers(ops.FIT)
def _fit(b: Builder, expr: t.Op) -> ir.Expr:
    (source,) = expr.args
    value = b.atom(b.scalar(source))
    if not expr.type.bounds:
        if is_never_none(source):
            return ir.op("max", value, 1) if is_filtered(source) else value
        b.refuse(ir.op("==", value, 0), expr.where, f"This is none, and a {expr.type} is needed.")
        return value
    (low, high), (least, most) = expr.type.bounds, b.unit.bounds.interval(source)
    if least < low or most > high:
        outside = ir.op("|", ir.op("<", value, low), ir.op("<", high, value))
        b.refuse(outside, expr.where, f"This is {{}}, which is outside {expr.type}.", value)
    return value


@SCALARS.lowers(ops.FACE, ops.NAME_OF)
def _face(b: Builder, expr: t.Op) -> ir.Expr:
    (item,) = expr.args
    return fields.face_of(b, item.type.kind, b.scalar(item))


@SCALARS.lowers(ops.IDENTICAL)
def _identical(b: Builder, expr: t.Op) -> ir.Expr:
    kind, (one, other) = expr.args[0].type.kind, (b.keep(b.scalar(each)) for each in expr.args)
    names = ir.op("==", fields.face_of(b, kind, one), other)
    is_named = ir.op("==", fields.face_of(b, kind, other), one)
    return ir.op("|", ir.op("==", one, other), ir.op("|", names, is_named))


@SCALARS.lowers(ops.ORDINAL)
def _ordinal(b: Builder, expr: t.Op) -> ir.Expr:
    return ir.add(_face(b, expr), -1)


@SCALARS.lowers(ops.OWNER_OF, ops.CARRIED_BY)
def _owner(b: Builder, expr: t.Op) -> ir.Expr:
    place = fields.place_of(b, expr.args[0], is_looked_at=expr.operator.locates_piece)
    return cell("place_owner", place)


@SCALARS.lowers(ops.HOLDER_OF)
def _holder(b: Builder, expr: t.Op) -> ir.Expr:
    return cell("place_holder", b.scalar(expr.args[0]))


@SCALARS.lowers(ops.HAS_LOST)
def _has_lost(b: Builder, expr: t.Op) -> ir.Expr:
    return fields.has_lost(b, b.scalar(expr.args[0]))


@SCALARS.lowers(ops.SEAT_AFTER)
def _seat_after(b: Builder, expr: t.Op) -> ir.Expr:
    player, steps = map(b.scalar, expr.args)
    seats = b.unit.book.seats
    if isinstance(steps, int) and speculation.has_fixed_ring(b.unit):
        later = b.keep(ir.add(player, steps % seats))
        return ir.select(ir.op("<=", later, seats), later, ir.add(later, -seats))
    return b.call("seat_after", player, steps)


@SCALARS.lowers(ops.DUE)
def _due(b: Builder, expr: t.Op) -> ir.Expr:
    return ir.add(cell("time"), ir.op("max", 0, b.scalar(expr.args[0])))


@SCALARS.lowers(ops.IS_LATE)
def _is_late(b: Builder, expr: t.Op) -> ir.Expr:
    return ir.op("&", ir.op(">>", cell("late"), b.scalar(expr.args[0])), 1)


@SCALARS.lowers(ops.FORM)
def _form(b: Builder, expr: t.Op) -> ir.Expr:
    return b.call("form_of", *map(b.scalar, expr.args))


@SCALARS.lowers(ops.ROLL)
def _roll(b: Builder, expr: t.Op) -> ir.Expr:
    sides = b.atom(b.scalar(expr.args[0]))
    b.refuse(ir.op("<", sides, 1), expr.where, "A die cannot have {} sides.", sides)
    b.unit.allow_outcomes(b.unit.bounds.interval(expr.args[0])[1])
    return b.call("roll", sides, int(not b.unit.analysis.flow.is_secret(expr)), _purpose(b))


def _purpose(b: Builder) -> int:
    """A note with the name of what the statement sets."""
    match b.statement:
        case t.Assign(target=t.Read(field=field)):
            name = field.name
        case t.Assign(target=t.Local(var=var)) | t.Let(var=var):
            name = var.name
        case _:
            return 0
    return 1 + b.unit.note(Note("purpose", [str(name)], [], 0)) if name.isidentifier() else 0
