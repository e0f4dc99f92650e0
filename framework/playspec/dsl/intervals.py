"""Interval arithmetic and list lengths: the bounds that the entries in `operators.py` name."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from playspec.dsl.kinds import Type
from playspec.dsl.operator_entry import ANY_NUMBER, Interval, Measurer, Use

NUMBERS_IN_A_LIST = 100


def hull(intervals: Iterable[Interval]) -> Interval:
    """The smallest interval that holds them all."""
    ends = [end for interval in intervals for end in interval]
    return (min(ends), max(ends)) if ends else (0, 0)


def usual_capacity(type_: Type) -> int:
    kind = type_.item_kind
    return max(len(kind.pieces), len(kind.items), 1) if kind else NUMBERS_IN_A_LIST


# Numbers


def _binary(rule: Callable[[Interval, Interval], Interval]) -> Callable[[Measurer, Use], Interval]:
    return lambda bounds, op: rule(*map(bounds.interval, op.args))


def _magnitude(interval: Interval) -> int:
    return max(-interval[0], interval[1])


added = _binary(lambda a, b: (a[0] + b[0], a[1] + b[1]))
subtracted = _binary(lambda a, b: (a[0] - b[1], a[1] - b[0]))
multiplied = _binary(lambda a, b: hull((x * b[0], x * b[1]) for x in a))
smaller = _binary(lambda a, b: (min(a[0], b[0]), min(a[1], b[1])))
larger = _binary(lambda a, b: (max(a[0], b[0]), max(a[1], b[1])))
ranged = _binary(lambda a, b: (a[0], max(a[0], b[1])))


@_binary
def divided(a: Interval, b: Interval) -> Interval:
    if min(a[0], b[0]) >= 0:
        return 0, a[1] // max(b[0], 1)
    return -_magnitude(a), _magnitude(a)


@_binary
def remainder(_: Interval, b: Interval) -> Interval:
    size = _magnitude(b)
    return 0 if b[0] >= 0 else -size, size - (size > 0)


def of_first(bounds: Measurer, op: Use) -> Interval:
    return bounds.interval(op.args[0])


def of_first_or_zero(bounds: Measurer, op: Use) -> Interval:
    return hull([bounds.interval(op.args[0]), (0, 0)])


def of_any_operand(bounds: Measurer, op: Use) -> Interval:
    return hull(map(bounds.interval, op.args))


def of_either_side(bounds: Measurer, op: Use) -> Interval:
    return hull(map(bounds.interval, op.args[-2:]))


def of_its_type(_: Measurer, op: Use) -> Interval:
    return op.type.bounds or ANY_NUMBER


def summed(bounds: Measurer, op: Use) -> Interval:
    most = bounds.length(op.args[0])
    low, high = bounds.interval(op.args[0])
    return min(low * most, 0), max(high * most, 0)


def open_ends(_: Measurer, op: Use) -> Interval:
    board = op.args[0].type.kind
    assert board and board.tiling
    return 0, len(board.items) * board.tiling.size


# Lengths


def as_long_as_first(bounds: Measurer, op: Use) -> int:
    return bounds.length(op.args[0])


def longer_side(bounds: Measurer, op: Use) -> int:
    return max(map(bounds.length, op.args[-2:]))


def each_piece_once(_: Measurer, op: Use) -> int:
    return usual_capacity(op.type)


def range_length(bounds: Measurer, op: Use) -> int:
    low, high = bounds.interval(op)
    return high - low + 1


def slice_length(bounds: Measurer, op: Use) -> int:
    source, start, stop = op.args
    if min(bounds.interval(start)[0], bounds.interval(stop)[0]) < 0:
        return bounds.length(source)
    return min(bounds.length(source), bounds.interval(stop)[1])


def distinct_length(bounds: Measurer, op: Use) -> int:
    kind, most = op.type.item_kind, bounds.length(op.args[0])
    return min(most, len(kind.items) + 1) if kind else most
