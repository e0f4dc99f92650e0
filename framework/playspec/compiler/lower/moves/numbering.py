"""Numbers the moves. Each gets a block of actions, with a digit for each argument."""

from __future__ import annotations

from math import comb

from playspec.compiler.description import ArgumentInfo, MoveInfo
from playspec.compiler.lower.moves.clues import clues_to
from playspec.compiler.lower.moves.plans import ArgumentPlan, MovePlan
from playspec.compiler.lower.secrecy import has_secret_order, is_seen, only_names
from playspec.compiler.lower.simplify import roots
from playspec.compiler.lower.speculation import is_never_none
from playspec.compiler.lower.unit import Unit
from playspec.dsl import tree as t
from playspec.dsl.coercion import face
from playspec.dsl.modelling.components import modelled_type
from playspec.errors import error_at

WIDEST_RANGE = 100_000
MOST_ACTIONS = 2**60
_MOST_RANKS = 1_000_000
_TOO_MANY = "This has too many combinations: {}. Ask for it in steps."


def plan_move(unit: Unit, move: t.Move, chooser_is_me: bool) -> MovePlan:
    if move not in unit.plans:
        arguments = [_plan_argument(unit, move, each, chooser_is_me) for each in move.arguments]
        ends = unit.module.tables["move_ends"]
        plan = unit.plans[move] = MovePlan(move, ends[-1], arguments, unit.book.is_of_revision_1)
        if plan.end > MOST_ACTIONS:
            raise error_at(
                move.where, _TOO_MANY.format("a game's moves are numbered up to 2^60"), "over-limit"
            )
        ends.append(plan.end)
        unit.moves.append(
            MoveInfo(move.name, plan.first, [_describe(unit, each) for each in arguments])
        )
    return unit.plans[move]


def _describe(unit: Unit, plan: ArgumentPlan) -> ArgumentInfo:
    var, fewest = plan.argument.var, -1 if plan.sizes is None else plan.sizes.start
    base, is_carrier = modelled_type(var.type).base, bool(plan.argument.face)
    digit, is_secret = (plan.low, plan.labels, plan.radix), unit.analysis.flow.is_secret(var)
    return ArgumentInfo(
        var.name, base, *digit, fewest, is_carrier, is_secret and not is_carrier, plan.ranks
    )


def _plan_argument(
    unit: Unit, move: t.Move, argument: t.Argument, chooser_is_me: bool
) -> ArgumentPlan:
    options, kind = argument.options, argument.options.type.item_kind
    alike = unseen = merges = False
    clues = None
    if kind is None:
        low, high = unit.bounds.interval(options)
        if high - low >= WIDEST_RANGE:
            raise error_at(
                options.where,
                "The numbers here need a known bound. Cap them with min and max, as in "
                "0..min(me.coins, 50), or give the field a range for its type.",
                "over-limit",
            )
    elif not kind.has_copies:
        low, high = int(is_never_none(t.local(argument.var, argument.where))), len(kind.items)
        low = int(not options.type.each.optional) if argument.count else low
    else:
        may_be_secret = kind.is_secret and not argument.face
        if may_be_secret and (clues := clues_to(unit, move, argument, chooser_is_me)):
            unseen = True
        elif may_be_secret and only_names(unit, options):
            var = t.Var("it", options.type.each)
            named = face(t.local(var, options.where))
            options = t.Each(options.where, options.type, t.Iteration.MAP, options, var, named)
        else:
            has_twins = any(len(item.pieces) > 1 for item in kind.items)
            alike = has_twins and (kind.copies_can_differ or options.type.order == "pile")
            unseen = may_be_secret and not all(
                is_seen(unit, r, chooser_is_me) for r in roots(unit, options)
            )
        low, high = 0, len(kind.faces) - 1 if alike else len(kind.items)
        if unseen:
            has_positions = options.type.order != "none" and not clues
            high = len(kind.faces) + unit.bounds.capacity(options) * has_positions
            merges = has_positions and has_secret_order(unit, options)
        elif not alike and not argument.count:
            low, high = argument.face or int(not options.type.each.optional), argument.face or high
    labels = max(1, high - low + 1)
    sizes, ranks = _plan_picks(unit, argument, labels) if argument.count else (None, 0)
    return ArgumentPlan(argument, options, low, labels, alike, unseen, sizes, ranks, clues, merges)


def _plan_picks(unit: Unit, argument: t.Argument, labels: int) -> tuple[range, int]:
    assert argument.count
    fewest, most = (
        unit.bounds.interval(argument.count[0])[0],
        unit.bounds.interval(argument.count[1])[1],
    )
    sizes = range(max(fewest, 0), max(0, min(most, unit.bounds.capacity(argument.options))) + 1)
    if sizes.stop * labels > _MOST_RANKS or comb(labels + sizes.stop - 1, labels) > MOST_ACTIONS:
        limits = f"at most 2^60, and {_MOST_RANKS:,} for options times picks"
        raise error_at(argument.where, _TOO_MANY.format(limits), "over-limit")
    table = unit.module.tables["ranks"]
    start = len(table)
    table += [
        comb(a + row - 1, row) if row else 0 for row in range(sizes.stop) for a in range(labels)
    ]
    return sizes, start
