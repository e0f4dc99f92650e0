"""Where the squares and hexes of a board lie, in whole numbers, with y running north.

A square is 2 wide and 2 high. A flat-topped hex is 4 wide and 2 high, and a pointed one 2 and 4.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from playspec.dsl.kinds import Kind

Point: TypeAlias = tuple[int, int]


class Lattice(NamedTuple):
    steps: dict[str, Point]  # to the centre of each space nearby
    sides: tuple[str, ...]  # clockwise, from the top or just past it
    # Clockwise: each corner's name and offset, and the name of the side that follows it.
    outline: tuple[tuple[str, Point, str], ...]


def _both_ways(**steps: Point) -> dict[str, Point]:
    opposite = {
        "north": "south",
        "east": "west",
        "northeast": "southwest",
        "southeast": "northwest",
    }
    return {
        name: (sign * x, sign * y)
        for way, (x, y) in steps.items()
        for name, sign in ((way, 1), (opposite[way], -1))
    }


_SQUARES = Lattice(
    _both_ways(north=(0, 2), east=(2, 0), northeast=(2, 2), southeast=(2, -2)),
    ("north", "east", "south", "west"),
    (
        ("northwest", (-1, 1), "north"),
        ("northeast", (1, 1), "east"),
        ("southeast", (1, -1), "south"),
        ("southwest", (-1, -1), "west"),
    ),
)
_FLAT_HEXES = Lattice(
    _both_ways(north=(0, 2), northeast=(3, 1), southeast=(3, -1)),
    ("north", "northeast", "southeast", "south", "southwest", "northwest"),
    (
        ("northwest", (-1, 1), "north"),
        ("northeast", (1, 1), "northeast"),
        ("east", (2, 0), "southeast"),
        ("southeast", (1, -1), "south"),
        ("southwest", (-1, -1), "southwest"),
        ("west", (-2, 0), "northwest"),
    ),
)
_POINTED_HEXES = Lattice(
    _both_ways(east=(2, 0), northeast=(1, 3), southeast=(1, -3)),
    ("northeast", "east", "southeast", "southwest", "west", "northwest"),
    (
        ("north", (0, 2), "northeast"),
        ("northeast", (1, 1), "east"),
        ("southeast", (1, -1), "southeast"),
        ("south", (0, -2), "southwest"),
        ("southwest", (-1, -1), "west"),
        ("northwest", (-1, 1), "northwest"),
    ),
)
LATTICES: dict[str, Lattice] = {
    "grid": _SQUARES,
    "hex": _FLAT_HEXES,
    "rhombus": _POINTED_HEXES,
    "hexagon": _POINTED_HEXES,
}


def centre(board: Kind, column: int, row: int) -> Point:
    north = -row if board.counts_from_top else row
    if board.shape == "grid":
        return 2 * column, 2 * north
    if board.shape == "hex":  # columns b, d, f... lie half a hex lower
        return 3 * column, 2 * north - (column % 2 == 0)
    return 2 * column + row, 3 * north  # each row starts half a hex further east


def along_sides(board: Kind, offset: Point) -> Point:
    """The offset as so many steps across a space's first side, and so many across its second."""
    lattice, (x, y) = LATTICES[board.shape], offset
    (ax, ay), (bx, by) = (lattice.steps[side] for side in lattice.sides[:2])
    area = ax * by - ay * bx
    return (x * by - y * bx) // area, (ax * y - ay * x) // area


def turned(board: Kind, offset: Point, turn: int) -> Point:
    """Turned clockwise by so many sides. From a full turn on, it is first flipped left to right."""
    lattice = LATTICES[board.shape]
    flips, turn = divmod(turn, len(lattice.sides))
    one, other = along_sides(board, (-offset[0] if flips else offset[0], offset[1]))
    (ax, ay), (bx, by) = (lattice.steps[side] for side in (lattice.sides * 2)[turn : turn + 2])
    return one * ax + other * bx, one * ay + other * by
