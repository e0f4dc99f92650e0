"""Options that need labels: unseen pieces, alike pieces in a pile, and picks of several."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower import fields, runs
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.moves import clues
from playspec.compiler.lower.moves.plans import ArgumentPlan
from playspec.compiler.lower.simplify import has_no_repeats
from playspec.compiler.subset import cell

Option = Callable[[ir.Expr, ir.Expr | Span], None]  # takes a digit and its value


def each_labelled(
    b: Builder,
    plan: ArgumentPlan,
    seat: ir.Expr,
    option: Option,
    is_read: bool,
    tries_each_unseen: bool,
) -> None:
    """Options with one label come once, unless it `tries_each_unseen` piece that `?` stands for."""
    values, labels = label_options(b, plan, seat)
    keys = _unseen_apart(b, plan, labels, values.length) if tries_each_unseen else labels
    if plan.sizes is not None:
        return _each_pick(b, plan, values, labels, keys, option, is_read)
    previous = b.keep(-1)
    with (
        b.counting(0, values.length, values.capacity, plan.options.where) as index,
        b.when(ir.op("!=", keys.at(index), previous)),
    ):
        b.set(previous, keys.at(index))
        option(previous if keys is labels else b.keep(labels.at(index)), b.keep(values.at(index)))


def _unseen_apart(b: Builder, plan: ArgumentPlan, labels: Span, length: str) -> Span:
    """The sorted labels, but with a different number for each `?`."""
    if plan.blind_label is None:
        return labels
    keys = b.buffer(labels.capacity)
    b.set(keys.at(0), 0)  # the empty pick still reads one entry
    with b.counting(0, length, labels.capacity, plan.options.where) as index:
        is_blind = ir.op("<=", plan.blind_label, labels.at(index))
        b.set(keys.at(index), ir.add(labels.at(index), ir.select(is_blind, index, 0)))
    return keys


def label_options(b: Builder, plan: ArgumentPlan, seat: ir.Expr) -> tuple[Span, Span]:
    """The options and their labels, in the order of the labels."""
    values, kind = runs.snapshot(b, plan.options), plan.options.type.item_kind
    if plan.clues:
        values = clues.names_or_pieces(b, plan.options, plan.clues, values, seat)
    labels = b.buffer(values.capacity)
    if kind and (plan.numbers_alike or plan.may_be_unseen):
        chooser = seat if plan.may_be_unseen else 0
        flags = int(plan.numbers_alike), int(plan.places_unseen)
        number = b.number_of(kind)
        b.call("label_pieces", number, values.start, values.length, labels.start, chooser, *flags)
        if plan.merges_zones:
            b.call("merge_zones", number, values.start, values.length, labels.start)
    else:
        with b.counting(0, values.length, values.capacity, plan.options.where) as index:
            b.set(labels.at(index), ir.op("-", fields.face_of(b, kind, values.at(index)), plan.low))
    b.call("sort_by_keys", values.start, labels.start, values.length)
    return values, labels


def _each_pick(
    b: Builder,
    plan: ArgumentPlan,
    values: Span,
    labels: Span,
    keys: Span,
    option: Option,
    is_read: bool,
) -> None:
    """Steps through all but the last of a pick slowly, and through the last in a tight loop."""
    assert plan.argument.count and plan.sizes is not None
    where, room = plan.argument.where, plan.sizes.stop
    fewest, most = (b.scalar(end) for end in plan.argument.count)
    picked, chosen = b.buffer(room, plan.options.type), b.buffer(room)
    offsets = b.unit.table(map(plan.picks_below, range(room)))
    may_repeat = plan.may_be_unseen or not has_no_repeats(b.unit, plan.options)
    with b.unless(values.length):  # the empty pick still reads one entry
        b.set(labels.at(0), 0)

    def rank(position: ir.Expr, index: ir.Expr) -> ir.Expr:
        row = ir.op("*", position, plan.labels)
        return cell("ranks", ir.add(row, labels.at(index), plan.ranks))

    stop = ir.add(ir.op("min", most, ir.op("min", values.length, room - 1)), 1)
    with b.counting(ir.op("max", fewest, 0), stop, room, where) as size:
        prefix = b.keep(ir.op("max", ir.add(size, -1), 0))
        b.set(picked.length, size)
        with b.counting(0, prefix, room, where) as position:
            b.set(chosen.at(position), position)
        with b.loop(None, where) as prefixes:
            partial, start = b.keep(ir.Load(offsets, size)), b.keep(0)
            with b.counting(0, prefix, room, where) as position:
                index = b.keep(chosen.at(position))
                b.set(picked.at(position), values.at(index))
                b.set(partial, ir.add(partial, rank(ir.add(position, 1), index)))
                b.set(start, ir.add(index, 1))
            previous = b.keep(-1)
            with (
                b.counting(
                    start, ir.select(size, values.length, 1), values.capacity, where
                ) as last,
                b.when(ir.op("!=", keys.at(last), previous) if may_repeat else 1),
            ):
                b.set(previous, keys.at(last))
                digit = b.keep(ir.add(partial, rank(size, last)))
                if is_read:
                    b.set(picked.at(prefix), values.at(last))
                option(digit, picked)
            more = b.call("next_prefix", keys.start, values.length, chosen.start, prefix)
            b.break_if(ir.op("==", more, 0), prefixes)
