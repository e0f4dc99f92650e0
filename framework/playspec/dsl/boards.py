"""The geometry of boards: who is next to whom, and what lies in each direction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from playspec.dsl import lattices
from playspec.dsl.kinds import INT, Field, Item, Kind, Type, Value, item_type, list_type
from playspec.dsl.lattices import LATTICES

# Each direction is followed or preceded by its opposite.
_ALONG = {"forward": 1, "backward": -1}
DIRECTIONS = (*_ALONG, *LATTICES["grid"].steps)
TILED = tuple(LATTICES)


def directions_on(board: Kind) -> list[str]:
    if board.shape in TILED:
        return list(LATTICES[board.shape].steps)
    return list(_ALONG if board.shape in ("track", "ring") else ())


def centre_of(board: Kind, face: int) -> lattices.Point:
    return lattices.centre(board, *board.coordinates[face - 1])


def space_at(board: Kind, column: int, row: int) -> int:
    return board.by_centre.get(lattices.centre(board, column, row), 0)


def steps_from_centre(board: Kind, column: int, row: int) -> int:
    """On a board that grows. A square's diagonal counts as one step."""
    return max(abs(column), abs(row), abs(column + row) * (board.shape != "grid"))


def shift(board: Kind, face: int, steps: int) -> int:
    """The space so many steps along a track or ring, or 0 past the end of a track."""
    size = len(board.items)
    if board.shape == "ring":
        return (face - 1 + steps) % size + 1
    return face + steps if face and 1 <= face + steps <= size else 0


def step(board: Kind, face: int, direction: str) -> int:
    """The next space in that direction, or 0."""
    if not face or direction not in directions_on(board):
        return 0
    if board.shape not in TILED:
        return shift(board, face, _ALONG[direction])
    (x, y), (east, north) = centre_of(board, face), LATTICES[board.shape].steps[direction]
    return board.by_centre.get((x + east, y + north), 0)


def fill_directions(kind: Kind) -> None:
    kind.fill([Item(name, 1, kind.where) for name in DIRECTIONS])
    add_data(kind, "opposite", item_type(kind), lambda face: ((face - 1) ^ 1) + 1)


def add_geometry(board: Kind, links: Iterable[tuple[int, int]] = ()) -> None:
    """Gives a board its built-in fields. Those in brackets are read by functions.

    `links` joins the spaces of a board that has no directions.
    """
    linked = defaultdict(set)
    for one, other in links:
        linked[one].add(other)
        linked[other].add(one)

    def near(directions: list[str]) -> Callable[[int], Value]:
        return lambda face: tuple(
            sorted(({step(board, face, each) for each in directions} | linked[face]) - {0, face})
        )

    spaces, ways = list_type(item_type(board)), directions_on(board)
    add_data(board, "(neighbours)", spaces, near(ways[:4] if board.shape == "grid" else ways))
    add_data(board, "(around)", spaces, near(ways))
    add_data(board, "(index)", INT, lambda face: face)
    if board.shape in TILED:
        add_data(board, "column", INT, lambda face: board.coordinates[face - 1][0])
        add_data(board, "row", INT, lambda face: board.coordinates[face - 1][1])
    elif board.shape in ("track", "ring") and "number" not in board.fields:
        add_data(board, "number", INT, lambda face: int(board.items[face - 1].name))


def neighbours(board: Kind, face: int) -> tuple[int, ...]:
    found = board.fields["(neighbours)"].start(face)
    assert isinstance(found, tuple)
    return found


def is_full(board: Kind) -> bool:
    """Whether no space is left out, so that a distance follows from columns and rows."""
    if board.shape not in ("grid", "rhombus", "hexagon"):
        return False
    columns, rows = (max(each) for each in zip(*board.coordinates, strict=True))
    return not board.has_holes or columns * rows == len(board.items)


def distances(board: Kind) -> Field:
    """For each space, the steps to every space, or -1 where there is no way."""

    def spread(start: int) -> Value:
        steps, frontier = {start: 0}, [start]
        for face in frontier:
            for other in neighbours(board, face):
                if other not in steps:
                    steps[other] = steps[face] + 1
                    frontier.append(other)
        return tuple(steps.get(item.face, -1) for item in board.items)

    return board.fields.get("(distances)") or add_data(board, "(distances)", list_type(INT), spread)


def add_data(kind: Kind, name: str, type_: Type, value: Callable[[int], Value]) -> Field:
    starts = {item.face: value(item.face) for item in kind.items}
    kind.fields[name] = Field(kind, name, type_, kind.where, origin="board", starts=starts)
    return kind.fields[name]
