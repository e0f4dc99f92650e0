"""Pictures of tiles and shapes, as they are printed and as a move would turn them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TypedDict

from playspec.model.game import Model
from playspec.table.geometry import Point, outline_about, plan_of


class Picture(TypedDict):
    """A tile has one space and some edges. A shape has several spaces, and no edges."""

    shape: str  # of the board that it lies on
    centres: list[Point]  # a shape's first space, by which a move names its place, is at 0, 0
    outline: list[Point]  # of one space, about its centre, clockwise from the start of its edges
    edges: list[str]  # the ids of the parts at a tile's edges, clockwise


def all_pictures(model: Model) -> Iterator[tuple[str, str, Picture]]:
    """Each with its item's kind and word."""
    for kind in model.kinds.values():
        if not (board := kind.board) or not (board.shapes or board.tiling):
            continue
        outline, plan = outline_about(kind.shape), plan_of(kind, model.layout, kind.words)
        drawn = [*board.shapes]
        if board.tiling:
            tile = model.field_named[kind.name, board.tiling.tile]
            drawn.append((tile.type.base, board.tiling.edges))
        for holder, name in drawn:
            field = model.field_named[holder, name]
            for word, value in zip(model.kinds[holder].words, field.data, strict=False):
                if not (names := model.plain(field.type, value)):
                    continue
                picture = Picture(shape=kind.shape, centres=[(0, 0)], outline=outline, edges=[])
                if (holder, name) in board.shapes:
                    (left, top), centres = plan.centres[names[0]], map(plan.centres.get, names)
                    picture["centres"] = [(x - left, y - top) for x, y in filter(None, centres)]
                else:
                    picture["edges"] = [f"{field.type.base}:{each}" for each in names]
                yield holder, word, turned(picture, 0)


def turned_edges(edges: Sequence[str], sides: int, turn: int) -> list[str]:
    cut = -turn * len(edges) // sides % len(edges) if edges else 0
    return [*edges[cut:], *edges[:cut]]


def turned(picture: Picture, turn: int) -> Picture:
    """Clockwise by so many sides. From a full turn on, a shape is first flipped left to right."""
    sides, copy = len(picture["outline"]), picture.copy()
    cos, sin = math.cos(math.tau * turn / sides), math.sin(math.tau * turn / sides)
    flipped = ((-x if turn >= sides else x, y) for x, y in picture["centres"])
    copy["centres"] = [
        (round(x * cos - y * sin, 3), round(x * sin + y * cos, 3)) for x, y in flipped
    ]
    copy["edges"] = turned_edges(picture["edges"], sides, turn)
    return copy
