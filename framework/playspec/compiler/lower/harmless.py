"""Finds code that may be skipped, reordered or run early, since nobody could tell."""

from __future__ import annotations

from itertools import islice

from playspec.compiler.lower.speculation import is_never_none
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.constants import LONGEST_LIST
from playspec.model.components import LARGEST, SMALLEST

# fmt: off
_NEVER_FAULT = frozenset([
    ops.IF, ops.EITHER, ops.IDENTICAL, ops.SAME, ops.CONTAINS, ops.ORDINAL, ops.NAME_OF,
    ops.LIST, ops.RANGE, ops.CONCAT, ops.SLICE, ops.MATCHING, ops.WITHOUT, ops.REVERSED,
    ops.DISTINCT, ops.ANY, ops.ALL, ops.FIRST, ops.LAST, ops.PLAYERS, ops.CLOCKWISE,
    ops.SEAT_AFTER, ops.STEP, ops.SHIFT, ops.RAY, ops.SPACE_AT, ops.UNION,
    ops.CONNECTED, ops.CONNECTED_BY, ops.GROUPS, ops.GROUPS_BY,
])
# fmt: on
_MAY_OVERFLOW = frozenset([ops.ADD, ops.SUBTRACT, ops.MULTIPLY, ops.COUNT, ops.SUM])
_ONLY_FAULT = frozenset([ops.FIT, ops.INDEX, ops.DIVIDE, ops.MODULO, *_MAY_OVERFLOW])
_PLAIN = t.Const, t.Local, t.Each, t.Bind, t.Let, t.If, t.For, t.Return
_MOST_CHEAP_NODES, _LONGEST_CHEAP_LIST = 30, 16


def is_harmless(unit: Unit, code: object) -> bool:
    """Whether it cannot fault, look at a secret or change anything. Coverage may count it."""
    return all(
        is_harmless_itself(unit, node)
        and (not isinstance(node, t.Apply) or is_harmless_rule(unit, node.rule))
        for node in t.walk(code)
    )


def is_cheap(unit: Unit, expr: t.Expr) -> bool:
    """Whether it is harmless and short, so that working it out costs less than a branch."""
    nodes = list(islice(unit.analysis.nodes_run_by(expr), _MOST_CHEAP_NODES + 1))
    is_short = len(nodes) <= _MOST_CHEAP_NODES and all(
        unit.bounds.length(node) <= _LONGEST_CHEAP_LIST
        for node in nodes
        if isinstance(node, t.Expr) and node.type.is_list
    )
    return is_short and is_harmless(unit, expr)


def is_harmless_rule(unit: Unit, rule: t.Rule) -> bool:
    if rule not in unit.harmless_rules:
        body = unit.plain.bodies[rule]
        results = (n.value for n in t.walk(body) if isinstance(n, t.Return) and n.value)
        unit.harmless_rules[rule] = (
            rule not in unit.analysis.recursive
            and is_harmless(unit, body)
            and all(has_room(unit, rule, each) for each in results)
        )
    return unit.harmless_rules[rule]


def has_room(unit: Unit, holder: t.Var | t.Rule, value: t.Expr) -> bool:
    return not value.type.is_list or unit.bounds.length(value) <= unit.bounds.room_for(holder)


def is_harmless_itself(unit: Unit, node: t.Node) -> bool:
    """Apart from its parts, and from the rule that it calls."""
    bounds = unit.bounds
    if isinstance(node, t.Expr) and node.type.is_list and bounds.length(node) > LONGEST_LIST:
        return False
    match node:
        case t.Read(field=field):
            return not field.is_hidden and (field.is_constant or not field.holder.has_copies)
        case t.Let() | t.Bind():
            return has_room(unit, node.var, node.value)
        case t.Apply():
            pairs = zip(node.rule.parameters, node.args, strict=True)
            return all(has_room(unit, *pair) for pair in pairs)
        case t.Op(operator=ops.FIT, args=(source,)):
            if not node.type.bounds:
                return is_never_none(source)
            (low, high), (least, most) = node.type.bounds, bounds.interval(source)
            return low <= least and most <= high
        case t.Op(operator=ops.DIVIDE | ops.MODULO):
            return bounds.interval(node.args[1])[0] > 0
        case t.Op(operator=operator) if operator in _MAY_OVERFLOW:
            least, most = bounds.unchecked(node)
            return least >= SMALLEST and most <= LARGEST
        case t.Op(operator=operator):
            return operator.is_safe_to_speculate or operator in _NEVER_FAULT
    return isinstance(node, _PLAIN) or is_for_coverage(node)


def is_for_coverage(node: t.Node) -> bool:
    """Whether it is a count that only the checked build keeps."""
    return isinstance(node, t.Count) and node.about not in ("action", "trigger")


def can_only_fault(unit: Unit, expr: t.Expr) -> bool:
    """Whether, in a build that traces nothing, it soon ends and leaves no mark but a fault."""

    def is_quiet(node: t.Node) -> bool:
        match node:
            case t.Read(field=field) if field.is_hidden and node not in tops:
                return not field.is_secret_value and not unit.analysis.watches_secrets
            case t.Apply():
                return node.rule not in unit.analysis.recursive
            case t.Assign():
                return isinstance(node.target, t.Local)
            case t.Op(operator=operator):
                is_known = operator in _NEVER_FAULT or operator in _ONLY_FAULT
                return is_known or operator.is_safe_to_speculate
        return isinstance(node, (t.Read, *_PLAIN)) or is_for_coverage(node)

    nodes = list(unit.analysis.nodes_run_by(expr))
    tops = {each for node in nodes for each in t.operands(node, ops.FIRST) if _shows_top(each)}
    return all(map(is_quiet, nodes))


def _shows_top(pile: t.Expr) -> bool:
    return isinstance(pile, t.Read) and pile.field.place == "pile" and pile.field.visible == "top"
