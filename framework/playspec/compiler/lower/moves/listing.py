"""The enumerator: lists a move's legal actions."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from math import prod

from playspec.compiler import ir
from playspec.compiler.flow import HasMoves
from playspec.compiler.lower import calls, fields, streams
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.lower.moves import labels, reasons
from playspec.compiler.lower.moves.numbering import plan_move
from playspec.compiler.lower.moves.plans import MovePlan
from playspec.compiler.lower.screens import screening
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.simplify import has_no_repeats
from playspec.compiler.lower.speculation import is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.runtime.machine import MOST_OPTIONS
from playspec.runtime.questions import MOST_LEGAL


def list_move(b: Builder, plan: MovePlan, seat: ir.Expr, count: str) -> None:
    """Adds the move's legal actions to those listed, and their number to `count`."""
    move = plan.move
    if not move.arguments and not move.conditions and not move.mistake:
        return add_option(b, "right", count, plan.first)

    def write(inner: Builder, *given: str) -> None:
        _Lister(inner, plan, *given).write()

    b.set(count, call_for_move(b, move, "list", write, seat, count))


def is_listed(b: Builder, plan: MovePlan, seat: ir.Expr) -> ir.Expr:
    """For a move with no arguments. It lists past the end of the buffer, which stays as it was."""
    list_move(b, plan, seat, count := b.keep(MOST_OPTIONS))
    return b.keep(ir.add(count, -MOST_OPTIONS))


def each_way_to_make(
    b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr, found: Callable[[], None]
) -> None:
    """Runs `found` with the arguments bound, for each legal set of pieces that fits the action."""
    _Matcher(b, plan, seat, action, found).write()


def call_for_move(
    b: Builder, move: t.Move, job: str, write: Callable[..., None], *args: ir.Expr
) -> str:
    """Calls a function that sees what the move sees. `write` makes it, once, from `args`."""
    free, written = calls.free_variables(b, move), b.unit.move_functions
    if (move, job) not in written:
        written[move, job] = b.unit.unique_name(move.name, f"{job}{len(written)}")
        inner = type(b)(b.unit, written[move, job], move.title, move.where)
        inner.depth = inner.parameter()
        for var in b.unit.book.me, *free:
            inner.define(var, calls.receive(inner, var))
        write(inner, *(inner.parameter() for _ in args))
        inner.finish()
    seen = [part for var in free for part in calls.flatten(b.values[var])]
    result = b.call(written[move, job], "free", b.depth, b.me, *seen, *args)
    b.pass_on_fault(result, move.where)
    return result


def conditions_at(move: t.Move, position: int) -> list[t.Expr]:
    """Those to test once this many arguments are bound."""

    def last_needed(condition: t.Expr) -> int:
        needed = (n for n, each in enumerate(move.arguments, 1) if t.uses(condition, each.var))
        return max(needed, default=sum(bool(each.face) for each in move.arguments))

    ready = [each for each in move.conditions if last_needed(each) == position]
    return ready if position else [*move.gates, *ready]


def screen_of_argument(unit: Unit, plan: MovePlan, position: int) -> screening.Screen | None:
    own = plan.arguments[position]
    conditions = [(each, own.argument.var) for each in conditions_at(plan.move, position + 1)]
    if own.needs_labels or own.argument.face or not has_no_repeats(unit, own.options):
        return None
    return screening.screen_for(unit, own.options, conditions)


@SCALARS.lowers(HasMoves)
def _has_moves(b: Builder, test: HasMoves) -> ir.Expr:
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


