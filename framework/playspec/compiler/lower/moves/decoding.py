"""Reads a legal action back into the arguments of its move."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower import runs
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.moves import labels as labelling
from playspec.compiler.lower.moves import listing
from playspec.compiler.lower.moves.plans import ArgumentPlan, MovePlan
from playspec.compiler.lower.simplify import roots
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def decode(b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr) -> None:
    """Defines the move's arguments from a legal action."""
    if plan.tests_blind_pick:
        return _draw_among_legal(b, plan, seat, action)
    rest = ir.op("-", action, plan.first)
    for position, each in enumerate(plan.arguments):
        digit = ir.op("//", ir.op("max", rest, 0), plan.stride(position))
        digit = b.keep(ir.op("%", digit, each.radix) if position else digit)
        b.define(each.argument.var, _option_at(b, each, seat, digit))


def _draw_among_legal(b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr) -> None:
    """Counts the ways to fill in each `?` that the move allows, and then stops at a random one."""
    where, ways, wanted = plan.move.where, b.keep(0), b.keep(-1)
    kept: dict[t.Var, str | Span] = {
        a.argument.var: b.keep(0) if a.sizes is None else b.buffer(a.sizes.stop, a.options.type)
        for a in plan.arguments
    }

    def found() -> None:
        with b.when(ir.op("==", ways, wanted)):
            for var, into in kept.items():
                if isinstance(into, Span):
                    runs.append(b, into, t.local(var, where))
                else:
                    b.set(into, b.scalar_of(var))
            b.emit(ir.Break(drawn))
        b.set(ways, ir.add(ways, 1))

    with b.loop(2, where) as drawn:
        listing.each_way_to_make(b, plan, seat, action, found)
        b.refuse(ir.op("==", ways, 0), where, "No unseen piece allows this move.")
        b.set(wanted, 0)
        with b.when(ir.op("|", ir.op("<", 1, ways), _has_blind_digit(plan, action))):
            b.set(wanted, b.call("draw_unseen", ways))
        b.set(ways, 0)
    for var, value in kept.items():
        b.define(var, value)


def _has_blind_digit(plan: MovePlan, action: ir.Expr) -> ir.Expr:
    """A single `?` always takes a random number, so that a condition changes no later roll."""
    found: ir.Expr = 0
    for position, each in enumerate(plan.arguments):
        if each.blind_label is not None and each.sizes is None:
            digit = ir.op("//", ir.op("-", action, plan.first), plan.stride(position))
            found = ir.op("|", found, ir.op("==", ir.op("%", digit, each.radix), each.blind_label))
    return found


def _option_at(b: Builder, plan: ArgumentPlan, seat: ir.Expr, digit: str) -> ir.Expr | Span:
    options, where = plan.options, plan.options.where
    take = _taker(b, plan, seat)
    if plan.sizes is None:
        return take(digit)
    picked = b.buffer(plan.sizes.stop, options.type)
    offsets = b.unit.table(map(plan.picks_below, range(plan.sizes.stop + 1)))
    with b.loop(plan.sizes.stop, where) as sizes:
        b.break_if(ir.op("<", digit, ir.Load(offsets, ir.add(picked.length, 1))), sizes)
        b.set(picked.length, ir.add(picked.length, 1))
    rank = ir.op("-", digit, ir.Load(offsets, picked.length))
    b.call("unrank", rank, picked.length, plan.ranks, plan.labels, picked.start)
    with b.counting(0, picked.length, picked.capacity, where) as index:
        b.set(picked.at(index), take(picked.at(index)))
    return picked


def _taker(b: Builder, plan: ArgumentPlan, seat: ir.Expr) -> Callable[[ir.Expr], ir.Expr]:
    """Gives the option that has a label. Where copies are alike, each is given once."""
    options, where, kind = plan.options, plan.options.where, plan.options.type.item_kind
    if not kind or not kind.has_copies:
        return lambda label: b.keep(ir.add(label, plan.low))
    is_single = all(len(item.pieces) == 1 for item in kind.items) and not plan.may_be_unseen
    if is_single and all(map(t.is_place, roots(b.unit, options))):
        return lambda label: b.keep(ir.add(label, plan.low + len(kind.items)))
    if plan.needs_labels:
        values, labels = labelling.label_options(b, plan, seat)
        listed = b.number_of(kind), values.start, labels.start, values.length
        if plan.merges_zones:
            return lambda label: b.call("take_merged", *listed, label, len(kind.faces))
        unseen = len(kind.faces) if plan.may_be_unseen else -2
        return lambda label: b.call("take_labelled", *listed, label, unseen)

    def first_alike(label: ir.Expr) -> ir.Expr:
        wanted = t.Var("wanted", options.type.each)
        alike = t.Op(where, options.type, ops.MATCHING, (options, t.local(wanted, where)))
        with b.binding(wanted, b.keep(ir.add(label, plan.low))):
            return b.keep(b.scalar(t.Op(where, wanted.type, ops.FIRST, (alike,))))

    return first_alike
