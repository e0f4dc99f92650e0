"""Where each space of a board leads, as a few shifts that move a whole set at once.

On a regular board, a step in one direction adds the same to every space's number: its stride.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce

from playspec.compiler.layout import zone_words
from playspec.compiler.lower.sets.circuits import Gate
from playspec.compiler.lower.sets.recipes import is_in_registers
from playspec.compiler.lower.unit import Unit
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind

_MOST_SHIFTS = 64  # of a word, in one step of a set


@dataclass(frozen=True)
class Links:
    """Each stride, in rising order, with the bits of the spaces that have a link of that stride."""

    strides: tuple[tuple[int, int], ...]

    def onward(self, spaces: Gate) -> Gate:
        """Where these spaces lead."""
        moved = (
            spaces.moved(by, starts << by if by > 0 else starts >> -by)
            for by, starts in self.strides
        )
        return reduce(operator.or_, moved, spaces.circuit.empty)

    def backward(self, spaces: Gate) -> Gate:
        """The spaces that lead to one of these."""
        moved = (spaces.moved(-by, starts) for by, starts in self.strides)
        return reduce(operator.or_, moved, spaces.circuit.empty)

    def sliding_to(self, ends: Gate, through: Gate) -> Gate:
        """Those that get to one of `ends` in a line, over any number of `through` and no other.

        There must be one stride. Each round doubles the distance, as in a Kogge-Stone fill.
        """
        ((by, _),), everywhere = self.strides, ends.circuit.full.possible
        found, open_ = self.backward(ends), self.backward(through)
        while open_.possible:
            found |= open_ & found.moved(-by, everywhere)
            open_ &= open_.moved(-by, everywhere)
            by *= 2
        return found


def _from_pairs(board: Kind, pairs: Iterable[tuple[int, int]]) -> Links | None:
    starts: dict[int, int] = defaultdict(int)
    for space, to in pairs:
        if to:
            starts[to - space] |= 1 << space - 1
    is_quick = len(starts) * zone_words(board) <= _MOST_SHIFTS
    return Links(tuple(sorted(starts.items()))) if is_quick else None


def is_small_board(kind: Kind | None) -> bool:
    """Whether its sets can be held in variables, and each of its pieces is its own face."""
    return kind is not None and bool(kind.shape) and not kind.has_copies and is_in_registers(kind)


@lru_cache(maxsize=32)
def towards(board: Kind, way: int) -> Links | None:
    name = boards.DIRECTIONS[way - 1]
    return _from_pairs(board, ((space, boards.step(board, space, name)) for space in board.pieces))


def along(board: Kind, steps: int) -> Links | None:
    return _from_pairs(
        board, ((space, boards.shift(board, space, steps)) for space in board.pieces)
    )


@lru_cache(maxsize=8)
def listed_in(field: Field) -> Links | None:
    """For data that lists spaces of its own board, as `neighbours` does."""
    lists = ((space, field.start(space)) for space in field.holder.pieces)
    pairs = ((space, to) for space, each in lists if isinstance(each, tuple) for to in each)
    return _from_pairs(field.holder, pairs)


def links_of(unit: Unit, each: t.Each) -> Links | None:
    """If its body gives spaces of the same board as its variable, from data alone."""
    board = each.var.type.kind
    if not board or not is_small_board(board) or each.body.type.item_kind is not board:
        return None
    if (key := (each.body, each.var)) not in unit.links:
        pairs: list[tuple[int, int]] = []
        for space in board.pieces:
            if (led := unit.constant(each.body, {each.var: space})) is None:
                break
            pairs += [(space, to) for to in (led if isinstance(led, tuple) else (led,))]
        found = None if led is None else _from_pairs(board, pairs)
        unit.links[key] = found.strides if found else None
    return None if (strides := unit.links[key]) is None else Links(strides)


def of_flood(unit: Unit, flood: t.Op) -> Links | None:
    """For `connected` or `groups`."""
    board = flood.type.item_kind
    if not board or not is_small_board(board):
        return None
    if flood.operator in (ops.CONNECTED_BY, ops.GROUPS_BY):
        assert isinstance(flood.args[-1], t.Each)
        return links_of(unit, flood.args[-1])
    return listed_in(board.fields["(neighbours)"])
