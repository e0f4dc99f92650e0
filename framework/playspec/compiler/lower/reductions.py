"""Lowers the operations that make one value of a collection."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import calls, fields, runs, scalars, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.harmless import is_harmless
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.lower.sets import bitsets, counting, members, stages
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import truth
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.modelling.components import modelled_type
from playspec.model.components import LARGEST
from playspec.runtime.machine import OF_OPTIONS, OF_PIECES, PICKING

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
    if _is_counted_as_members(b.unit, source):
        return members.members(b, source).count()
    total, (source, filters) = b.keep(0), streams.speculable_filters(b, source)

    def add(value: ir.Expr) -> None:
        b.set(total, ir.add(total, streams.passes_filters(b, filters, value)))

    b.each(source, add, is_small=True)
    return total


def _is_counted_as_members(unit: Unit, source: t.Expr) -> bool:
    return members.has_members(unit, source) and stages.has_each_once(unit, source)


def is_counted_one_by_one(unit: Unit, source: t.Expr) -> bool:
    """Whether `size` would go through it with a branch for each element."""
    source = simplify(unit, source)
    if bitsets.is_set(unit, source, in_any_order=True) or _is_counted_as_members(unit, source):
        return False
    if isinstance(source, t.Each) and source.name is t.Iteration.WHERE:
        return not is_safe_to_speculate(unit, source.body)
    return bool(t.operands(source, ops.DISTINCT, ops.GROUPS, ops.GROUPS_BY))


def is_filled(b: Builder, source: t.Expr) -> ir.Expr:
    if counting.grows_with_a_flood(b.unit, source) and stages.lacks_none(b.unit, source):
        return counting.count_up_to(b, source, 1)
    if _has_bits(b, source):
        return bitsets.bits(b, source, is_looked_at=False).is_filled()
    if members.has_members(b.unit, source):
        return members.members(b, source).is_filled()
    if runs.is_run(b, source) or isinstance(simplify(b.unit, source), t.Read):
        return ir.op("!=", size(b, source), 0)
    return _exists(b, source, lambda _: 1)


def _exists(b: Builder, source: t.Expr, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    inner = simplify(b.unit, source)
    while (
        isinstance(inner, t.Each)
        and inner.name is t.Iteration.MAP
        and is_safe_to_speculate(b.unit, inner.body)
    ):
        inner = simplify(b.unit, inner.source)
    if streams.is_short_and_fixed(b, inner, _MOST_TESTED_AT_ONCE):
        some = b.keep(0)
        b.each(source, lambda v: b.set(some, ir.op("|", some, test(v))), is_small=True)
        return some
    found = b.keep(1)
    with b.block() as done:
        cases = members.cases_of(b.unit, source)
        for case in cases:
            b.break_if(test(b.atom(b.scalar(case))), done)
        if not cases:
            b.each(source, lambda value: b.break_if(test(value), done), is_small=True)
        b.set(found, 0)
    return found


@SCALARS.lowers(ops.TRUTH)
def _truth(b: Builder, expr: t.Op) -> ir.Expr:
    (subject,) = expr.args
    if isinstance(subject, t.Trial) and is_harmless(b.unit, subject.body):
        return b.scalar(replace(subject, type=expr.type, body=truth(subject.body)))
    if subject.type.is_list:
        return is_filled(b, subject)
    if isinstance(subject, t.Read):
        return ir.op("!=", fields.read_scalar(b, subject, is_looked_at=False), 0)
    return ir.op("!=", b.scalar(subject), 0)


@SCALARS.lowers(ops.PEEK)
def _peek(b: Builder, expr: t.Op) -> ir.Expr:
    b.peek(size(b, expr.args[0]))
    return 1


@SCALARS.lowers(ops.COUNT)
def _count(b: Builder, expr: t.Op) -> ir.Expr:
    return scalars.in_range(b, expr, size(b, expr.args[0]))


@SCALARS.lowers(ops.SUM)
def _sum(b: Builder, expr: t.Op) -> ir.Expr:
    total = b.keep(0)
    b.each(expr.args[0], lambda value: b.set(total, ir.add(total, value)), is_small=True)
    return scalars.in_range(b, expr, total)


@SCALARS.lowers(ops.ANY)
def _any(b: Builder, expr: t.Op) -> ir.Expr:
    truths = _by_parts(b, expr)
    if passing := _as_filter(b, truths, wanted=True):
        return is_filled(b, passing)
    return _exists(b, truths, lambda value: value)


@SCALARS.lowers(ops.ALL)
def _all(b: Builder, expr: t.Op) -> ir.Expr:
    truths = _by_parts(b, expr)
    if failing := _as_filter(b, truths, wanted=False):
        return ir.op("==", is_filled(b, failing), 0)
    return ir.op("==", _exists(b, truths, lambda value: ir.op("==", value, 0)), 0)


def _by_parts(b: Builder, expr: t.Op) -> t.Expr:
    """With several `for` clauses, a truth for each of the first's, as the rest may make a set."""
    truths = simplify(b.unit, expr.args[0])
    if isinstance(truths, t.Each) and truths.name is t.Iteration.MAP:
        nested = simplify(b.unit, truths.source)
        whole = replace(truths, source=stages.unnested(b.unit, nested))
        if whole.source is not nested and _as_filter(b, whole, wanted=True):
            return whole
        if isinstance(nested, t.Each) and nested.name is t.Iteration.FLATTEN:
            part = replace(expr, args=(replace(truths, source=nested.body),))
            return replace(nested, type=truths.type, name=t.Iteration.MAP, body=part)
    return truths