class _Lister:
    """Writes the function that lists one move: a loop for each argument, one inside the other."""

    def __init__(self, b: Builder, plan: MovePlan, seat: ir.Expr, count: ir.Expr) -> None:
        self._b, self._plan, self._move = b, plan, plan.move
        self._seat, self._count, self._has_room = seat, count, False
        self._is_sure: dict[int, ir.Expr] = {}  # whether a screen has passed these arguments
        self._starts: dict[str, str] = {}  # in each row, where this move's actions begin

    def write(self) -> None:
        b, most = (
            self._b,
            prod(each.most_options(self._b.unit.bounds) for each in self._plan.arguments),
        )
        # With little to add, one test for room serves for all. Past MOST_LEGAL nothing is read.
        self._has_room = most < MOST_OPTIONS - MOST_LEGAL
        beyond = b.keep(ir.op("max", ir.add(self._count, -MOST_LEGAL), 0) if self._has_room else 0)
        b.set(self._count, ir.op("-", self._count, beyond))
        if self._plan.tests_blind_pick:
            self._starts = {"right": b.keep(self._count), "wrong": b.keep(cell("wrong_count"))}
        self._descend(0, self._plan.first, 1)
        b.emit(ir.Return(ir.add(self._count, beyond)))

    def _needs_no_branch(self, position: int) -> bool:
        if self._plan.tests_blind_pick:
            return False
        is_last = position == len(self._move.arguments) and not self._move.mistake
        return is_last and all(
            is_safe_to_speculate(self._b.unit, each) for each in conditions_at(self._move, position)
        )

    def _descend(self, position: int, action: ir.Expr, is_legal: ir.Expr) -> None:
        b, move = self._b, self._move
        with ExitStack() as passed:
            for condition in conditions_at(self._move, position):
                b.mark(condition.where)
                holds = self._holds(condition, self._is_sure.get(position, 0))
                with b.when(ir.CHECKED), b.when(ir.op("<", holds, is_legal)):
                    reasons.failed(b, self._plan, position, action, condition)
                if self._needs_no_branch(position):
                    is_legal = b.atom(ir.op("&", is_legal, holds))
                else:
                    passed.enter_context(b.when(holds))
            if position < len(move.arguments):
                return self._each_option(position, action)
            self._add(action, is_legal)

    def _holds(self, condition: t.Expr, is_sure: ir.Expr) -> ir.Expr:
        b = self._b
        if is_sure == 0:
            return b.atom(b.scalar(condition))
        holds = b.keep(1)
        with b.unless(is_sure):
            b.set(holds, b.scalar(condition))
        return holds

    def _screen(self, position: int) -> screening.Screen | None:
        return screen_of_argument(self._b.unit, self._plan, position)

    def _add(self, action: ir.Expr, is_legal: ir.Expr) -> None:
        b, move = self._b, self._move
        reasons.listed(b, self._plan, action)
        with ExitStack() as is_new:
            for row, start in self._starts.items():  # several unseen pieces give the same action
                end = self._count if row == "right" else cell("wrong_count")
                is_new.enter_context(b.unless(b.call(f"is_{row}", action, start, end)))
            # It is written where it does not belong too, and overwritten, which spares a branch.
            if move.mistake:
                is_wrong, wrong = b.keep(b.scalar(move.mistake)), b.keep(cell("wrong_count"))
                b.set(cell("wrong", ir.op("min", wrong, MOST_OPTIONS)), action)
                b.set(cell("wrong_count"), ir.add(wrong, is_wrong))
                is_legal = ir.op("==", is_wrong, 0)
            at = self._count if self._has_room else ir.op("min", self._count, MOST_OPTIONS)
            b.set(cell("right", at), action)
            b.set(self._count, ir.add(self._count, is_legal))

    def _each_option(self, position: int, action: ir.Expr) -> None:
        b, plan = self._b, self._plan.arguments[position]

        def option(digit: ir.Expr, value: ir.Expr | Span, is_legal: ir.Expr = 1) -> None:
            with b.binding(plan.argument.var, value):
                longer = ir.add(action, ir.op("*", digit, self._plan.stride(position)))
                self._descend(position + 1, b.atom(longer), is_legal)
            b.mark(plan.argument.where)

        reasons.seeking(b, self._plan, position, action)
        b.mark(plan.argument.where)
        if plan.needs_labels:
            is_tested = self._plan.tests_blind_pick
            is_read = is_tested or t.uses(self._move, plan.argument.var)
            return labels.each_labelled(b, plan, self._seat, option, is_read, is_tested)
        options, kind = plan.options, plan.options.type.item_kind
        if screen := self._screen(position):

            def candidate(piece: ir.Expr, is_sure: ir.Expr) -> None:
                self._is_sure[position + 1] = is_sure
                option(ir.op("-", fields.face_of(b, kind, piece), plan.low), piece)

            return screening.each_candidate(b, screen, candidate)
        filters: list[t.Each] = []
        may_repeat, met = not has_no_repeats(b.unit, options), b.keep(0)
        is_sorted = bitsets.has_bits(b.unit, options)  # so copies lie side by side
        is_many = may_repeat and plan.labels > 64 and not is_sorted
        if self._needs_no_branch(position + 1) and not is_many:
            options, filters = streams.speculable_filters(b, options)
        elif may_repeat:
            options, may_repeat = t.Op(options.where, options.type, ops.DISTINCT, (options,)), False

        def visit(value: ir.Expr) -> None:
            digit = ir.op("-", fields.face_of(b, kind, value), plan.low)
            is_option = streams.passes_filters(b, filters, value)
            if may_repeat and is_sorted:
                face = b.keep(fields.face_of(b, kind, value))
                is_option = b.keep(ir.op("!=", face, met))
                b.set(met, face)
            elif may_repeat:
                bit = b.keep(ir.op("<<", is_option, ir.op("&", digit, 63)))
                is_option = b.keep(ir.op("!=", ir.op("&", bit, ir.op("^", met, -1)), 0))
                b.set(met, ir.op("|", met, bit))
            option(digit, value, is_option)

        b.each(options, visit)


class _Matcher(_Lister):
    """The same loops, written in place, and entered only on the way to one action."""

    def __init__(
        self, b: Builder, plan: MovePlan, seat: ir.Expr, action: ir.Expr, found: Callable[[], None]
    ) -> None:
        super().__init__(b, plan, seat, 0)
        self._wanted, self._found = action, found

    def write(self) -> None:
        self._descend(0, self._plan.first, 1)

    def _descend(self, position: int, action: ir.Expr, is_legal: ir.Expr) -> None:
        b, end = self._b, ir.add(action, self._plan.stride(position - 1))
        with b.when(ir.op("<=", action, self._wanted)), b.when(ir.op("<", self._wanted, end)):
            super()._descend(position, action, is_legal)

    def _add(self, action: ir.Expr, is_legal: ir.Expr) -> None:
        self._found()

    def _screen(self, position: int) -> None:
        """Only one option is tested."""
