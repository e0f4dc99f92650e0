"""Lowers the operations that make one value of a collection."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import calls, fields, runs, scalars, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_harmless
from playspec.compiler.lower.unit import type_info
from playspec.dsl import tree as t
from playspec.dsl.coercion import truth
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.kinds import LARGEST
from playspec.runtime.machine import GAME_STREAM, PICKING

_MOST_TESTED_AT_ONCE = 16


def _has_bits(b: Builder, source: t.Expr) -> bool:
    return bitsets.has_bits(b.unit, source, in_any_order=True)


def size(b: Builder, source: t.Expr) -> ir.Expr:
    """The size of a place is public, so reading it is no look at a secret."""
    source = simplify(b.unit, source)
    if _has_bits(b, source):
        return bitsets.bits(b, source, is_looked_at=False).count()
    if isinstance(source, t.Read):
        return fields.read_run(b, source, is_looked_at=False).length
    if runs.is_run(b, source):
        return runs.run(b, source).length
    total, (source, filters) = b.keep(0), streams.harmless_filters(b, source)

    def add(value: ir.Expr) -> None:
        b.set(total, ir.add(total, streams.passes(b, filters, value)))

    streams.each(b, source, add, is_small=True)
    return total


def is_filled(b: Builder, source: t.Expr) -> ir.Expr:
    if _has_bits(b, source):
        return bitsets.bits(b, source, is_looked_at=False).is_filled()
    if runs.is_run(b, source) or isinstance(simplify(b.unit, source), t.Read):
        return ir.op("!=", size(b, source), 0)
    return _exists(b, source, lambda _: 1)


def _exists(b: Builder, source: t.Expr, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    inner = simplify(b.unit, source)
    while isinstance(inner, t.Each) and inner.name == "map" and is_harmless(b.unit, inner.body):
        inner = simplify(b.unit, inner.source)
    if streams.is_short_and_fixed(b, inner, _MOST_TESTED_AT_ONCE):
        some = b.keep(0)
        streams.each(b, source, lambda v: b.set(some, ir.op("|", some, test(v))), is_small=True)
        return some
    found = b.keep(1)
    with b.block() as done:
        streams.each(b, source, lambda value: b.break_if(test(value), done), is_small=True)
        b.set(found, 0)
    return found


def _count(b: Builder, expr: t.Op) -> ir.Expr:
    return scalars.in_range(b, expr, size(b, expr.args[0]))


def _sum(b: Builder, expr: t.Op) -> ir.Expr:
    total = b.keep(0)
    streams.each(b, expr.args[0], lambda value: b.set(total, ir.add(total, value)), is_small=True)
    return scalars.in_range(b, expr, total)


def _any(b: Builder, expr: t.Op) -> ir.Expr:
    if passing := _as_filter(b, expr.args[0], wanted=True):
        return is_filled(b, passing)
    return _exists(b, expr.args[0], lambda value: value)


def _all(b: Builder, expr: t.Op) -> ir.Expr:
    if failing := _as_filter(b, expr.args[0], wanted=False):
        return ir.op("==", is_filled(b, failing), 0)
    return ir.op("==", _exists(b, expr.args[0], lambda value: ir.op("==", value, 0)), 0)


def _as_filter(b: Builder, truths: t.Expr, *, wanted: bool) -> t.Expr | None:
    """For `any` and `all`: the elements whose truth is the wanted one, if they make a bit set."""
    outer = simplify(b.unit, truths)
    if not isinstance(outer, t.Each) or outer.name != "map":
        return None
    each, test = outer, outer.body
    inner = simplify(b.unit, outer.source)
    subject = test.args[0] if isinstance(test, t.Op) and test.name == "truth" else test
    if isinstance(inner, t.Each) and inner.name == "map" and isinstance(subject, t.Local):
        each, test = (inner, truth(inner.body)) if subject.var is outer.var else (each, test)
    test = test if wanted else t.boolean("not", test)
    filtered = t.Each(each.where, each.source.type, "where", each.source, each.var, test)
    return filtered if _has_bits(b, filtered) else None


def _contains(b: Builder, expr: t.Op) -> ir.Expr:
    source, kind = expr.args[0], expr.args[0].type.item_kind
    wanted = b.atom(scalars.scalar(b, expr.args[1]))
    if bitsets.is_set(b.unit, source, in_any_order=True):
        return bitsets.alike(b, bitsets.bits(b, source), wanted).is_filled()
    face = b.atom(fields.face_of(b, kind, wanted))
    return _exists(b, source, lambda value: ir.op("==", fields.face_of(b, kind, value), face))


def _first(b: Builder, expr: t.Op) -> ir.Expr:
    source, result = simplify(b.unit, expr.args[0]), b.keep(0)
    if _has_bits(b, source):
        return bitsets.bits(b, source).end(is_last=False)
    if isinstance(source, t.Read) and source.field.visible == "top":
        pile = fields.read_run(b, source, is_looked_at=False)
        with b.when(pile.length):
            b.set(result, pile.at(0))
        return result

    def take(value: ir.Expr) -> None:
        b.set(result, value)
        b.emit(ir.Break(done))

    with b.block() as done:
        streams.each(b, source, take, is_small=True)
    return result


def _last(b: Builder, expr: t.Op) -> ir.Expr:
    source, result = simplify(b.unit, expr.args[0]), b.keep(0)
    if _has_bits(b, source):
        return bitsets.bits(b, source).end(is_last=True)
    if runs.is_run(b, source):
        elements = runs.run(b, source)
        with b.when(elements.length):
            b.set(result, elements.at(ir.add(elements.length, -1)))
    else:
        streams.each(b, source, lambda value: b.set(result, value), is_small=True)
    return result


def _random(b: Builder, expr: t.Op) -> ir.Expr:
    (source,) = expr.args
    result, elements = b.keep(0), runs.run(b, source)
    with b.when(elements.length):
        bound = ir.op("min", elements.length, LARGEST)
        index = b.call("below", GAME_STREAM, bound)
        if b.unit.bounds.length(source) <= LONGEST_LIST:
            with calls.if_listening(b):
                options = b.buffer(b.unit.bounds.capacity(source))
                runs.each_of_run(b, elements, source, lambda v: b.push(options, v, expr.where))
                note = b.unit.note(Note("random", [], [type_info(source.type)], b.site(expr.where)))
                forced = b.call("tell", PICKING, note, calls.pack(b, [options]), 0, 0)
                b.set(index, ir.select(forced, ir.add(forced, -1), index))
        b.set(result, elements.at(index))
    return result


def _index(b: Builder, expr: t.Op) -> ir.Expr:
    elements = runs.run(b, expr.args[0])
    return b.keep(elements.at(runs.position(b, elements, expr)))


def _same(b: Builder, expr: t.Op) -> ir.Expr:
    """Entry by entry; in any order if either side has none."""

    def faces(side: t.Expr) -> Span:
        copy = runs.snapshot(b, side)
        with b.counting(0, copy.length, copy.capacity, expr.where) as index:
            b.set(copy.at(index), fields.face_of(b, side.type.item_kind, copy.at(index)))
        if any(each.type.order == "none" for each in expr.args):
            b.call("sort_by_keys", copy.start, copy.start, copy.length)
        return copy

    one, other = map(faces, expr.args)
    same = b.keep(ir.op("==", one.length, other.length))
    with b.counting(0, ir.op("*", same, one.length), one.capacity, expr.where) as index:
        b.set(same, ir.op("&", same, ir.op("==", one.at(index), other.at(index))))
    return same


def extreme(b: Builder, expr: t.Each) -> ir.Expr:
    """The first element with the lowest or highest key."""
    result, best = b.keep(0), b.keep(2**40 if expr.name == "min" else -(2**40))

    def consider(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            key = b.atom(scalars.scalar(b, expr.body))
        with b.when(ir.op("<", key, best) if expr.name == "min" else ir.op("<", best, key)):
            b.set(result, value)
            b.set(best, key)

    streams.each(b, expr.source, consider)
    return result


REDUCTIONS: dict[str, Callable[[Builder, t.Op], ir.Expr]] = {
    "count": _count,
    "sum": _sum,
    "any": _any,
    "all": _all,
    "contains": _contains,
    "first": _first,
    "last": _last,
    "random": _random,
    "index": _index,
    "same": _same,
}
