"""The one enumerator: lists a move's legal actions, and reads an action back into arguments."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from playspec.compiler import ir
from playspec.compiler.flow import HasMoves
from playspec.compiler.lower import calls, fields, reasons, scalars, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.plans import ArgumentPlan, MovePlan, plan_move
from playspec.compiler.runtime.machine import MOST_OPTIONS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t

_Option = Callable[[ir.Expr, ir.Expr | Span], None]  # takes a digit and its value


def list_move(b: Builder, plan: MovePlan, seat: ir.Expr, count: str) -> None:
    """Adds the move's legal actions to those listed, and their number to `count`."""
    move = plan.move
    free = _free_variables(b, move)
    if not move.arguments and not move.conditions and not move.mistake:
        return add_option(b, "right", count, plan.first)
    if move not in b.unit.listers:
        b.unit.listers[move] = b.unit.unique_name(move.name, f"list{len(b.unit.listers)}")
        _write_lister(Builder(b.unit, b.unit.listers[move], move.title, move.where), plan, free)
    args = [part for var in free for part in calls.flatten(b.values[var])]
    b.set(count, b.call(b.unit.listers[move], "free", b.depth, b.me, seat, count, *args))
    b.pass_on_fault(count, move.where)


def has_moves(b: Builder, test: HasMoves) -> ir.Expr:
    """Lists past the end of the buffer, which leaves a listing in progress as it was."""
    count, wrong = b.keep(MOST_OPTIONS), b.keep(cell("wrong_count"))
    for move in test.moves:
        with b.when(ir.op("==", count, MOST_OPTIONS)):
            list_move(b, plan_move(b.unit, move, chooser_is_me=True), b.me, count)
    found = b.keep(ir.op("<", ir.add(wrong, MOST_OPTIONS), ir.add(count, cell("wrong_count"))))
    b.set(cell("wrong_count"), wrong)
    return found


def add_option(b: Builder, row: str, count: ir.Expr, action: ir.Expr) -> None:
    b.set(cell(row, ir.op("min", count, MOST_OPTIONS)), action)
    b.set(count, ir.add(count, 1))


def _free_variables(b: Builder, move: t.Move) -> list[t.Var]:
    nodes = list(t.walk(move))
    bound = {node.var for node in nodes if isinstance(node, t.Each | t.Bind | t.Argument)}
    used = dict.fromkeys(node.var for node in nodes if isinstance(node, t.Local))
    return [var for var in used if var not in bound and var is not b.unit.book.me]


def _write_lister(b: Builder, plan: MovePlan, free: list[t.Var]) -> None:
    b.depth = b.parameter()
    b.define(b.unit.book.me, b.parameter())
    seat, count = b.parameter(), b.parameter()
    for var in free:
        b.define(var, calls.receive(b, var))
    move = plan.move

    def last_needed(condition: t.Expr) -> int:
        needed = (n for n, each in enumerate(move.arguments, 1) if t.uses(condition, each.var))
        return max(needed, default=sum(bool(each.face) for each in move.arguments))

    def descend(position: int, action: ir.Expr) -> None:
        """Tests each condition as soon as its arguments are bound."""
        with ExitStack() as passed:
            ready = [each for each in move.conditions if last_needed(each) == position]
            for condition in ready if position else [*move.gates, *ready]:
                b.mark(condition.where)
                holds = b.atom(scalars.scalar(b, condition))
                with b.when(ir.CHECKED), b.unless(holds):
                    reasons.failed(b, plan, position, action, condition)
                passed.enter_context(b.when(holds))
            if position == len(move.arguments):
                with b.when(scalars.scalar(b, move.mistake) if move.mistake else 0):
                    add_option(b, "wrong", cell("wrong_count"), action)
                with b.otherwise():
                    add_option(b, "right", count, action)
                return

            def option(digit: ir.Expr, value: ir.Expr | Span) -> None:
                with b.binding(move.arguments[position].var, value):
                    scaled = ir.op("*", digit, plan.stride(position))
                    descend(position + 1, b.atom(ir.add(action, scaled)))
                b.mark(move.arguments[position].where)

            reasons.seeking(b, plan, position, action)
            b.mark(move.arguments[position].where)
            _each_option(b, plan.arguments[position], seat, option)

    descend(0, plan.first)
    b.emit(ir.Return(count))
    b.finish()


