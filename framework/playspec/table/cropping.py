"""Cuts a board that grows down to the part that is in use."""

from __future__ import annotations

import math
from collections.abc import Collection

from playspec.model.components import Kind
from playspec.table.scene import Board, Space

_REACH = 0.75  # no side or corner of a space is further from its centre, and no other is so near


def _held(space: Space) -> object:
    entries = [(each["name"], each["value"], each["pieces"]) for each in space["entries"]]
    return entries, space["markers"]


def _touches(part: Space, space: Space) -> bool:
    return math.dist((part["x"], part["y"]), (space["x"], space["y"])) < _REACH


def cropped(board: Board, kind: Kind, named: Collection[str]) -> Board:
    """Keeps the centre, what holds anything, the spaces around those, and those that moves name."""
    assert kind.board
    spaces, parts = board["spaces"], [*board["sides"], *board["corners"]]
    unused = _held(spaces[0])  # which lies past the limit, and so is as it started
    taken = [part for part in parts if part["entries"] or part["markers"]]
    used = {kind.face_of["centre"]} | {
        kind.face_of[space["name"]]
        for space in spaces
        if _held(space) != unused or any(_touches(part, space) for part in taken)
    }
    faces = used.union(*(kind.board.neighbours[face - 1] for face in used))
    shown = [s for s in spaces if kind.face_of[s["name"]] in faces or s["id"] in named] or spaces
    points = [point for space in shown for point in space["points"]]
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*points, strict=True))
    column, row = min(s["column"] for s in shown), min(s["row"] for s in shown)

    def moved(space: Space) -> Space:
        copy = space.copy()
        copy["x"], copy["y"] = round(space["x"] - left, 3), round(space["y"] - top, 3)
        copy["points"] = [(round(x - left, 3), round(y - top, 3)) for x, y in space["points"]]
        copy["column"], copy["row"] = max(space["column"] - column, 0), max(space["row"] - row, 0)
        return copy

    part = board.copy()
    part["width"], part["height"] = round(right - left, 3), round(bottom - top, 3)
    part["spaces"] = [*map(moved, shown)]
    for key in ("sides", "corners"):
        part[key] = [moved(each) for each in board[key] if any(_touches(each, s) for s in shown)]
    return part
