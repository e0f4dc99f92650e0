"""What operators give for constant operands: the folds that the entries in `operators.py` name.

A number, a truth or an item is an int, and a collection is a tuple.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from playspec.dsl import boards, shapes
from playspec.dsl.kinds import Kind, Value
from playspec.dsl.operator_entry import CannotFold, Evaluator, Use
from playspec.model.components import LARGEST

LONGEST_LIST = 30_000

Elements = tuple[int, ...]


def plain(function: Callable[..., Any]) -> Callable[..., Any]:
    """A fold that needs only the operands' values."""
    return lambda _, *values: function(*values)


def if_else(folder: Evaluator, op: Use) -> Value:
    return folder.value(op.args[1] if folder.value(op.args[0]) else op.args[2])


def both(folder: Evaluator, op: Use) -> Value:
    return folder.value(op.args[0]) and folder.value(op.args[1])


def either(folder: Evaluator, op: Use) -> Value:
    return folder.value(op.args[0]) or folder.value(op.args[1])


def players(folder: Evaluator, _: Use) -> Elements:
    if folder.seats is None:
        raise CannotFold
    return tuple(range(1, folder.seats + 1))


def face(op: Use, value: int) -> int:
    kind = op.args[0].type.item_kind
    return kind.faces[value] if kind else value


def fit(op: Use, value: int) -> int:
    low, high = op.type.bounds or (1, LARGEST)
    if not low <= value <= high:
        raise CannotFold(f"This does not fit the type {op.type}.")
    return value


def numbers(_: Use, low: int, high: int) -> Elements:
    """Stops just past the longest list, which is enough for it to be refused."""
    return tuple(range(low, min(high, low + LONGEST_LIST) + 1))


def matching(op: Use, source: Elements, wanted: int) -> Elements:
    return tuple(each for each in source if face(op, each) == face(op, wanted))


def contains(op: Use, source: Elements, wanted: int) -> bool:
    return any(face(op, each) == face(op, wanted) for each in source)


def distinct(op: Use, source: Elements) -> Elements:
    return tuple(dict.fromkeys(face(op, each) for each in source))


def without(op: Use, source: Elements, unwanted: Elements) -> Elements:
    dropped, kept = [face(op, each) for each in unwanted], []
    for each in source:
        if face(op, each) in dropped:
            dropped.remove(face(op, each))
        else:
            kept.append(each)
    return tuple(kept)


def shift(op: Use, space: int, steps: int) -> int:
    return boards.shift(_board(op), face(op, space), steps)


def step(op: Use, space: int, way: int) -> int:
    return boards.step(_board(op), face(op, space), boards.DIRECTIONS[way - 1])


def space_at(op: Use, column: int, row: int) -> int:
    assert op.type.kind
    return boards.space_at(op.type.kind, column, row)


def cover(op: Use, shape: Elements, at: int, turn: int) -> Elements:
    if turn not in shapes.every_turn(_board(op)):
        raise CannotFold(shapes.bad_turn(_board(op)).format(turn))
    covered = shapes.cover(_board(op), shape, at, turn)
    if shape and not covered and _board(op).grows:  # only play can tell whether that is a fault
        raise CannotFold("This shape reaches past the board's limit. Give it a larger 'grows'.")
    return covered


def turns(*, may_flip: bool) -> Callable[[Use, Elements], Elements]:
    return lambda op, shape: shapes.distinct_turns(_board(op), shape, may_flip=may_flip)


def only_in_play(*_: object) -> Value:
    """Spares the work of folding its operands."""
    raise CannotFold


def _board(op: Use) -> Kind:
    board = op.args[0].type.item_kind
    assert board
    return board


def identical(op: Use, one: int, other: int) -> bool:
    """A bare name stands for any of its copies."""
    kind = op.args[0].type.kind
    assert kind
    return one == other or kind.faces[one] == other or kind.faces[other] == one
