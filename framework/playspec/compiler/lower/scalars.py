"""Lowers expressions whose value is one number, truth or item."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.flow import HasMoves
from playspec.compiler.lower import calls, fields, reductions, walks
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.moves import listing
from playspec.compiler.lower.simplify import Counted, simplify
from playspec.compiler.lower.speculation import is_filtered, is_harmless, is_never_none
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.kinds import LARGEST, SMALLEST

_DIRECT = {"==": "==", "!=": "!=", "<": "<", "<=": "<=", "smaller": "min", "larger": "max"}


def scalar(b: Builder, expr: t.Expr) -> ir.Expr:
    match expr := simplify(b.unit, expr):
        case t.Const(value=int(value)):
            return value
        case t.Local():
            return b.scalar_of(expr.var)
        case t.Read():
            return fields.read_scalar(b, expr)
        case t.Bind():
            with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
                return scalar(b, expr.body)
        case t.Each():
            return reductions.extreme(b, expr)
        case t.Apply() | t.Foreign():
            return calls.evaluate(b, expr)
        case t.LiesIn():
            return fields.lies_in(b, expr)
        case Counted():
            b.count(expr.count.about, b.title, expr.where)
            return 0
        case HasMoves():
            return listing.has_moves(b, expr)
    assert isinstance(expr, t.Op), expr
    if expr.name in reductions.REDUCTIONS:
        return reductions.REDUCTIONS[expr.name](b, expr)
    if expr.name in ("and", "or", "either", "if"):
        return _choose(b, expr)
    if expr.name in ("+", "-", "*", "//", "%"):
        return _arithmetic(b, expr)
    if expr.name in _DIRECT:
        return ir.op(_DIRECT[expr.name], *(scalar(b, arg) for arg in expr.args))
    return _operate(b, expr, expr.args[0])


def in_range(b: Builder, expr: t.Expr, value: ir.Expr) -> ir.Expr:
    low, high = b.unit.bounds.unchecked(expr)
    if low < SMALLEST or high > LARGEST:
        value = b.atom(value)
        overflows = ir.op(">>", ir.op("-", value, SMALLEST), 32)
        message = f"This overflows to {{}}. Numbers run from {SMALLEST:,} to {LARGEST:,}."
        b.refuse(overflows, expr.where, message, value)
    return value


def _arithmetic(b: Builder, expr: t.Op) -> ir.Expr:
    left, right = (scalar(b, arg) for arg in expr.args)
    if expr.name in ("//", "%"):
        right = b.atom(right)
        b.refuse(ir.op("==", right, 0), expr.where, "This divides by zero.")
        if right == 0:
            return 0
    return in_range(b, expr, ir.op(expr.name, left, right))


def _choose(b: Builder, expr: t.Op) -> ir.Expr:
    first = scalar(b, expr.args[0])
    if expr.name == "if":
        result = b.fresh()
        with b.when(first):
            b.set(result, scalar(b, expr.args[1]))
        with b.otherwise():
            b.set(result, scalar(b, expr.args[2]))
        return result
    if expr.name != "either" and is_harmless(b.unit, expr.args[1]):
        return ir.op("&" if expr.name == "and" else "|", first, scalar(b, expr.args[1]))
    result = b.keep(first)
    with b.when(result) if expr.name == "and" else b.unless(result):
        b.set(result, scalar(b, expr.args[1]))
    return result


def _fit(b: Builder, expr: t.Op, source: t.Expr) -> ir.Expr:
    value = b.atom(scalar(b, source))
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


def _operate(b: Builder, expr: t.Op, first: t.Expr) -> ir.Expr:
    kind = first.type.kind
    match expr.name:
        case "fit":
            return _fit(b, expr, first)
        case "truth" if first.type.is_list:
            return reductions.is_filled(b, first)
        case "truth" if isinstance(first, t.Read):
            return ir.op("!=", fields.read_scalar(b, first, is_looked_at=False), 0)
        case "truth":
            return ir.op("!=", scalar(b, first), 0)
        case "not":
            return ir.op("==", scalar(b, first), 0)
        case "face":
            return fields.face_of(b, kind, scalar(b, first))
        case "ordinal":
            return ir.add(fields.face_of(b, kind, scalar(b, first)), -1)
        case "peek":
            assert isinstance(first, t.Read)
            b.peek(reductions.size(b, first))
            return 1
        case "owner_of" | "carried_by":
            place = fields.place_of(b, first, is_looked_at=expr.name == "owner_of")
            return cell("place_owner", place)
        case "holder_of":
            return cell("place_holder", scalar(b, first))
        case "has_lost":
            return fields.has_lost(b, scalar(b, first))
        case "due":
            return ir.add(cell("time"), ir.op("max", 0, scalar(b, first)))
        case "roll":
            sides = b.atom(scalar(b, first))
            b.refuse(ir.op("<", sides, 1), expr.where, "A die cannot have {} sides.", sides)
            return b.call("roll", sides)
        case "seat_after":
            return b.call("seat_after", scalar(b, first), scalar(b, expr.args[1]))
    assert kind
    space, by = b.atom(scalar(b, first)), b.atom(scalar(b, expr.args[1]))
    if expr.name == "step":
        return walks.stepper(b, kind, by)(space)
    size, moved = len(kind.items), b.keep(ir.add(space, by))
    if kind.shape == "ring":
        return ir.add(ir.op("%", ir.add(moved, -1), size), 1)
    return ir.select(ir.op("&", ir.op("<", 0, moved), ir.op("<=", moved, size)), moved, 0)
