"""The geometry of tracks, rings and grids."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_lowercase

from playspec.dsl.model import INT, Field, Item, Kind, Type, Value, item_type, list_type

# Each direction is followed or preceded by its opposite.
_ALONG = {"forward": 1, "backward": -1}
_ACROSS = {
    "north": (0, 1),
    "south": (0, -1),
    "east": (1, 0),
    "west": (-1, 0),
    "northeast": (1, 1),
    "southwest": (-1, -1),
    "southeast": (1, -1),
    "northwest": (-1, 1),
}
DIRECTIONS = (*_ALONG, *_ACROSS)
WIDEST_GRID = len(ascii_lowercase)


def directions_on(board: Kind) -> list[str]:
    return list(_ACROSS if board.shape == "grid" else _ALONG)


def grid_names(columns: int, rows: int) -> list[str]:
    return [f"{letter}{row + 1}" for row in range(rows) for letter in ascii_lowercase[:columns]]


def shift(board: Kind, face: int, steps: int) -> int:
    """The space so many steps along a track or ring, or 0 past the end of a track."""
    size = len(board.items)
    if board.shape == "ring":
        return (face - 1 + steps) % size + 1
    return face + steps if 1 <= face + steps <= size else 0


def step(board: Kind, face: int, direction: str) -> int:
    """The next space in that direction, or 0."""
    if not face or direction not in directions_on(board):
        return 0
    if board.shape != "grid":
        return shift(board, face, _ALONG[direction])
    row, column = divmod(face - 1, board.columns)
    column, row = column + _ACROSS[direction][0], row + _ACROSS[direction][1]
    inside = 0 <= column < board.columns and 0 <= row < len(board.items) // board.columns
    return row * board.columns + column + 1 if inside else 0


def fill_directions(kind: Kind) -> None:
    kind.fill([Item(name, 1, kind.where) for name in DIRECTIONS])
    _add(kind, "opposite", item_type(kind), lambda face: ((face - 1) ^ 1) + 1)


def add_geometry(board: Kind) -> None:
    """Gives a board its built-in fields. Those in brackets are read by functions."""

    def near(directions: list[str]) -> Callable[[int], Value]:
        return lambda face: tuple(
            sorted({step(board, face, direction) for direction in directions} - {0, face})
        )

    spaces, ways = list_type(item_type(board)), directions_on(board)
    _add(board, "(neighbours)", spaces, near(ways[:4]))
    _add(board, "(around)", spaces, near(ways))
    _add(board, "(index)", INT, lambda face: face)
    if board.shape == "grid":
        _add(board, "column", INT, lambda face: (face - 1) % board.columns + 1)
        _add(board, "row", INT, lambda face: (face - 1) // board.columns + 1)
    elif "number" not in board.fields:
        _add(board, "number", INT, lambda face: int(board.items[face - 1].name))


def _add(kind: Kind, name: str, type_: Type, value: Callable[[int], Value]) -> None:
    starts = {item.face: value(item.face) for item in kind.items}
    kind.fields[name] = Field(kind, name, type_, kind.where, origin="board", starts=starts)
