"""Where the spaces, sides and corners of a board lie.

A space is one unit wide, x runs to the right and y runs down, and the board's top left is 0, 0.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, field
from typing import cast

from playspec.dsl import boards, outlines
from playspec.dsl.kinds import Item, Kind
from playspec.engine.execution.catalog import Catalog
from playspec.table.hints import Hints
from playspec.table.looks import constant

Point = tuple[float, float]
Cell = tuple[int, int]

_HEX_HEIGHT = math.sqrt(3) / 2
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_HEXAGON = [(math.cos(n * math.pi / 3) / 2, math.sin(n * math.pi / 3) / 2) for n in range(6)]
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
        corners = _HEXAGON if self.shape == "hex" else _SQUARE
        return [(round(x + right, 3), round(y + down, 3)) for right, down in corners]


def plan_of(catalog: Catalog, hints: Hints, kind: str, names: list[str]) -> Plan:
    """A board's plan, or for any other kind these of its items in rows."""
    shape = hints.shape(kind) or "list"
    if shape in boards.TILED:
        board = _as_kind(catalog, hints, kind)
        cells = {item.name: _cell_of(board, item) for item in board.items}
        return Plan(shape, cells, {name: _centre(shape, cell) for name, cell in cells.items()})
    links = _links(catalog, kind, shape, names)
    given = {n: at for n in names if (at := hints.item(kind, n).texts("at"))}
    cells = {name: (int(at[0]) - 1, int(at[1]) - 1) for name, at in given.items()}
    if len(cells) < len(names):
        wanted = _usual_cells(shape, names, links, int(hints.kind(kind).text("columns") or 0))
        cells = wanted | cells
    cells = _kept_apart({name: cells[name] for name in [*given, *names]})
    centres = {name: _centre(shape, cell) for name, cell in cells.items()}
    if shape == "ring" and not given:
        centres = _circle(names)
    return Plan(shape, cells, centres, links)


def points_of(
    catalog: Catalog, hints: Hints, kind: str, board: str, plan: Plan
) -> dict[str, list[Point]]:
    """The two ends of each side, or the one point of each corner."""
    if plan.shape not in boards.TILED:
        ends = {f"{a}-{b}": (a, b) for link in plan.links for a, b in (link, link[::-1])}
        names = [name for name in catalog.kinds[kind].items if name in ends]
        return {name: [plan.centres[end] for end in ends[name]] for name in names}
    tiled = _as_kind(catalog, hints, board)
    rows = 1 if tiled.counts_from_top else max(boards.column_and_row(i)[1] for i in tiled.items)
    top = 2 * (-rows if tiled.counts_from_top else rows) + 1

    def placed(point: object) -> Point:
        x, y = cast(Cell, point)
        if plan.shape == "grid":
            return (x - 1) / 2, (top - y) / 2
        return (x - 1) / 4, round((top - y) * _HEX_HEIGHT / 2, 3)

    derived = outlines.derive(tiled, hints.shape(kind))
    return {name: sorted(map(placed, outline)) for name, outline in derived.items()}


def _as_kind(catalog: Catalog, hints: Hints, name: str) -> Kind:
    node, is_hex = hints.declaration(name), hints.shape(name) == "hex"
    from_top = node.section(hints.shape(name)).text("row_1") == "top"
    kind = Kind(name, node.where, "hex" if is_hex else "grid", from_top)
    kind.fill([Item(each, 1, node.where) for each in catalog.kinds[name].items])
    return kind


def _cell_of(board: Kind, item: Item) -> Cell:
    column, row = boards.column_and_row(item)
    rows = boards.column_and_row(board.items[-1])[1]
    return column - 1, row - 1 if board.counts_from_top else rows - row


def _centre(shape: str, cell: Cell) -> Point:
    column, row = cell
    if shape == "hex":
        return 0.5 + 0.75 * column, round(_HEX_HEIGHT * (row + 0.5 + column % 2 / 2), 3)
    pitch = _PITCH.get(shape, _USUAL_PITCH)
    return round(0.5 + pitch * column, 3), round(0.5 + pitch * row, 3)


def _links(catalog: Catalog, kind: str, shape: str, names: list[str]) -> list[tuple[str, str]]:
    if shape == "graph":
        near, faces = catalog.fields[kind, "(neighbours)"], catalog.faces[kind]
        pairs = ((a, b) for a in names for b in constant(catalog, near, a) if faces[a] < faces[b])
        drawn = set(names)
        return [pair for pair in pairs if pair[1] in drawn]
    closing = names[:1] if shape == "ring" and len(names) > 2 else []
    return [] if shape == "list" else list(itertools.pairwise([*names, *closing]))


def _usual_cells(
    shape: str, names: list[str], links: list[tuple[str, str]], columns: int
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


def _spread(names: list[str], links: list[tuple[str, str]]) -> dict[str, Cell]:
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


def _circle(names: list[str]) -> dict[str, Point]:
    turn = 2 * math.pi / len(names)
    radius = 0.72 / math.sin(turn / 2) if len(names) > 1 else 0

    def along(share: float) -> float:
        return round(0.5 + radius * (1 + share), 3)

    return {n: (along(math.sin(i * turn)), along(-math.cos(i * turn))) for i, n in enumerate(names)}
