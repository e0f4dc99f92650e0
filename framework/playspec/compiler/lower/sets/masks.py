"""Works out a test for all the pieces of a kind at once, as a word for every 64 of them."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from functools import partial
from itertools import accumulate, compress

from playspec.compiler import ir
from playspec.compiler.layout import as_words, words_of, zone_words
from playspec.compiler.lower.sets.recipes import Mask, Recipe, Work
from playspec.compiler.lower.simplify import shape_of, simplify
from playspec.compiler.lower.speculation import is_never_none, is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind, Value, list_type

_SIGNS = {ops.EQUAL: "==", ops.UNEQUAL: "!=", ops.LESS: "<", ops.AT_MOST: "<="}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">="}
_OPPOSITE = {"!=": "==", ">": "<=", ">=": "<"}
_LARGEST_TABLE = 2048
_MOST_PAIRS = 64 * 64  # of pieces, for which a test is worked out before play


def fixed(unit: Unit, words: list[int], first: ir.Expr = 0) -> Mask:
    def word(index: ir.Expr) -> ir.Expr:
        at = ir.add(first, index)
        return words[at] if isinstance(at, int) else ir.Load(unit.table(words), at)

    return word


def only(piece: ir.Expr) -> Mask:
    """Of a kind with no copies: just this piece, or nothing for none."""
    bit = ir.add(piece, -1)
    alone = ir.op("<<", 1, ir.op("&", bit, 63))
    return lambda index: ir.select(ir.op("==", ir.op(">>", bit, 6), index), alone, 0)


def negated(mask: Mask) -> Mask:
    return lambda index: ir.op("^", mask(index), -1)


def joined(sign: str, one: Mask, other: Mask) -> Mask:
    return lambda index: ir.op(sign, one(index), other(index))


def recipe_for(unit: Unit, each: t.Each) -> Recipe | None:
    """How to make a filter's test on every element at once, if that can be done."""
    test, var = each.body, each.var
    if (test, var) not in unit.recipes:
        unit.recipes[test, var] = (
            _recipe(unit, simplify(unit, test), var, may_fault=True)
            or _by_cases(unit, test, var, each.source)
            or _by_pairs(unit, test, var)
        )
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


def _data(
    unit: Unit, expr: t.Expr, var: t.Var, known: dict[t.Var, Value] | None = None
) -> tuple[int, ...] | None:
    """Its value for each piece, if that needs no state."""
    kind, named = var.type.kind, t.unwrapped(expr, ops.FACE)
    assert kind
    if named is not expr and isinstance(named, t.Local) and named.var is var:
        return kind.faces[kind.pieces.start :]  # as in every card's own rule, so it must be quick
    pieces = t.Const(expr.where, list_type(var.type), tuple(kind.pieces))
    found = unit.constant(
        t.Each(expr.where, list_type(expr.type), t.Iteration.MAP, pieces, var, expr), known
    )
    return found if isinstance(found, tuple) else None


def _own_field(unit: Unit, expr: t.Expr, var: t.Var) -> Field | None:
    """For `var.field`, where the field has planes."""
    read = t.unwrapped(expr, ops.FACE)
    if not isinstance(read, t.Read) or not unit.layout.fields[read.field].planes:
        return None
    item = t.unwrapped(read.item, ops.FIT)
    return read.field if isinstance(item, t.Local) and item.var is var else None


def _by_cases(unit: Unit, test: t.Expr, var: t.Var, source: t.Expr) -> Recipe | None:
    """For a test of what one field holds, as in `it.man.side == me`: a plane for each case."""
    nodes = list(t.walk(test))
    reads = {n: f for n in nodes if isinstance(n, t.Read) and (f := _own_field(unit, n, var))}
    uses = sum(isinstance(node, t.Local) and node.var is var for node in nodes)
    if len(set(reads.values())) != 1 or len(reads) != uses:
        return None
    (field,), cases = set(reads.values()), {}
    kind = field.type.kind
    for face in range(_is_filled(unit, field, source), len(kind.items) + 1) if kind else (0, 1):
        held = t.Const(test.where, field.type, face)
        case = cases[face] = t.rewrite(test, partial(_replaced, dict.fromkeys(reads, held)))
        if not is_safe_to_speculate(unit, case):
            return None

    def follow(work: Work) -> Mask:
        possible = (face for face, case in cases.items() if unit.constant(case) != 0)
        holds = {face: ir.op("-", 0, work(cases[face])) for face in possible}

        def word(index: ir.Expr) -> ir.Expr:
            found: ir.Expr = 0
            for face, each in holds.items():
                found = ir.op("|", found, ir.op("&", _plane(unit, field, "==", face)(index), each))
            return found

        return word

    return follow


def _replaced(others: Mapping[t.Read, t.Const], node: t.Node) -> t.Node:
    return others.get(node, node) if isinstance(node, t.Read) else node


def _is_filled(unit: Unit, field: Field, pieces: t.Expr) -> bool:
    """Whether its type or a filter makes sure that the field is not none in any of them."""
    match pieces := simplify(unit, pieces):
        case t.Bind():
            return _is_filled(unit, field, pieces.body)
        case t.Each(name=t.Iteration.WHERE | t.Iteration.WHILE):
            tested = (each for c in t.conjuncts(pieces.body) for each in t.operands(c, ops.TRUTH))
            is_tested = any(_own_field(unit, each, pieces.var) is field for each in tested)
            return is_tested or _is_filled(unit, field, pieces.source)
    return not field.type.optional


def _by_pairs(unit: Unit, test: t.Expr, var: t.Var) -> Recipe | None:
    """For a test of only data and one other piece, as in `distance(it, x) == 3`: a row for each."""
    nodes = list(t.walk(test))
    bound = {var, *(node.var for node in nodes if isinstance(node, t.Each | t.Bind))}
    free = {n.var: n for n in nodes if isinstance(n, t.Local) and n.var not in bound}
    other = next(iter(free.values())) if len(free) == 1 else None
    kind, others = var.type.kind, other and other.type.kind
    if not (kind and other and others and is_never_none(other)):
        return None
    if len(kind.pieces) * (len(others.faces) - 1) > _MOST_PAIRS:
        return None
    if (key := (shape_of(test), var)) not in unit.pair_tables:
        unit.pair_tables[key] = _rows_of_pairs(unit, test, var, other.var)
    if not (words := unit.pair_tables[key]):
        return None
    return lambda work: fixed(unit, words, ir.op("*", work(other), zone_words(kind)))


def _rows_of_pairs(unit: Unit, test: t.Expr, var: t.Var, other: t.Var) -> list[int]:
    """Empty if the test needs the state."""
    kind, others = var.type.kind, other.type.kind
    assert kind and others
    words = words_of(kind, ())
    for piece in range(1, len(others.faces)):
        if (outcomes := _data(unit, test, var, {other: piece})) is None:
            return []
        words += words_of(kind, compress(kind.pieces, outcomes))
    return words


def _comparison(unit: Unit, own: t.Expr, var: t.Var, sign: str, shared: t.Expr) -> Recipe | None:
    if sign in ("==", "!=") and (field := _own_field(unit, own, var)):
        return lambda work: _plane(unit, field, sign, work(shared))
    kind, data = var.type.kind, _data(unit, own, var)
    if sign in ("==", "!=") and isinstance(own, t.Local) and kind and not kind.has_copies:
        return lambda work: only(work(shared)) if sign == "==" else negated(only(work(shared)))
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