def _each_option(b: Builder, plan: ArgumentPlan, seat: ir.Expr, option: _Option) -> None:
    options, where = plan.options, plan.options.where
    if not plan.needs_labels:

        def labelled(value: ir.Expr) -> None:
            option(ir.op("-", fields.face_of(b, options.type.item_kind, value), plan.low), value)

        return streams.each(b, t.Op(where, options.type, "distinct", (options,)), labelled)
    values, labels = _label(b, plan, seat)
    if plan.sizes is not None:
        return _each_pick(b, plan, values, labels, option)
    previous = b.keep(-1)
    with (
        b.counting(0, values.length, values.capacity, where) as index,
        b.when(ir.op("!=", labels.at(index), previous)),
    ):
        b.set(previous, labels.at(index))
        option(previous, b.keep(values.at(index)))


def _label(b: Builder, plan: ArgumentPlan, seat: ir.Expr) -> tuple[Span, Span]:
    """The options and their labels, in the order of the labels."""
    values, kind = streams.snapshot(b, plan.options), plan.options.type.item_kind
    labels = b.buffer(values.capacity)
    if kind and (plan.numbers_alike or plan.may_be_unseen):
        chooser, style = (
            seat if plan.may_be_unseen else 0,
            plan.numbers_alike + 2 * plan.places_unseen,
        )
        number = b.number_of(kind)
        b.call("label_pieces", number, values.start, values.length, labels.start, chooser, style)
    else:
        with b.counting(0, values.length, values.capacity, plan.options.where) as index:
            b.set(labels.at(index), ir.op("-", fields.face_of(b, kind, values.at(index)), plan.low))
    b.call("sort_by_keys", values.start, labels.start, values.length)
    return values, labels


def _each_pick(b: Builder, plan: ArgumentPlan, values: Span, labels: Span, option: _Option) -> None:
    """Steps through all but the last of a pick slowly, and through the last in a tight loop."""
    assert plan.argument.count and plan.sizes is not None
    where, room = plan.argument.where, plan.sizes.stop
    fewest, most = (scalars.scalar(b, end) for end in plan.argument.count)
    picked, chosen = b.buffer(room, plan.options.type), b.buffer(room)
    offsets = b.unit.table(map(plan.picks_below, range(room)))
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
                b.when(ir.op("!=", labels.at(last), previous)),
            ):
                b.set(previous, labels.at(last))
                digit = b.keep(ir.add(partial, rank(size, last)))
                b.set(picked.at(prefix), values.at(last))
                option(digit, picked)
            more = b.call("next_prefix", labels.start, values.length, chosen.start, prefix)
            b.break_if(ir.op("==", more, 0), prefixes)


def decode(b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr) -> None:
    """Defines the move's arguments from a legal action."""
    rest = ir.op("-", action, plan.first)
    for position, each in enumerate(plan.arguments):
        digit = ir.op("//", ir.op("max", rest, 0), plan.stride(position))
        digit = b.keep(ir.op("%", digit, each.radix) if position else digit)
        b.define(each.argument.var, _option_at(b, each, seat, digit))


def _option_at(b: Builder, plan: ArgumentPlan, seat: ir.Expr, digit: str) -> ir.Expr | Span:
    options, where, kind = plan.options, plan.options.where, plan.options.type.item_kind
    if not plan.needs_labels:
        if not kind or not kind.has_copies:
            return b.keep(ir.add(digit, plan.low))
        wanted = t.Var("wanted", options.type.each)
        alike = t.Op(where, options.type, "matching", (options, t.local(wanted, where)))
        with b.binding(wanted, b.keep(ir.add(digit, plan.low))):
            return b.keep(scalars.scalar(b, t.Op(where, wanted.type, "first", (alike,))))
    values, labels = _label(b, plan, seat)
    unseen = len(kind.faces) if kind and plan.may_be_unseen else -2

    def take(label: ir.Expr) -> str:
        return b.call("take_labelled", values.start, labels.start, values.length, label, unseen)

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
