"""Lowers collections. A pipeline becomes one loop that hands each element to a sink."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import calls, runs, scalars, selections, walks
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import follows, is_harmless
from playspec.dsl import tree as t
from playspec.runtime.places import FEW_WORDS

_BRANCHING = ("list", "concat", "either", "if")


def each(b: Builder, expr: t.Expr, sink: Sink, *, is_small: bool = False) -> None:
    """Emits `sink` once, or several times if it `is_small`."""
    expr = simplify(b.unit, expr)
    if bitsets.has_bits(b.unit, expr):
        bitsets.bits(b, expr).each(sink)
    elif isinstance(expr, t.Bind):
        with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
            each(b, expr.body, sink, is_small=is_small)
    elif isinstance(expr, t.Each) and expr.name != "sort":
        _each_of_pipeline(b, expr, sink)
    elif isinstance(expr, t.Op) and expr.name == "list" and (is_small or len(expr.args) == 1):
        for element in expr.args:
            sink(b.atom(scalars.scalar(b, element)))
    elif isinstance(expr, t.Op) and expr.name in _BRANCHING and is_small:
        _each_of_branches(b, expr, sink)
    elif isinstance(expr, t.Op) and (stream := _stream_for(expr.name)):
        stream(b, expr, sink)
    else:
        runs.each_of_run(b, runs.run(b, expr), expr, sink)


def frozen(b: Builder, expr: t.Expr, may_wait: bool) -> Callable[[Sink], None]:
    """Works the collection out now, for a loop whose body may change the state."""
    expr, kind = simplify(b.unit, expr), expr.type.item_kind
    # A sample renames the secret pieces in a frame, which it can do only in a list.
    is_renamed = may_wait and kind is not None and kind.is_secret
    if isinstance(expr, t.Op) and expr.name == "list" and len(expr.args) == 1:
        only = b.keep(scalars.scalar(b, expr.args[0]))
        return lambda sink: sink(only)
    if isinstance(expr, t.Const) and isinstance(expr.value, tuple) and len(expr.value) == 1:
        known = expr.value[0]
        return lambda sink: sink(b.keep(known) if is_renamed else known)
    if kind and zone_words(kind) <= FEW_WORDS and bitsets.has_bits(b.unit, expr) and not is_renamed:
        return bitsets.bits(b, expr).each
    is_fixed = (
        isinstance(expr, t.Const)
        or (isinstance(expr, t.Op) and expr.name == "range")
        or (isinstance(expr, t.Read) and expr.field.is_constant)
        or (isinstance(expr, t.Local) and not expr.var.is_assigned)
    )
    elements = runs.run(b, expr) if is_fixed else runs.snapshot(b, expr).run
    return lambda sink: runs.each_of_run(b, elements, expr, sink)


def _each_of_pipeline(b: Builder, expr: t.Each, sink: Sink) -> None:
    source, filters = harmless_filters(b, expr)
    if filters and is_short_and_fixed(b, source, 64):
        return _each_by_mask(b, source, filters, sink)

    def step(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            if expr.name == "flatten":
                return each(b, expr.body, sink)
            outcome = scalars.scalar(b, expr.body)
        if expr.name == "map":
            return sink(b.atom(outcome))
        with b.when(outcome):
            sink(value)
        if expr.name == "while":
            with b.otherwise():
                b.emit(ir.Break(done))

    with b.block() as done:
        each(b, expr.source, step)


def _each_of_branches(b: Builder, expr: t.Op, sink: Sink) -> None:
    if expr.name == "concat":
        for part in expr.args:
            each(b, part, sink, is_small=True)
    elif expr.name == "if":
        with b.when(scalars.scalar(b, expr.args[0])):
            each(b, expr.args[1], sink, is_small=True)
        with b.otherwise():
            each(b, expr.args[2], sink, is_small=True)
    else:
        found = b.keep(0)

        def noting(value: ir.Expr) -> None:
            b.set(found, 1)
            sink(value)

        each(b, expr.args[0], noting, is_small=True)
        with b.unless(found):
            each(b, expr.args[1], sink, is_small=True)


def harmless_filters(b: Builder, expr: t.Expr) -> tuple[t.Expr, list[t.Each]]:
    """Splits off the filters at the end of a pipeline that need no branch."""
    filters: list[t.Each] = []
    while isinstance(expr := simplify(b.unit, expr), t.Each) and expr.name == "where":
        if bitsets.has_bits(b.unit, expr) or not is_harmless(b.unit, expr.body):
            break
        filters.append(expr)
        expr = expr.source
    return expr, filters


def passes(b: Builder, filters: list[t.Each], value: ir.Expr) -> ir.Expr:
    outcome: ir.Expr = 1
    for each_filter in filters:
        # Past a board's edge the space is none, whose fields are stray cells and lead nowhere.
        is_space = (kind := each_filter.var.type.kind) and kind.shape == "grid"
        needs_real = is_space and not each_filter.var.type.optional and follows(each_filter.body)
        with b.binding(each_filter.var, b.keep(ir.op("max", value, 1)) if needs_real else value):
            outcome = b.atom(ir.op("&", outcome, scalars.scalar(b, each_filter.body)))
    return outcome


def _each_by_mask(b: Builder, source: t.Expr, filters: list[t.Each], sink: Sink) -> None:
    """Tests a short, fixed collection all at once, and then visits only those that passed."""
    elements, mask = runs.run(b, source), b.keep(0)
    with b.counting(0, elements.length, 64, source.where) as index:
        passed = passes(b, filters, b.keep(elements.at(index)))
        b.set(mask, ir.op("|", mask, ir.op("<<", passed, index)))
    with b.loop(b.unit.bounds.length(source), source.where) as label:
        b.break_if(ir.op("==", mask, 0), label)
        value = b.keep(elements.at(ir.op("lowest_bit", mask)))
        b.set(mask, ir.op("&", mask, ir.op("wrapping_add", mask, -1)))
        sink(value)


def is_short_and_fixed(b: Builder, expr: t.Expr, most: int) -> bool:
    return (
        isinstance(expr := simplify(b.unit, expr), t.Const) and b.unit.bounds.length(expr) <= most
    )


def _stream_for(operation: str) -> Callable[[Builder, t.Op, Sink], None] | None:
    return {
        "matching": selections.matching,
        "without": selections.without,
        "distinct": selections.distinct,
        "slice": selections.sliced,
        "players": selections.players,
        "clockwise": selections.players,
        "ray": walks.ray,
        "connected": walks.connected,
        "groups": walks.groups,
    }.get(operation)
