"""Lowers `longest_route`, as a depth-first search with a stack of its own.

A leg is a space of the route together with where it leaves the walker: a side has one for each end.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple

from playspec.compiler import ir
from playspec.compiler.lower import scalars, walks
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS
from playspec.dsl import boards, outlines
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind

_UNUSABLE, _FREE, _USED = range(3)
_TOO_MANY_ROUTES = (
    "There are too many routes to try before the next decision. Give longest_route fewer spaces, "
    "or ask for it less often. To count a whole group, use count(connected(x, XS))."
)


class _Leg(NamedTuple):
    space: int
    stop: int  # the face of what ends the route here, if that is among the stops
    onward: list[int]  # the legs that may follow


def _legs(board: Kind, stops: Kind) -> list[_Leg]:
    if board.shape != "sides":
        return [_Leg(f, f, [n - 1 for n in boards.neighbours(board, f)]) for f in board.pieces]
    ends = [
        (face, start, end)
        for face, outline in enumerate(outlines.outlines_of(board), 1)
        for start, end in (sorted(outline, key=str), sorted(outline, key=str)[::-1])
    ]
    leaving = defaultdict[Hashable, list[int]](list)
    for number, (_, start, _) in enumerate(ends):
        leaving[start].append(number)
    points = enumerate(outlines.outlines_of(stops), 1) if stops is not board else ()
    stop_at = {point: face for face, outline in points for point in outline}
    return [_Leg(face, stop_at.get(end, 0), leaving[end]) for face, _, end in ends]


@SCALARS.lowers(ops.LONGEST_ROUTE)
def _longest_route(b: Builder, expr: t.Op) -> ir.Expr:
    given, where = walks.function(expr.args[0]), expr.where
    board, stops = given.source.type.item_kind, expr.args[1].type.item_kind
    assert board and stops
    status, lengths = walks.zeros(b, len(board.faces), where), b.buffer(len(board.faces))
    is_stop = walks.zeros(b, len(stops.faces), where)

    whole = b.keep(0)  # a route that long cannot be bettered

    def admit(space: ir.Expr) -> None:
        b.set(status.at(space), _FREE)
        with b.binding(given.var, space):
            b.set(lengths.at(space), b.scalar(given.body))
        b.set(whole, ir.add(whole, ir.op("max", 0, lengths.at(space))))

    b.each(given.source, admit)
    b.each(expr.args[1], lambda stop: b.set(is_stop.at(stop), 1), is_small=True)

    # A last leg, which uses no space, comes before every route.
    legs = _legs(board, stops)
    legs.append(_Leg(0, 0, list(range(len(legs)))))
    space_of, stop_of = b.unit.table(e.space for e in legs), b.unit.table(e.stop for e in legs)
    onward = b.unit.table([*(number for leg in legs for number in leg.onward), 0])
    starts = b.unit.table(accumulate((len(leg.onward) for leg in legs), initial=0))
    path, tried = b.buffer(len(board.faces)), b.buffer(len(board.faces))
    depth, total, best = b.keep(0), b.keep(0), b.keep(0)
    b.set(path.at(0), len(legs) - 1)
    b.set(tried.at(0), ir.Load(starts, len(legs) - 1))
    with b.loop(None, where, if_long=_TOO_MANY_ROUTES) as label:
        leg, option = b.keep(path.at(depth)), b.keep(tried.at(depth))
        has_stopped = is_stop.at(ir.Load(stop_of, leg))
        if board.shape != "sides":  # a route may start on a stop
            has_stopped = ir.op("&", has_stopped, ir.op("<", 1, depth))
        with b.when(ir.op("|", has_stopped, ir.op("==", option, ir.Load(starts, ir.add(leg, 1))))):
            b.break_if(ir.op("==", depth, 0), label)
            left = b.keep(ir.Load(space_of, leg))
            b.set(status.at(left), _FREE)
            b.set(total, ir.op("-", total, lengths.at(left)))
            b.set(depth, ir.add(depth, -1))
        with b.otherwise():
            b.set(tried.at(depth), ir.add(option, 1))
            following = b.keep(ir.Load(onward, option))
            entered = b.keep(ir.Load(space_of, following))
            with b.when(ir.op("==", status.at(entered), _FREE)):
                b.set(status.at(entered), _USED)
                b.set(total, ir.add(total, lengths.at(entered)))
                b.set(best, ir.op("max", best, total))
                b.break_if(ir.op("==", best, whole), label)
                b.set(depth, ir.add(depth, 1))
                b.set(path.at(depth), following)
                b.set(tried.at(depth), ir.Load(starts, following))
    return scalars.in_range(b, expr, best)
