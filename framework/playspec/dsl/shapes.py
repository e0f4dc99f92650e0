"""Shapes of several spaces: the ways in which they can lie, and what they then cover."""

from __future__ import annotations

from playspec.dsl import boards, lattices
from playspec.dsl.kinds import Kind
from playspec.dsl.lattices import LATTICES, Point


def every_turn(board: Kind, *, may_flip: bool = True) -> range:
    return range(len(LATTICES[board.shape].sides) * (1 + may_flip))


def bad_turn(board: Kind) -> str:
    """With `{}` for the turn."""
    plain, last = every_turn(board, may_flip=False)[-1], every_turn(board)[-1]
    return f"There is no turn {{}}. They run from 0 to {last}, and those past {plain} are flipped."


def _offsets(board: Kind, shape: tuple[int, ...], turn: int) -> list[Point]:
    """Of each space from the first."""
    centres = [boards.centre_of(board, face) for face in shape]
    return [
        lattices.turned(board, (x - centres[0][0], y - centres[0][1]), turn) for x, y in centres
    ]


def cover(board: Kind, shape: tuple[int, ...], at: int, turn: int) -> tuple[int, ...]:
    x, y = boards.centre_of(board, at)
    offsets = _offsets(board, shape, turn)
    spaces = tuple(board.by_centre.get((x + east, y + north), 0) for east, north in offsets)
    return spaces if all(spaces) else ()


def distinct_turns(board: Kind, shape: tuple[int, ...], *, may_flip: bool) -> tuple[int, ...]:
    """The first of each set of turns that give the same outline."""
    found: dict[frozenset[Point], int] = {}
    for turn in every_turn(board, may_flip=may_flip):
        offsets = _offsets(board, shape, turn)
        left, low = min(offsets, default=(0, 0))
        found.setdefault(frozenset((x - left, y - low) for x, y in offsets), turn)
    return tuple(found.values())
