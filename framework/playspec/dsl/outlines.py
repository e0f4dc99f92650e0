"""The sides and corners of a board.

Every space, side and corner has an outline: the points that bound it. Two of them touch if one's
outline lies within the other's. On a board without tiles, a space is a point and a side is a link.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator

from playspec.dsl import boards
from playspec.dsl.kinds import Field, Item, Kind, item_type, list_type
from playspec.dsl.lattices import LATTICES

Outline = frozenset[Hashable]


def _points(board: Kind, item: Item) -> list[Hashable]:
    if board.shape not in boards.TILED:
        return [item.face]
    x, y = boards.centre_of(board, item.face)
    return [(x + right, y + up) for _, (right, up), _ in LATTICES[board.shape].outline]


def _parts_of(board: Kind, item: Item, shape: str) -> Iterator[tuple[Outline, str]]:
    if board.shape not in boards.TILED:
        yield from ((frozenset([item.face, f]), "") for f in boards.neighbours(board, item.face))
        return
    points = _points(board, item)
    for index, (corner, _, side) in enumerate(LATTICES[board.shape].outline):
        if shape == "corners":
            yield frozenset([points[index]]), corner
        else:
            yield frozenset([points[index], points[(index + 1) % len(points)]]), side


def derive(board: Kind, shape: str) -> dict[str, Outline]:
    """The board's sides or corners. Each is named by its spaces, or on the rim by a direction."""
    found: dict[Outline, list[tuple[str, str]]] = defaultdict(list)
    for item in board.items:
        for outline, direction in _parts_of(board, item, shape):
            found[outline].append((item.name, direction))
    full = 2 if shape == "sides" else 4 if board.shape == "grid" else 3
    return {
        "-".join([name for name, _ in spaces] if len(spaces) == full else spaces[0]): outline
        for outline, spaces in found.items()
    }


def links_of(kind: Kind) -> Iterator[tuple[int, int]]:
    """Sides that share an end, or corners that a side joins."""
    assert kind.part_of
    at: dict[Hashable, list[int]] = defaultdict(list)
    for face, outline in enumerate(outlines_of(kind), 1):
        for point in outline:
            at[point].append(face)
    if kind.shape == "sides":
        return (pair for faces in at.values() for pair in itertools.combinations(faces, 2))
    return ((at[one][0], at[other][0]) for one, other in derive(kind.part_of, "sides").values())


def outlines_of(kind: Kind) -> list[Outline]:
    if kind.part_of:
        return list(derive(kind.part_of, kind.shape).values())
    return [frozenset(_points(kind, item)) for item in kind.items]


def touching(kind: Kind, other: Kind) -> Field:
    """For each item of `kind`, the items of `other` that it touches."""
    name = f"(touching {other.name})"
    if name not in kind.fields:
        own, theirs = outlines_of(kind), outlines_of(other)
        at: dict[Hashable, set[int]] = defaultdict(set)
        for face, outline in enumerate(theirs, 1):
            for point in outline:
                at[point].add(face)

        def touched(face: int) -> tuple[int, ...]:
            mine = own[face - 1]
            near = sorted({each for point in mine for each in at[point]})
            return tuple(f for f in near if mine <= theirs[f - 1] or theirs[f - 1] <= mine)

        boards.add_data(kind, name, list_type(item_type(other)), touched)
    return kind.fields[name]
