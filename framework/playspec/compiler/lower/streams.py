"""Lowers collections. A pipeline becomes one loop that hands each element to a sink."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower import calls, runs
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.lowerings import BRANCHES, COPIES, RUNS, STREAMS, NoLowering
from playspec.compiler.lower.screens import screening
from playspec.compiler.lower.sets import bitsets, words
from playspec.compiler.lower.sets.recipes import is_in_registers
from playspec.compiler.lower.simplify import simplify, sole_element
from playspec.compiler.lower.speculation import is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def stream(b: Builder, expr: t.Expr, sink: Sink, *, is_small: bool) -> None:
    """`Builder.each`, by the best of the lowerings that a simplified expression has."""
    if bitsets.has_bits(b.unit, expr):
        bitsets.bits(b, expr).each(sink)
    elif isinstance(expr, t.Bind):
        with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
            b.each(expr.body, sink, is_small=is_small)
    elif lowering := STREAMS.get(expr):
        lowering(b, expr, sink)
    elif (branches := BRANCHES.get(expr)) and (is_small or sole_element(expr)):
        branches(b, expr, sink)
    elif branches or RUNS.get(expr) or COPIES.get(expr):
        runs.each_of_run(b, runs.run(b, expr), expr, sink)
    else:
        raise NoLowering(expr, "a collection")


def frozen(b: Builder, expr: t.Expr, may_wait: bool) -> Callable[[Sink], None]:
    """Works the collection out now, for a loop whose body may change the state."""
    expr, kind = simplify(b.unit, expr), expr.type.item_kind
    # A sample renames the secret pieces in a frame, which it can do only in a list.
    is_renamed = may_wait and kind is not None and kind.is_secret
    if element := sole_element(expr):
        only = b.keep(b.scalar(element))
        return lambda sink: sink(only)
    if isinstance(expr, t.Const) and isinstance(expr.value, tuple) and len(expr.value) == 1:
        known = expr.value[0]
        return lambda sink: sink(b.keep(known) if is_renamed else known)
    if kind and is_in_registers(kind) and bitsets.has_bits(b.unit, expr) and not is_renamed:
        return bitsets.bits(b, expr).each
    is_fixed = (
        isinstance(expr, t.Const)
        or t.operands(expr, ops.RANGE)
        or (isinstance(expr, t.Read) and expr.field.is_constant)
        or (isinstance(expr, t.Local) and not expr.var.is_assigned)
    )
    elements = runs.run(b, expr) if is_fixed else runs.snapshot(b, expr).run
    return lambda sink: runs.each_of_run(b, elements, expr, sink)


@STREAMS.lowers(t.Iteration.WHERE, t.Iteration.WHILE, t.Iteration.MAP, t.Iteration.FLATTEN)
def _each_of_pipeline(b: Builder, expr: t.Each, sink: Sink) -> None:
    if screen := screen_of(b.unit, expr):
        return screening.each_passing(b, screen, sink)
    source, filters = speculable_filters(b, expr)
    if filters and is_short_and_fixed(b, source, 64):
        return _each_by_mask(b, source, filters, sink)

    def step(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            if expr.name is t.Iteration.FLATTEN:
                return b.each(expr.body, sink)
            outcome = b.scalar(expr.body)
        if expr.name is t.Iteration.MAP:
            return sink(b.atom(outcome))
        with b.when(outcome):
            sink(value)
        if expr.name is t.Iteration.WHILE:
            with b.otherwise():
                b.emit(ir.Break(done))

    with b.block() as done:
        b.each(expr.source, step)


def screen_of(unit: Unit, expr: t.Expr) -> screening.Screen | None:
    expr = simplify(unit, expr)
    if not isinstance(expr, t.Each) or expr.name is not t.Iteration.WHERE:
        return None
    return screening.screen_of_filter(unit, expr)


@BRANCHES.lowers(ops.LIST)
def _list(b: Builder, expr: t.Op, sink: Sink) -> None:
    for element in expr.args:
        sink(b.atom(b.scalar(element)))


@BRANCHES.lowers(ops.CONCAT)
def _concat(b: Builder, expr: t.Op, sink: Sink) -> None:
    for part in expr.args:
        b.each(part, sink, is_small=True)


@BRANCHES.lowers(ops.IF)
def _if(b: Builder, expr: t.Op, sink: Sink) -> None:
    with b.when(b.scalar(expr.args[0])):
        b.each(expr.args[1], sink, is_small=True)
    with b.otherwise():
        b.each(expr.args[2], sink, is_small=True)


@BRANCHES.lowers(ops.EITHER)
def _either(b: Builder, expr: t.Op, sink: Sink) -> None:
    found = b.keep(0)

    def noting(value: ir.Expr) -> None:
        b.set(found, 1)
        sink(value)

    b.each(expr.args[0], noting, is_small=True)
    with b.unless(found):
        b.each(expr.args[1], sink, is_small=True)


def speculable_filters(b: Builder, expr: t.Expr) -> tuple[t.Expr, list[t.Each]]:
    """Splits off the filters at the end of a pipeline that need no branch."""
    filters: list[t.Each] = []
    while isinstance(expr := simplify(b.unit, expr), t.Each) and expr.name is t.Iteration.WHERE:
        if bitsets.has_bits(b.unit, expr) or not is_safe_to_speculate(b.unit, expr.body):
            break
        filters.append(expr)
        expr = expr.source
    return expr, filters


def passes_filters(b: Builder, filters: list[t.Each], value: ir.Expr) -> ir.Expr:
    outcome: ir.Expr = 1
    for each_filter in filters:
        with b.binding(each_filter.var, value):
            outcome = b.atom(ir.op("&", outcome, b.scalar(each_filter.body)))
    return outcome


def _each_by_mask(b: Builder, source: t.Expr, filters: list[t.Each], sink: Sink) -> None:
    """Tests a short, fixed collection all at once, and then visits only those that passed."""
    elements, mask = runs.run(b, source), b.keep(0)
    with b.counting(0, elements.length, 64, source.where) as index:
        passed = passes_filters(b, filters, b.keep(elements.at(index)))
        b.set(mask, ir.op("|", mask, ir.op("<<", passed, index)))
    words.each_bit(b, mask, b.unit.bounds.length(source), source.where, elements.at, sink)


def is_short_and_fixed(b: Builder, expr: t.Expr, most: int) -> bool:
    return (
        isinstance(expr := simplify(b.unit, expr), t.Const) and b.unit.bounds.length(expr) <= most
    )
