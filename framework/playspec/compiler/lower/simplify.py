"""Rewrites an expression into the form that lowers best, and answers questions about its shape."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace

from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT, Type

_LARGEST_INLINED = 80


@dataclass(frozen=True, eq=False)
class Counted(t.Expr):
    """Keeps a branch's count for coverage, when a block has become an expression."""

    count: t.Count


def simplify(unit: Unit, expr: t.Expr) -> t.Expr:
    """Only the top of the expression: its parts are simplified when their turn comes."""
    if expr not in unit.simplified:
        simpler = unit.simplified[expr] = _simplify(unit, expr)
        unit.simplified[simpler] = simpler
    return unit.simplified[expr]


def _simplify(unit: Unit, expr: t.Expr) -> t.Expr:
    if isinstance(expr, t.Const | t.Local):
        return expr
    if (value := unit.constant(expr)) is not None:
        return t.Const(expr.where, expr.type, value)
    if isinstance(expr, t.Can):
        return t.Apply(expr.where, expr.type, unit.plain.possible[expr.phase])
    if isinstance(expr, t.Each) and expr.name is t.Iteration.WHERE:
        # One filter for each condition, so that a constant one can be worked out on its own.
        *leading, last = t.conjuncts(expr.body)
        source = expr.source
        for condition in leading:
            source = replace(expr, source=source, body=condition)
        return replace(expr, source=source, body=last) if leading else expr
    if isinstance(expr, t.Apply) and expr.type.is_list and (body := inlined(unit, expr)):
        return simplify(unit, body)  # in place, a collection is streamed rather than copied out
    return expr


def inlined(unit: Unit, call: t.Apply) -> t.Expr | None:
    """The call of a small value, as one expression."""
    body = _formula(unit, call.rule)
    if not body or any(t.uses(call.args, var) for var in call.rule.parameters):
        return None
    for var, arg in reversed(list(zip(call.rule.parameters, call.args, strict=True))):
        body = t.Bind(call.where, body.type, var, arg, body)
    return body


def _formula(unit: Unit, rule: t.Rule, budget: list[int] | None = None) -> t.Expr | None:
    """The rule as one expression, if that is small enough even with its own calls written out."""
    body, budget = unit.plain.bodies[rule], budget or [_LARGEST_INLINED]
    if rule in unit.analysis.recursive or not rule.result:
        return None
    for node in t.walk(body):
        budget[0] -= 1
        if budget[0] < 0:
            return None
        if isinstance(node, t.Apply) and node.type.is_list:
            _formula(unit, node.rule, budget)
    return _as_expression(body, rule.result) if budget[0] >= 0 else None


def _as_expression(body: t.Block, type_: Type) -> t.Expr | None:
    """A block that only picks what to return."""
    match body:
        case (t.Return(value=t.Expr() as value), *_):
            return value if value.type.element else replace(value, type=type_)
        case (t.Count() as count, *rest) if counted := _as_expression(tuple(rest), type_):
            return t.Bind(
                count.where, type_, t.Var("", INT), Counted(count.where, INT, count), counted
            )
        case (t.If() as choice, *rest):
            one = _as_expression((*choice.then, *rest), type_)
            other = _as_expression((*choice.otherwise, *rest), type_) if one else None
            return (
                other and one and t.Op(choice.where, type_, ops.IF, (choice.condition, one, other))
            )
    return None


def shape_of(part: object) -> Hashable:
    """The same for two expressions that read alike."""
    if isinstance(part, t.Const):
        return part.type, part.value
    if isinstance(part, t.Node):
        parts = (shape_of(each) for name, each in vars(part).items() if name != "where")
        return type(part).__name__, *parts
    return tuple(map(shape_of, part)) if isinstance(part, tuple) else part


def sole_element(expr: t.Expr) -> t.Expr | None:
    """The `x` of `[x]`."""
    elements = t.operands(expr, ops.LIST)
    return elements[0] if len(elements) == 1 else None


def roots(unit: Unit, expr: t.Expr) -> list[t.Expr]:
    """The collections that this one only filters, reorders or picks between."""
    match expr := simplify(unit, expr):
        case t.Each(name=t.Iteration.WHERE | t.Iteration.WHILE | t.Iteration.SORT):
            return roots(unit, expr.source)
        case t.Bind():
            return roots(unit, expr.body)
        case t.Op() if expr.operator.narrows:
            return roots(unit, expr.args[0])
        case t.Op() if expr.operator.picks_a_side:
            return [root for each in expr.args[-2:] for root in roots(unit, each)]
    return [expr]


def has_no_repeats(unit: Unit, expr: t.Expr) -> bool:
    """Whether no two elements can be `==`."""
    kind = expr.type.item_kind
    if isinstance(top := simplify(unit, expr), t.Op) and top.operator.has_no_repeats:
        return True

    def differ(values: object) -> bool:
        faces = [kind.faces[v] if kind else v for v in values] if isinstance(values, tuple) else []
        return len(set(faces)) == len(faces)

    def is_clear(root: t.Expr) -> bool:
        if isinstance(root, t.Const):
            return differ(root.value)
        if isinstance(root, t.Read) and root.field.is_constant:
            return all(differ(root.field.start(item.face)) for item in root.field.holder.items)
        if t.is_place(root):
            return kind is not None and all(len(item.pieces) <= 1 for item in kind.items)
        return isinstance(root, t.Op) and root.operator.has_no_repeats

    return all(map(is_clear, roots(unit, expr)))
