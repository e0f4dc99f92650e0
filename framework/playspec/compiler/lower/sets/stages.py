"""Recognises the stages of a pipeline that can be done to a whole set of pieces at once."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from playspec.compiler.lower.sets import links, masks
from playspec.compiler.lower.simplify import has_no_repeats, simplify
from playspec.compiler.lower.speculation import drops_none, is_never_none
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import list_type


class Same(NamedTuple):
    """It has the pieces of its source, though perhaps not its repeats, its order or its none."""

    source: t.Expr


class Filter(NamedTuple):
    source: t.Expr
    each: t.Each


class Spread(NamedTuple):
    source: t.Expr
    links: links.Links


def last_stage(unit: Unit, expr: t.Expr) -> Same | Filter | Spread | None:
    match expr := unnested(unit, expr):
        case t.Op(operator=ops.DISTINCT | ops.REVERSED):
            return Same(expr.args[0])
        case t.Each(name=t.Iteration.WHERE) if drops_none(expr.body, expr.var):
            return Same(expr.source)
        case t.Each(name=t.Iteration.MAP, body=t.Local(var=var)) if var is expr.var:
            return Same(expr.source)
        case t.Each(source=source) if source.type.item_kind and lacks_none(unit, source):
            if expr.name is t.Iteration.WHERE:
                return Filter(source, expr) if masks.recipe_for(unit, expr) else None
            is_step = expr.name in (t.Iteration.MAP, t.Iteration.FLATTEN)
            return (
                Spread(source, ways) if is_step and (ways := links.links_of(unit, expr)) else None
            )
    return None


def unnested(unit: Unit, expr: t.Expr) -> t.Expr:
    """`f(y) for x in XS for y in YS` as `f(y) for y in (y for x in XS for y in YS)`; a filter too.

    That is done only where it leaves steps over a board, which a whole set can take.
    """
    expr = simplify(unit, expr)
    if not isinstance(expr, t.Each) or expr.name is not t.Iteration.FLATTEN:
        return expr
    inner = simplify(unit, expr.body)
    if not isinstance(inner, t.Each) or inner.name not in (t.Iteration.MAP, t.Iteration.WHERE):
        return expr
    if t.uses(inner.body, expr.var) or not links.is_small_board(expr.var.type.kind):
        return expr
    joined = replace(expr, type=list_type(inner.source.type.element), body=inner.source)
    if unnested(unit, joined) is joined and not links.links_of(unit, joined):
        return expr
    return replace(inner, type=expr.type, source=joined)


def lacks_none(unit: Unit, pieces: t.Expr) -> bool:
    if not pieces.type.element or not pieces.type.each.optional:
        return True
    match pieces:
        case t.Bind():
            return lacks_none(unit, pieces.body)
        case t.Op(operator=ops.DISTINCT):
            return lacks_none(unit, pieces.args[0])
        case t.Each(name=t.Iteration.FLATTEN):
            return lacks_none(unit, pieces.body)
        case t.Each(name=t.Iteration.MAP, body=t.Local(var=var)) if var is pieces.var:
            return lacks_none(unit, pieces.source)
        case t.Each(name=t.Iteration.WHERE) if lacks_none(unit, pieces.source):
            return True
        case t.Apply(rule=rule) if rule not in unit.analysis.recursive:
            return all(lacks_none(unit, each) for each in _results(unit, rule))
    element = t.Var("it", pieces.type.each, drawn_from=pieces)
    return is_never_none(t.local(element, pieces.where))


def has_each_once(unit: Unit, pieces: t.Expr) -> bool:
    """As `has_no_repeats`, but it also looks into calls and behind filters."""
    match pieces := simplify(unit, pieces):
        case t.Bind():
            return has_each_once(unit, pieces.body)
        case t.Each(name=t.Iteration.WHERE):
            return has_each_once(unit, pieces.source)
        case t.Each(name=t.Iteration.MAP, body=t.Local(var=var)) if var is pieces.var:
            return has_each_once(unit, pieces.source)
        case t.Local(var=t.Var(is_assigned=False, is_chosen=False) as var) if var in unit.lets:
            return has_each_once(unit, unit.lets[var].value)
        case t.Apply(rule=rule) if rule not in unit.analysis.recursive:
            return all(has_each_once(unit, each) for each in _results(unit, rule))
    return has_no_repeats(unit, pieces)


def _results(unit: Unit, rule: t.Rule) -> list[t.Expr]:
    return [n.value for n in t.walk(unit.plain.bodies[rule]) if isinstance(n, t.Return) and n.value]
