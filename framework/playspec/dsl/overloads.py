"""Picks the operator that a sign such as `+` or `==` stands for, by the types of its operands."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl.board_functions import stepped
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce, collection, face, present, unify
from playspec.dsl.kinds import BOOL, INT, Kind, item_type
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import Const, Expr, Local, Op, Read, boolean
from playspec.errors import Location, error_at

_ARITHMETIC = {
    "+": ops.ADD,
    "-": ops.SUBTRACT,
    "*": ops.MULTIPLY,
    "//": ops.DIVIDE,
    "%": ops.MODULO,
}
_COMPARISONS = {"==": ops.EQUAL, "!=": ops.UNEQUAL, "<": ops.LESS, "<=": ops.AT_MOST}


def combine(code: ExpressionChecker, sign: str, left: Expr, right: Expr, where: Location) -> Expr:
    board, is_step = left.type.item_kind, right.type.kind is code.names.kinds["Direction"]
    if board and board.shape and is_step and sign == "+":
        return stepped(code, board, left, right, where)
    if left.type.is_list and sign in "+-":
        one, other, both = unify(left, collection(right))
        if sign == "+":
            return Op(where, both, ops.CONCAT, (one, other))
        return Op(where, one.type, ops.WITHOUT, (one, other))
    if (kind := left.type.kind) and sign in "+-":
        start = left if kind.shape == "track" else present(left)  # a step from none is none
        return _move_along(code, kind, sign, start, right, where)
    return Op(where, INT, _ARITHMETIC[sign], (coerce(left, INT), coerce(right, INT)))


def _move_along(
    code: ExpressionChecker, kind: Kind, sign: str, item: Expr, by: Expr, where: Location
) -> Expr:
    result = item_type(kind, optional=kind.shape not in ("", "ring"))
    if kind.shape not in ("track", "ring") and item.type != code.scope.player:
        message = "Add a number only to a player or to a space of a track or ring."
        raise error_at(where, f"{message} On a grid, add a direction.", "wrong-type")
    steps = coerce(by, INT)
    if sign == "-":
        steps = Op(where, INT, ops.SUBTRACT, (Const(where, INT, 0), steps))
    return Op(where, result, ops.SHIFT if kind.shape else ops.SEAT_AFTER, (item, steps))


def compare(comparator: Syntax, left: Expr, right: Expr, where: Location) -> Expr:
    sign = comparator.text
    if sign.endswith("in"):
        raise error_at(
            comparator.where, "'in' cannot be part of a chain of comparisons.", "code-syntax"
        )
    if sign.startswith("is"):
        same = _identical(left, right, where)
        return same if sign == "is" else Op(where, BOOL, ops.NOT, (same,))
    if sign in ("==", "!="):
        one, other, both = unify(left, right)
        if not both.is_list:
            return Op(where, BOOL, _COMPARISONS[sign], (face(one), face(other)))
        same = Op(where, BOOL, ops.SAME, (one, other))
        return same if sign == "==" else boolean(ops.NOT, same)
    if left.type.kind and left.type.kind is right.type.kind:
        left, right = face(present(left)), face(present(right))
    else:
        left, right = coerce(left, INT), coerce(right, INT)
    if sign.startswith(">"):
        return boolean(
            ops.NOT, Op(where, BOOL, ops.AT_MOST if sign == ">" else ops.LESS, (left, right))
        )
    return Op(where, BOOL, _COMPARISONS[sign], (left, right))


def _identical(left: Expr, right: Expr, where: Location) -> Expr:
    """Only copies of a piece can be `==` and yet not the same."""
    one, other, both = unify(left, right)
    if both.is_list:
        message = "'is' compares single values. For collections, write '=='."
        raise error_at(where, message, "wrong-type")
    if not both.kind or not both.kind.has_copies:
        return Op(where, BOOL, ops.EQUAL, (one, other))
    both.kind.is_singled_out |= not any(map(_is_impartial, (one, other)))
    return Op(where, BOOL, ops.IDENTICAL, (one, other))


def _is_impartial(piece: Expr) -> bool:
    """Whether it is a name, or each copy in turn: beside that, a twin does as well."""
    if not isinstance(piece, Local):
        return isinstance(piece, Const)
    var, source = piece.var, piece.var.drawn_from
    is_kept = isinstance(source, Read) and not source.field.place
    return var.name == "this" or (source is not None and not is_kept and not var.is_chosen)
