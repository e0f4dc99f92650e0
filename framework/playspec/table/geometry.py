"""Where the spaces, sides and corners of a board lie.

A space is one unit wide, x runs to the right and y runs down, and the board's top left is 0, 0.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from playspec.model.components import POINTED, Kind
from playspec.model.layout import Layout

Point = tuple[float, float]
Cell = tuple[int, int]

_HEX_HEIGHT = math.sqrt(3) / 2
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_PITCH = {"grid": 1.0, "graph": 1.6}  # from one centre to the next
_USUAL_PITCH = 1.1
_USUAL_COLUMNS = {"track": 12, "list": 6}


@dataclass
class Plan:
    shape: str
    cells: dict[str, Cell]  # each space's column and row, from 0 at the top left
    centres: dict[str, Point]
    links: list[tuple[str, str]] = field(default_factory=list)

    def outline(self, name: str) -> list[Point]:
        x, y = self.centres[name]
        return [(round(x + r, 3), round(y + d, 3)) for r, d in outline_about(self.shape)]


def outline_about(shape: str) -> list[Point]:
    """Of a space whose centre is 0, 0: clockwise, from the start of its first side."""
    if shape != "hex" and shape not in POINTED:
        return _SQUARE
    angles = (math.radians(60 * n - (120 if shape == "hex" else 90)) for n in range(6))
    return [(round(math.cos(each) / 2, 4), round(math.sin(each) / 2, 4)) for each in angles]


def plan_of(kind: Kind, layout: Layout, names: Sequence[str]) -> Plan:
    """A board's plan, or for any other kind these of its items in rows."""
    shape = kind.shape or "list"
    if kind.board and kind.board.cells:
        cells = dict(zip(kind.words, kind.board.cells, strict=True))
        return Plan(shape, cells, {name: _centre(shape, cell) for name, cell in cells.items()})
    links = _links(kind, shape, names)
    given = {name: at for name in names if (at := layout.item(kind.name, name).at)}
    cells = {name: (at[0] - 1, at[1] - 1) for name, at in given.items()}
    if len(cells) < len(names):
        wanted = _usual_cells(shape, names, links, layout.kind(kind.name).columns)
        cells = wanted | cells
    cells = _kept_apart({name: cells[name] for name in [*given, *names]})
    centres = {name: _centre(shape, cell) for name, cell in cells.items()}
    if shape == "ring" and not given:
        centres = _circle(names)
    return Plan(shape, cells, centres, links)


def points_of(parts: Kind, whole: Kind, plan: Plan) -> dict[str, list[Point]]:
    """The two ends of each side, or the one point of each corner."""
    assert parts.board
    if parts.board.points:
        wide, high = (1 / 2, 1 / 2) if whole.shape == "grid" else (1 / 4, _HEX_HEIGHT / 2)
        wide, high = (high, wide) if whole.shape in POINTED else (wide, high)
        return {
            name: [(round(x * wide, 3), round(y * high, 3)) for x, y in points]
            for name, points in zip(parts.words, parts.board.points, strict=True)
        }
    joined = ([whole.words[face - 1] for face in faces] for faces in parts.board.joins)
    return {
        name: [plan.centres[end] for end in ends]
        for name, ends in zip(parts.words, joined, strict=True)
        if all(end in plan.centres for end in ends)
    }


def _centre(shape: str, cell: Cell) -> Point:
    column, row = cell
    if shape == "hex":
        return 0.5 + 0.75 * column, round(_HEX_HEIGHT * (row + 0.5 + column % 2 / 2), 3)
    if shape in POINTED:
        return round(_HEX_HEIGHT * (column + 1) / 2, 3), 0.5 + 0.75 * row
    pitch = _PITCH.get(shape, _USUAL_PITCH)
    return round(0.5 + pitch * column, 3), round(0.5 + pitch * row, 3)


def _links(kind: Kind, shape: str, names: Sequence[str]) -> list[tuple[str, str]]:
    if kind.board and shape == "graph":
        faces, near = {kind.face_of[name] for name in names}, kind.board.neighbours
        pairs = ((a, b) for a in sorted(faces) for b in near[a - 1] if a < b and b in faces)
        return [(kind.words[a - 1], kind.words[b - 1]) for a, b in pairs]
    closing = names[:1] if shape == "ring" and len(names) > 2 else []
    return [] if shape == "list" else list(itertools.pairwise([*names, *closing]))


def _usual_cells(
    shape: str, names: Sequence[str], links: list[tuple[str, str]], columns: int
) -> dict[str, Cell]:
    if shape == "graph":
        return _spread(names, links)
    if shape == "ring":
        half = (len(names) + 1) // 2
        width = max(min(columns or (half if half <= 6 else half * 2 // 3), half), 1)
        bottom = half - width + 1
        rim = [(x, 0) for x in range(width)] + [(width - 1, y) for y in range(1, bottom)]
        rim += [(width - 1 - x, bottom - y) for x, y in rim]
        return dict(zip(names, rim, strict=False))
    columns, cells = columns or _USUAL_COLUMNS[shape], {}
    for number, name in enumerate(names):
        row, column = divmod(number, columns)
        cells[name] = (columns - 1 - column if shape == "track" and row % 2 else column), row
    return cells


def _spread(names: Sequence[str], links: list[tuple[str, str]]) -> dict[str, Cell]:
    """Columns by distance from the first space, so that links are short."""
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(names)
    graph.add_edges_from(links)
    cells: dict[str, Cell] = {}
    for start in names:
        if start not in cells:
            top = max((row + 1 for _, row in cells.values()), default=0)
            for column, layer in enumerate(networkx.bfs_layers(graph, start)):
                cells |= {name: (column, top + row) for row, name in enumerate(layer)}
    return cells


def _kept_apart(cells: dict[str, Cell]) -> dict[str, Cell]:
    """A space whose cell is taken moves down to the next free one."""
    taken: dict[Cell, str] = {}
    for name, (column, row) in cells.items():
        taken[next(c for r in itertools.count(row) if (c := (column, r)) not in taken)] = name
    return {name: cell for cell, name in taken.items()}


def _circle(names: Sequence[str]) -> dict[str, Point]:
    turn = 2 * math.pi / len(names)
    radius = 0.72 / math.sin(turn / 2) if len(names) > 1 else 0

    def along(share: float) -> float:
        return round(0.5 + radius * (1 + share), 3)

    return {n: (along(math.sin(i * turn)), along(-math.cos(i * turn))) for i, n in enumerate(names)}
