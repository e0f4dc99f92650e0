"""Lowers collections to bit sets, where a filter is one mask and a count needs no loop.

A set has no order of its own, so it serves only collections that run in the order declared, and
rays, which run with that order or against it.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from playspec.compiler import ir
from playspec.compiler.layout import FEWEST_WORTH_A_SET, words_of, zone_words
from playspec.compiler.lower import calls, fields, walks
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.harmless import is_cheap
from playspec.compiler.lower.lowerings import SETS
from playspec.compiler.lower.sets import links, masks
from playspec.compiler.lower.sets.recipes import is_in_registers
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind, Value


def has_bits(unit: Unit, expr: t.Expr, *, in_any_order: bool = False) -> bool:
    """Whether `bits` takes it, and that is better than reading it as the list that it may be."""
    expr = simplify(unit, expr)
    is_list = isinstance(expr, t.Const) or (isinstance(expr, t.Read) and expr.field.is_constant)
    return not is_list and is_set(unit, expr, in_any_order=in_any_order)


def is_set(unit: Unit, expr: t.Expr, *, in_any_order: bool = False) -> bool:
    if (kind := expr.type.item_kind) is None:
        return False
    is_one_word = zone_words(kind) == 1
    match expr := simplify(unit, expr):
        case t.Const(value=tuple(pieces)):
            is_dense = len(pieces) >= max(FEWEST_WORTH_A_SET, 4 * zone_words(kind))
            return is_dense and _rises(kind, pieces)
        case t.Read(field=field) if field.is_constant:
            starts = (field.start(item.face) for item in field.holder.items)
            return is_one_word and all(_rises(kind, each) for each in starts)
        case t.Read():
            return expr.field.place == "zone"
        case t.Local():
            return expr.var in unit.kept_as_sets
        case t.Op(operator=ops.UNION):
            return links.is_small_board(kind)
        case t.Op(operator=ops.WITHOUT, args=(source, dropped)):
            return (
                links.is_small_board(kind) and has_bits(unit, source) and bool(dropped.type.element)
            )
        case t.Bind():
            return is_set(unit, expr.body, in_any_order=in_any_order)
        case t.Op(operator=ops.RAY):
            return in_any_order and is_one_word and kind.shape in ("grid", "track")
        case t.Op(operator=ops.MATCHING):
            return is_set(unit, expr.args[0], in_any_order=in_any_order)
        case t.Op(operator=ops.EITHER | ops.IF) if is_in_registers(kind):
            return all(is_set(unit, each) for each in expr.args[-2:])
        case t.Each(name=t.Iteration.WHERE | t.Iteration.WHILE) if (
            expr.name is t.Iteration.WHERE or is_one_word
        ):
            is_fit = is_set(unit, expr.source, in_any_order=in_any_order)
            return is_fit and masks.recipe_for(unit, expr) is not None
    return False


def _rises(kind: Kind, pieces: Value) -> bool:
    assert isinstance(pieces, tuple)
    return all(p in kind.pieces for p in pieces) and all(a < b for a, b in pairwise(pieces))


def bits(b: Builder, expr: t.Expr, *, is_looked_at: bool = True) -> Bits:
    """The set, to be used before the state changes."""
    kind, expr = expr.type.item_kind, simplify(b.unit, expr)
    assert kind
    match expr:
        case t.Const(value=tuple(pieces)):
            return Bits.of(b, kind, masks.fixed(b.unit, words_of(kind, pieces)), expr.where)
        case t.Read(field=field) if field.is_constant:
            row = b.atom(b.scalar(expr.item))
            return Bits.of(b, kind, masks.fixed(b.unit, _rows(field), row), expr.where)
        case t.Read():
            return _zone(b, expr, kind, is_looked_at)
        case t.Local():
            *words, falls = b.sets[expr.var]
            return replace(Bits.holding(b, kind, words, expr.where), falls=falls)
        case t.Bind():
            with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
                return bits(b, expr.body, is_looked_at=is_looked_at)
        case t.Each():
            return filtered(b, bits(b, expr.source), expr)
        case t.Op(operator=ops.RAY):
            word, falls = walks.ray_as_word(b, expr)
            return replace(Bits.of(b, kind, lambda _: word, expr.where), falls=falls)
        case t.Op(operator=ops.MATCHING):
            return alike(b, bits(b, expr.args[0]), b.scalar(expr.args[1]))
        case t.Op(operator=ops.EITHER | ops.IF):
            return _either(b, expr, kind)
    found: Bits = SETS[expr](b, expr)
    return found


def _rows(field: Field) -> list[int]:
    lists = (field.start(face) if face else () for face in field.holder.faces)
    return [words_of(field.contents, each)[0] for each in lists if isinstance(each, tuple)]


def _zone(b: Builder, read: t.Read, kind: Kind, is_looked_at: bool) -> Bits:
    at = b.atom(fields.address(b, read).at)
    zone = Bits.of(b, kind, lambda index: ir.Load("words", ir.add(at, index)), read.where)
    if not zone.is_short:
        zone = replace(zone, filled=lambda index: ir.Load("words", ir.add(at, zone.size, index)))
    if read.field.is_hidden and is_looked_at and b.unit.analysis.watches_secrets:
        b.peek(zone.is_filled())
    return zone


def _either(b: Builder, expr: t.Op, kind: Kind) -> Bits:
    names = [b.fresh() for _ in range(zone_words(kind))]
    chosen = Bits.holding(b, kind, names, expr.where)

    def take(side: t.Expr) -> None:
        for name, word in zip(names, bits(b, side).words(), strict=True):
            b.set(name, word)

    if expr.operator is ops.EITHER:
        take(expr.args[0])
        with b.unless(chosen.is_filled()):
            take(expr.args[1])
    else:
        with b.when(b.scalar(expr.args[0])):
            take(expr.args[1])
        with b.otherwise():
            take(expr.args[2])
    return chosen


def filtered(b: Builder, source: Bits, each: t.Each) -> Bits:
    recipe = masks.recipe_for(b.unit, each)
    assert recipe

    def work(shared: t.Expr) -> ir.Expr:
        if is_safe_to_speculate(b.unit, shared):
            return b.keep(b.scalar(shared))
        value, is_needed = b.keep(0), b.keep(source.is_filled())
        if is_cheap(b.unit, shared):
            with b.unless_checked():  # which counts the values that are called
                b.set(is_needed, 1)
        with b.when(is_needed):  # with nothing to test, it must not get to fault
            b.set(value, b.scalar(shared))
        return value

    mask = recipe(work)
    return (
        source.within(mask) if each.name is t.Iteration.WHERE else source.up_to(masks.negated(mask))
    )


def alike(b: Builder, source: Bits, piece: ir.Expr) -> Bits:
    """Those that are `==` to the piece."""
    kind = source.kind
    face = b.keep(fields.face_of(b, kind, piece))
    if is_in_registers(kind) and not kind.has_copies:
        return source.within(masks.only(face))
    if is_in_registers(kind):
        faces = tuple(kind.faces[each] for each in kind.pieces)
        return source.within(masks.by_data(b.unit, kind, faces, "==", face))
    ends = [0, *(item.pieces.start - kind.pieces.start for item in kind.items), len(kind.pieces)]
    start, stop = (b.keep(ir.Load(b.unit.table(ends), ir.add(face, n))) for n in (0, 1))
    return source.between(start, stop, max(len(item.pieces) for item in kind.items))
