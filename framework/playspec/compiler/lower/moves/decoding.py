"""Reads a legal action back into the arguments of its move."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.moves import labels as labelling
from playspec.compiler.lower.moves.plans import ArgumentPlan, MovePlan
from playspec.compiler.lower.simplify import roots
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def decode(b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr) -> None:
    """Defines the move's arguments from a legal action."""
    rest = ir.op("-", action, plan.first)
    for position, each in enumerate(plan.arguments):
        digit = ir.op("//", ir.op("max", rest, 0), plan.stride(position))
        digit = b.keep(ir.op("%", digit, each.radix) if position else digit)
        b.define(each.argument.var, _option_at(b, each, seat, digit))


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
    is_single = all(item.copies == 1 for item in kind.items) and not plan.may_be_unseen
    if is_single and all(map(t.is_place, roots(b.unit, options))):
        return lambda label: b.keep(ir.add(label, plan.low + len(kind.items)))
    if plan.needs_labels:
        values, labels = labelling.label_options(b, plan, seat)
        listed = values.start, labels.start, values.length
        unseen = len(kind.faces) if plan.may_be_unseen else -2
        return lambda label: b.call("take_labelled", *listed, label, unseen)

    def first_alike(label: ir.Expr) -> ir.Expr:
        wanted = t.Var("wanted", options.type.each)
        alike = t.Op(where, options.type, ops.MATCHING, (options, t.local(wanted, where)))
        with b.binding(wanted, b.keep(ir.add(label, plan.low))):
            return b.keep(b.scalar(t.Op(where, wanted.type, ops.FIRST, (alike,))))

    return first_alike
