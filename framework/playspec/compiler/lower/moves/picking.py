"""Picks a playout's move by counting the legal ones, where that needs no list of them.

The pick is the one that a list would give, from the same random number. The checked build always
lists, so comparing the two builds tests all of this.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import comb

from playspec.compiler import ir
from playspec.compiler.lower import calls, fields
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.moves import listing, strides
from playspec.compiler.lower.moves.pickers import Draw, Picker
from playspec.compiler.lower.moves.plans import MovePlan
from playspec.compiler.lower.screens import screening
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import has_no_repeats
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.runtime.questions import MOST_LEGAL

UNPICKED = -1  # there is no move, or there are too many; listing them then says which

_MOST_BINOMIALS = 4096
_MOST_MOVES = 4


@dataclass(frozen=True)
class Choice:
    """A question's one move with arguments, and those without that are listed around it."""

    plan: MovePlan
    picker: Picker
    before: list[MovePlan]
    after: list[MovePlan]
    passing: MovePlan | None  # which is listed last, if anything else is


def choice_among(b: Builder, plans: list[MovePlan], passing: MovePlan | None) -> Choice | None:
    def is_bare(move: t.Move) -> bool:
        return not (move.arguments or move.mistake or move.gates or calls.free_variables(b, move))

    others = [at for at, plan in enumerate(plans) if not is_bare(plan.move)]
    if len(others) != 1 or len(plans) > _MOST_MOVES or (passing and not is_bare(passing.move)):
        return None
    at = others[0]
    picker = picker_for(b.unit, plans[at])
    return Choice(plans[at], picker, plans[:at], plans[at + 1 :], passing) if picker else None


def pick(b: Builder, choice: Choice, seat: ir.Expr) -> str:
    """A random legal action, or UNPICKED."""
    plan, around = choice.plan, [*choice.before, *choice.after, choice.passing]
    job = "_".join(["pick", *(str(each.first) for each in around if each)]) + "_"
    return listing.call_for_move(b, plan.move, job, partial(_write_pick, choice), seat)


def _write_pick(choice: Choice, b: Builder, player: str) -> None:
    def listed(plans: list[MovePlan]) -> list[tuple[ir.Expr, int]]:
        """Whether each is legal, and its action."""
        found: list[tuple[ir.Expr, int]] = []
        for each in plans:
            b.mark(each.move.where)
            found.append((listing.is_listed(b, each, player), each.first))
        return found

    def draw(count: ir.Expr) -> ir.Expr:
        count, after = b.atom(count), listed(choice.after)
        total = b.keep(ir.add(count, *(is_legal for is_legal, _ in before + after)))
        most = MOST_LEGAL - bool(choice.passing)
        with b.when(ir.op("|", ir.op("<", total, 1), ir.op("<", most, total))):
            b.emit(ir.Return(UNPICKED))
        after += [(1, choice.passing.first)] if choice.passing else []
        rank = b.call("random_rank", player, ir.add(total, int(bool(choice.passing))))
        pass_over(before, rank)
        with b.when(ir.op("<=", count, rank) if after else 0):
            pass_over(after, b.keep(ir.op("-", rank, count)))
        return rank

    def pass_over(moves: list[tuple[ir.Expr, int]], rank: str) -> None:
        for is_legal, action in moves:
            with b.when(ir.op("<", rank, is_legal)):
                b.emit(ir.Return(action))
            b.set(rank, ir.op("-", rank, is_legal))

    plan, before = choice.plan, listed(choice.before)
    for condition in listing.conditions_at(plan.move, 0):
        b.mark(condition.where)
        with b.unless(b.scalar(condition)):
            b.emit(ir.Return(UNPICKED))
    b.mark(plan.move.arguments[-1].where)
    parts = (ir.op("*", digit, plan.stride(n)) for n, digit in enumerate(choice.picker(b, draw)))
    b.emit(ir.Return(ir.add(plan.first, *parts)))


def picker_for(unit: Unit, plan: MovePlan) -> Picker | None:
    if plan.move.mistake or not plan.arguments:
        return None
    first = plan.arguments[0]
    if first.numbers_alike or first.may_be_unseen or first.argument.face:
        return None
    options, var, conditions = (
        first.options,
        first.argument.var,
        listing.conditions_at(plan.move, 1),
    )
    if first.sizes is not None and (conditions or len(plan.arguments) > 1):
        return None
    for condition in conditions:
        options = t.Each(condition.where, options.type, t.Iteration.WHERE, options, var, condition)
    if not has_no_repeats(unit, options):
        return None
    if not bitsets.is_set(unit, options):
        screen = listing.screen_of_argument(unit, plan, 0) if len(plan.arguments) == 1 else None
        if not screen:
            return None
        return lambda b, draw: [_one(b, plan, screening.all_passing(b, screen), draw)]
    if first.sizes is not None:
        is_small = (unit.bounds.length(options) + 1) * first.sizes.stop <= _MOST_BINOMIALS
        return (lambda b, draw: [_several(b, plan, draw)]) if is_small else None
    if len(plan.arguments) == 1:
        return lambda b, draw: [_one(b, plan, bitsets.bits(b, options), draw)]
    return strides.picker(unit, plan, options)


def _one(b: Builder, plan: MovePlan, legal: Bits, draw: Draw) -> ir.Expr:
    piece = legal.at(draw(legal.count()))
    return ir.op("-", fields.face_of(b, legal.kind, piece), plan.arguments[0].low)


def _several(b: Builder, move: MovePlan, draw: Draw) -> ir.Expr:
    """The picks are listed by size, and then by their first option, their second and so on."""
    (plan,) = move.arguments
    assert plan.sizes is not None and plan.argument.count
    room, longest, where = plan.sizes.stop, b.unit.bounds.length(plan.options), plan.argument.where
    table = b.unit.table(
        min(comb(n, size), MOST_LEGAL + 1) for n in range(longest + 1) for size in range(room)
    )

    def ways(among: ir.Expr, size: ir.Expr) -> ir.Expr:
        return ir.Load(table, ir.add(ir.op("*", among, room), size))

    def skip(step: str, passed: Callable[[], ir.Expr], turns: int) -> None:
        with b.loop(turns, where) as label:
            b.break_if(ir.op("<", rank, many := b.keep(passed())), label)
            b.set(rank, ir.op("-", rank, many))
            b.set(step, ir.add(step, 1))

    options = bitsets.bits(b, plan.options)
    length, total = options.count(), b.keep(0)
    fewest, most = (b.scalar(end) for end in plan.argument.count)
    size = b.keep(ir.op("max", fewest, 0))
    with b.counting(size, ir.add(ir.op("min", most, room - 1), 1), room, where) as each:
        b.set(total, ir.add(total, ways(length, each)))
    rank, index = b.keep(draw(total)), b.keep(0)
    skip(size, lambda: ways(length, size), room)
    digit = b.keep(ir.Load(b.unit.table(map(plan.picks_below, range(room))), size))
    with b.counting(1, ir.add(size, 1), room, where) as position:
        later = b.keep(ir.op("-", size, position))
        skip(index, lambda: ways(ir.op("-", ir.add(length, -1), index), later), longest)
        label = ir.op("-", fields.face_of(b, options.kind, options.at(index)), plan.low)
        row = ir.op("*", position, plan.labels)
        b.set(digit, ir.add(digit, cell("ranks", ir.add(row, label, plan.ranks))))
        b.set(index, ir.add(index, 1))
    return digit
