"""Finds the lists that a `let` may keep as a bit set, since nothing can tell the difference."""

from __future__ import annotations

from enum import IntEnum

from playspec.compiler.lower.harmless import is_harmless
from playspec.compiler.lower.sets import bitsets, links, members
from playspec.compiler.lower.sets.stages import has_each_once
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


class _Need(IntEnum):
    """What a use asks of a collection. Each takes in those before it."""

    MEMBERS = 0
    REPEATS = 1
    ENDS = 2
    ORDER = 3
    LIST = 4


def is_kept_as_set(unit: Unit, let: t.Let) -> bool:
    var, value = let.var, let.value
    if var.is_assigned or not links.is_small_board(var.type.item_kind) or var not in unit.lets:
        return False
    if bitsets.has_bits(unit, value):
        most = _Need.ORDER
    elif bitsets.has_bits(unit, value, in_any_order=True):
        most = _Need.ENDS
    elif members.has_members(unit, value):
        most = _Need.REPEATS if has_each_once(unit, value) else _Need.MEMBERS
    else:
        return False
    return _need_of_variable(unit, var) <= most


def _need_of_variable(unit: Unit, var: t.Var) -> _Need:
    needs = [_Need.MEMBERS]
    for path in unit.paths_to(var):
        # A move or a trial has a function of its own, which is handed lists.
        is_apart = any(isinstance(node, t.Move | t.Trial) for node in path)
        needs.append(_Need.LIST if is_apart else _need(unit, path))
    return max(needs)


def _need(unit: Unit, path: tuple[t.Node, ...]) -> _Need:
    """Of the last node on this path down the tree."""
    *_, user, used = path
    match user:
        case t.Op(operator=ops.TRUTH | ops.ANY | ops.ALL | ops.UNION | ops.CONTAINS):
            return _Need.MEMBERS
        case t.Op(operator=ops.CONNECTED | ops.CONNECTED_BY):
            return _Need.MEMBERS if used is user.args[1] else _Need.ORDER
        case t.Op(operator=ops.COUNT | ops.SUM):
            return _Need.REPEATS
        case t.Op(operator=ops.FIRST | ops.LAST) if isinstance(used, t.Local):
            return _Need.ENDS
        case t.Op(operator=ops.DISTINCT):
            outer = _need(unit, path[:-1])
            return _Need.MEMBERS if outer <= _Need.REPEATS else _Need.ORDER
        case t.Each(name=t.Iteration.MIN | t.Iteration.MAX, body=t.Local(var=var)) if (
            var is user.var and not (var.type.kind and var.type.kind.has_copies)
        ):
            return _Need.MEMBERS
        case t.Each(name=t.Iteration.WHERE | t.Iteration.MAP | t.Iteration.FLATTEN):
            outer = _need(unit, path[:-1])
            is_free = outer <= _Need.REPEATS and is_harmless(unit, user.body)
            return outer if is_free else _Need.ORDER
        case t.Let(var=var) if not var.is_assigned:
            inner = _need_of_variable(unit, var)
            return inner if inner <= _Need.REPEATS else _Need.ORDER
        case t.Assign() if user.target is used:
            return _Need.LIST
        case t.Op(operator=ops.INDEX | ops.SLICE) | t.Apply():
            return _Need.LIST if isinstance(used, t.Local) else _Need.ORDER
    return _Need.ORDER
