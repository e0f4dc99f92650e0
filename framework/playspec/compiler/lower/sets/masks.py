"""Works out a test for all the pieces of a kind at once, as a word for every 64 of them."""

from __future__ import annotations

import operator
from itertools import accumulate

from playspec.compiler import ir
from playspec.compiler.layout import as_words, words_of, zone_words
from playspec.compiler.lower.sets.recipes import Mask, Recipe, Work
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind, list_type

_SIGNS = {ops.EQUAL: "==", ops.UNEQUAL: "!=", ops.LESS: "<", ops.AT_MOST: "<="}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">="}
_OPPOSITE = {"!=": "==", ">": "<=", ">=": "<"}
_LARGEST_TABLE = 2048


def fixed(unit: Unit, words: list[int], first: ir.Expr = 0) -> Mask:
    def word(index: ir.Expr) -> ir.Expr:
        at = ir.add(first, index)
        return words[at] if isinstance(at, int) else ir.Load(unit.table(words), at)

    return word


def negated(mask: Mask) -> Mask:
    return lambda index: ir.op("^", mask(index), -1)


def joined(sign: str, one: Mask, other: Mask) -> Mask:
    return lambda index: ir.op(sign, one(index), other(index))


def recipe(unit: Unit, test: t.Expr, var: t.Var) -> Recipe | None:
    """How to test every value of `var` at once, if that can be done."""
    if (test, var) not in unit.recipes:
        unit.recipes[test, var] = _recipe(unit, simplify(unit, test), var, may_fault=True)
    return unit.recipes[test, var]


def safe_recipe(unit: Unit, test: t.Expr, var: t.Var) -> Recipe | None:
    """One that may be followed even where the test would not have been reached."""
    return _recipe(unit, simplify(unit, test), var, may_fault=False)


def _recipe(unit: Unit, test: t.Expr, var: t.Var, *, may_fault: bool) -> Recipe | None:
    kind = var.type.kind
    assert kind
    if (outcomes := _data(unit, test, var)) is not None:
        passing = (piece for piece, holds in zip(kind.pieces, outcomes, strict=True) if holds)
        mask = fixed(unit, words_of(kind, passing))
        return lambda _: mask
    if not t.uses(test, var):
        return _for_all(test) if is_safe_to_speculate(unit, test) else None
    if field := _own_field(unit, t.unwrapped(test, ops.TRUTH), var):
        return lambda _: _plane(unit, field, "!=", 0)
    match test:
        case t.Op(operator=ops.NOT, args=(subject,)):
            inner = _recipe(unit, simplify(unit, subject), var, may_fault=may_fault)
            return inner and (lambda work: negated(inner(work)))
        case t.Op(operator=ops.AND | ops.OR):
            one, other = (safe_recipe(unit, each, var) for each in test.args)
            sign = "&" if test.operator is ops.AND else "|"
            return one and other and (lambda work: joined(sign, one(work), other(work)))
        case t.Op(args=(left, right)) if sign := _SIGNS.get(test.operator, ""):
            if t.uses(right, var):
                left, right, sign = right, left, _MIRRORED[sign]
            is_shared = not t.uses(right, var) and not _has_chance(right)
            if is_shared and (may_fault or is_safe_to_speculate(unit, right)):
                return _comparison(unit, left, var, sign, right)
    return None


def _for_all(test: t.Expr) -> Recipe:
    def follow(work: Work) -> Mask:
        word = ir.op("-", 0, work(test))
        return lambda _: word

    return follow


def _has_chance(expr: t.Expr) -> bool:
    return any(isinstance(n, t.Op) and n.operator.is_chance for n in t.walk(expr))


def _data(unit: Unit, expr: t.Expr, var: t.Var) -> tuple[int, ...] | None:
    """Its value for each piece, if that needs no state."""
    kind, named = var.type.kind, t.unwrapped(expr, ops.FACE)
    assert kind
    if named is not expr and isinstance(named, t.Local) and named.var is var:
        return kind.faces[kind.pieces.start :]  # as in every card's own rule, so it must be quick
    pieces = t.Const(expr.where, list_type(var.type), tuple(kind.pieces))
    found = unit.constant(
        t.Each(expr.where, list_type(expr.type), t.Iteration.MAP, pieces, var, expr)
    )
    return found if isinstance(found, tuple) else None


def _own_field(unit: Unit, expr: t.Expr, var: t.Var) -> Field | None:
    """For `var.field`, where the field has planes."""
    read = t.unwrapped(expr, ops.FACE)
    if not isinstance(read, t.Read) or not unit.layout.fields[read.field].planes:
        return None
    item = t.unwrapped(read.item, ops.FIT)
    return read.field if isinstance(item, t.Local) and item.var is var else None


def _comparison(unit: Unit, own: t.Expr, var: t.Var, sign: str, shared: t.Expr) -> Recipe | None:
    if sign in ("==", "!=") and (field := _own_field(unit, own, var)):
        return lambda work: _plane(unit, field, sign, work(shared))
    kind, data = var.type.kind, _data(unit, own, var)
    if not kind or not data or (max(data) - min(data) + 3) * zone_words(kind) > _LARGEST_TABLE:
        return None
    return lambda work: by_data(unit, kind, data, sign, work(shared))


def _plane(unit: Unit, field: Field, sign: str, face: ir.Expr) -> Mask:
    if sign == "!=":
        return negated(_plane(unit, field, "==", face))
    first = ir.add(ir.op("*", face, zone_words(field.holder)), unit.layout.fields[field].planes)
    return lambda index: ir.Load("words", ir.add(first, index))


def by_data(unit: Unit, kind: Kind, data: tuple[int, ...], sign: str, value: ir.Expr) -> Mask:
    """The pieces whose data compares so with the value, from a table with a row for each value."""
    if sign in _OPPOSITE:
        return negated(by_data(unit, kind, data, _OPPOSITE[sign], value))
    low, high = min(data, default=0) - 1, max(data, default=0) + 1
    rows = [0] * (high - low + 1)
    for bit, own in enumerate(data):
        rows[own - low + (sign == "<")] |= 1 << bit
    rows = rows if sign == "==" else list(accumulate(rows, operator.or_))
    row = ir.op("-", ir.op("max", low, ir.op("min", value, high)), low)
    words = [word for each in rows for word in as_words(kind, each)]
    return fixed(unit, words, ir.op("*", row, zone_words(kind)))
