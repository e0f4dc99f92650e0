"""Checks the functions that walk over a set of spaces: `connected`, `groups`, `longest_route`."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl.board_functions import every_space, links
from playspec.dsl.coercion import coerce
from playspec.dsl.kinds import INT, Kind, item_type, list_type
from playspec.dsl.operands import Call, check_call
from playspec.dsl.operator_entry import Operator
from playspec.dsl.tree import Const, Each, Expr, Iteration, Op
from playspec.errors import error_at


def flooding(plain: Operator, by_links: Operator, call: Call) -> Expr:
    """The last argument may be `XS by LINKS`."""
    *others, last = call.given
    if last.rule != "by":
        return check_call(plain, call)
    flood = check_call(plain, replace(call, given=[*others, last[0]]))
    assert isinstance(flood, Op)
    spaces = every_space(call.board_of(flood), call.where)
    var, body = links(call, spaces, last[1])
    every_link = Each(call.where, body.type, Iteration.FLATTEN, spaces, var, body)
    return Op(call.where, flood.type, by_links, (*flood.args, every_link))


def longest_route(call: Call) -> Expr:
    first, where = call.given[0], call.where
    given = call.code.collection(first[0] if first.rule == "by" else first)
    board = call.board_of(given)
    spaces = coerce(given, list_type(item_type(board)))
    var, inner = call.code.over(spaces)
    length = inner.typed(first[1], INT) if first.rule == "by" else Const(where, INT, 1)
    lengths = Each(where, list_type(INT), Iteration.MAP, spaces, var, length)
    stops = call.code.collection(call.given[1]) if call.given[1:] else None
    if stops and stops.type.element:
        stops = coerce(stops, list_type(item_type(_kind_of_stops(board, stops))))
    else:
        stops = Const(where, spaces.type, ())
    return Op(where, INT, ops.LONGEST_ROUTE, (lengths, stops))


def _kind_of_stops(board: Kind, stops: Expr) -> Kind:
    """A route of sides stops at their ends, and any other at one of its own spaces."""
    kind, whole = stops.type.item_kind, board.part_of
    if board.shape != "sides" or whole is None:
        return board
    if not whole.coordinates:
        return whole
    if kind is None or kind.shape != "corners" or kind.part_of is not whole:
        message = f"A route of sides stops at corners of {whole.name}, but this is {stops.type}."
        raise error_at(stops.where, message, "wrong-type")
    return kind
