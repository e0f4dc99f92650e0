"""Fits a typed expression to the type that its place needs."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl.kinds import BOOL, INT, Type, common_type, list_type
from playspec.dsl.tree import Const, Each, Expr, Iteration, Op, Var, local
from playspec.errors import error_at


def coerce(expr: Expr, wanted: Type) -> Expr:
    """`expr` as `wanted`, with a check during play if it might be none or out of range."""
    found = expr.type
    if wanted.is_list and found.is_list:
        if not found.element or not wanted.element:
            return expr if found.element else replace(expr, type=wanted)
        if common_type(found.each, wanted.each):
            var = Var("it", found.each, drawn_from=expr)
            element = local(var, expr.where)
            fitted = coerce(element, wanted.each)
            if fitted is element:
                return expr
            return Each(
                expr.where, list_type(wanted.each, found.order), Iteration.MAP, expr, var, fitted
            )
    elif found.base == "none" and wanted.optional:
        return Const(expr.where, wanted, 0)
    elif found.base == wanted.base and found.kind is wanted.kind:
        may_not_fit = (found.optional and not wanted.optional) or (
            wanted.bounds is not None and wanted.bounds != found.bounds
        )
        return Op(expr.where, wanted, ops.FIT, (expr,)) if may_not_fit else expr
    elif found == BOOL and wanted == INT:
        return replace(expr, type=INT) if isinstance(expr, Const) else expr
    hint = _how_many(expr) if found.is_list and wanted == INT else ""
    raise error_at(expr.where, f"Expected {wanted} here, but this is {found}.{hint}", "wrong-type")


def _how_many(expr: Expr) -> str:
    return f" For how many it has, write count({expr.where.text})."


def where_it_is(item: Expr) -> str:
    """A hint, for an item's name that stands where those which have it were meant."""
    if not isinstance(item, Const) or not (kind := item.type.kind):
        return ""
    example = f"me.hand where it.{kind.name.lower()} == {item.where.text}"
    return f" To pick out what has it, write as in '{example}'."


def present(expr: Expr) -> Expr:
    """An item that is checked not to be none."""
    return coerce(expr, replace(expr.type, optional=False))


def truth(expr: Expr) -> Expr:
    return expr if expr.type == BOOL else Op(expr.where, BOOL, ops.TRUTH, (expr,))


def face(expr: Expr) -> Expr:
    """What `==` compares: copies of a piece are equal."""
    kind = expr.type.kind
    return Op(expr.where, expr.type, ops.FACE, (expr,)) if kind and kind.has_copies else expr


def ordinal(item: Expr) -> Expr:
    """An item's position in its kind, from 0."""
    return Op(item.where, INT, ops.ORDINAL, (present(item),))


def collection(expr: Expr) -> Expr:
    if not expr.type.is_list:
        message = f"Expected a collection here, but this is {expr.type}.{where_it_is(expr)}"
        raise error_at(expr.where, message, "wrong-type")
    return expr


def as_collection(expr: Expr) -> Expr:
    """A collection, or one item as a collection of one."""
    if expr.type.is_list:
        return expr
    if expr.type.base != "item":
        raise error_at(
            expr.where, f"Expected one or more items here, but this is {expr.type}.", "wrong-type"
        )
    item = present(expr)
    return Op(expr.where, list_type(item.type), ops.LIST, (item,))


def unify(one: Expr, other: Expr) -> tuple[Expr, Expr, Type]:
    """Both expressions, as the one type that holds them."""
    both = common_type(one.type, other.type)
    if both is None:
        message = f"This is {other.type}, which does not go with {one.type}."
        if one.type.is_list and other.type.base == "int":
            message += _how_many(one)
        raise error_at(other.where, message, "wrong-type")
    return coerce(one, both), coerce(other, both), both