def _as_filter(b: Builder, truths: t.Expr, *, wanted: bool) -> t.Expr | None:
    """For `any` and `all`: the elements whose truth is the wanted one, if they make a bit set."""
    outer = simplify(b.unit, truths)
    if not isinstance(outer, t.Each) or outer.name is not t.Iteration.MAP:
        return None
    each, test = outer, outer.body
    inner = simplify(b.unit, outer.source)
    subject = t.unwrapped(test, ops.TRUTH)
    if isinstance(inner, t.Each) and inner.name is t.Iteration.MAP and isinstance(subject, t.Local):
        each, test = (inner, truth(inner.body)) if subject.var is outer.var else (each, test)
    test = test if wanted else t.boolean(ops.NOT, test)
    filtered = t.Each(each.where, each.source.type, t.Iteration.WHERE, each.source, each.var, test)
    is_set = _has_bits(b, filtered) or members.has_members(b.unit, filtered)
    return filtered if is_set or streams.screen_of(b.unit, filtered) else None


@SCALARS.lowers(ops.CONTAINS)
def _contains(b: Builder, expr: t.Op) -> ir.Expr:
    source, kind = expr.args[0], expr.args[0].type.item_kind
    wanted = b.atom(b.scalar(expr.args[1]))
    if isinstance(source, t.Local) and (marks := b.marks.get(source.var)):
        return b.keep(marks.at(wanted))
    if bitsets.is_set(b.unit, source, in_any_order=True):
        return bitsets.alike(b, bitsets.bits(b, source), wanted).is_filled()
    if members.has_members(b.unit, source):
        return bitsets.alike(b, members.members(b, source), wanted).is_filled()
    face = b.atom(fields.face_of(b, kind, wanted))
    return _exists(b, source, lambda value: ir.op("==", fields.face_of(b, kind, value), face))


@SCALARS.lowers(ops.FIRST)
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
        b.each(source, take, is_small=True)
    return result


@SCALARS.lowers(ops.LAST)
def _last(b: Builder, expr: t.Op) -> ir.Expr:
    source, result = simplify(b.unit, expr.args[0]), b.keep(0)
    if _has_bits(b, source):
        return bitsets.bits(b, source).end(is_last=True)
    if runs.is_run(b, source):
        elements = runs.run(b, source)
        with b.when(elements.length):
            b.set(result, elements.at(ir.add(elements.length, -1)))
    else:
        b.each(source, lambda value: b.set(result, value), is_small=True)
    return result


@SCALARS.lowers(ops.RANDOM)
def _random(b: Builder, expr: t.Op) -> ir.Expr:
    (source,) = expr.args
    kind, result = source.type.item_kind, b.keep(0)
    chance: tuple[ir.Expr, ...] = OF_OPTIONS, int(b.unit.analysis.flow.is_open_chance(expr)), 0
    if kind and kind.is_secret:  # as a piece, so that a sample can put another in its stead
        pieces = runs.span(b, source)
        elements, chance = pieces.run, (OF_PIECES, b.number_of(kind), pieces.start)
    else:
        elements = runs.run(b, source)
    with b.when(elements.length):
        bound = ir.op("min", elements.length, LARGEST)
        b.unit.allow_outcomes(min(b.unit.bounds.length(source), LARGEST))
        index = b.call("by_chance", bound, *chance)
        if b.unit.bounds.length(source) <= LONGEST_LIST:
            with b.if_listening():
                options = b.buffer(b.unit.bounds.capacity(source))
                runs.each_of_run(b, elements, source, lambda v: b.push(options, v, expr.where))
                note = b.unit.note(
                    Note("random", [], [modelled_type(source.type)], b.site(expr.where))
                )
                forced = b.call("tell", PICKING, note, calls.pack(b, [options]), 0, 0)
                b.set(index, ir.select(forced, ir.add(forced, -1), index))
        b.set(result, elements.at(index))
    return result


@SCALARS.lowers(ops.INDEX)
def _index(b: Builder, expr: t.Op) -> ir.Expr:
    elements = runs.run(b, expr.args[0])
    return b.keep(elements.at(runs.position(b, elements, expr)))


@SCALARS.lowers(ops.SAME)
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


@SCALARS.lowers(t.Iteration.MIN, t.Iteration.MAX)
def _extreme(b: Builder, expr: t.Each) -> ir.Expr:
    """The first element with the lowest or highest key."""
    is_min = expr.name is t.Iteration.MIN
    result, best = b.keep(0), b.keep(2**40 if is_min else -(2**40))

    def consider(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            key = b.atom(b.scalar(expr.body))
        with b.when(ir.op("<", key, best) if is_min else ir.op("<", best, key)):
            b.set(result, value)
            b.set(best, key)

    b.each(expr.source, consider)
    return result
