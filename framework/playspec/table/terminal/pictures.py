"""Tiles and shapes in characters."""

from __future__ import annotations

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from playspec.model.components import POINTED
from playspec.table.looks import Look
from playspec.table.pictures import Picture
from playspec.table.terminal.canvas import Canvas
from playspec.table.terminal.text import ground, literal, paint

# Where each side of a tile lies, clockwise: from -1 at the left or top to 1 at the right or bottom.
_SIDES = {
    "grid": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "hex": [(0, -1), (1, -1), (1, 1), (0, 1), (-1, 1), (-1, -1)],
    **{shape: [(1, -1), (1, 0), (1, 1), (-1, 1), (-1, 0), (-1, -1)] for shape in POINTED},
}
_CARD = Style(bgcolor="#30363d")


def tile_size(shape: str, edges: int) -> tuple[int, int]:
    """Its width and height. Flat-topped hexes lie half a tile apart, so their height is even."""
    each = edges // len(_SIDES[shape])
    return max(7, 3 * each + 2), 4 if shape == "hex" else 2 + each


def edge_symbols(items: dict[str, Look]) -> dict[str, str]:
    """A character for each part, by its id. Those without an icon each get a different one."""
    edges = {
        part for look in items.values() if look["picture"] for part in look["picture"]["edges"]
    }
    symbols = {id_: look["icon"][:1] for id_, look in items.items() if id_ in edges}
    for id_ in [id_ for id_, icon in symbols.items() if not icon]:
        label = items[id_]["label"]
        wanted = label[0], label[0].swapcase(), *filter(str.isdigit, label), *label.replace(" ", "")
        symbols[id_] = next((each for each in wanted if each not in symbols.values()), label[0])
    return symbols


def draw_tile(
    canvas: Canvas,
    at: tuple[int, int],
    shape: str,
    edges: Sequence[str],
    size: tuple[int, int],
    items: dict[str, Look],
    symbols: dict[str, str],
) -> None:
    (left, top), (width, height), each = at, size, len(edges) // len(_SIDES[shape])
    for line in range(height):
        canvas.write(left, top + line, Text(" " * width), _CARD)
    for number, part in enumerate(edges):
        (east, south), along = _SIDES[shape][number // each], number % each
        if south:  # clockwise is to the right along the top, and to the left along the bottom
            start = (width - each) // 2 + east * (each if shape == "hex" else (each + 1) // 2)
            start += east * (each == 1)
            x, y = start + (along if south < 0 else each - 1 - along), (height - 1) * (south > 0)
        else:
            x, y = (width - 1) * (east > 0), 1 + (along if east > 0 else each - 1 - along)
        colour = items[part]["colour"]
        symbol = literal(symbols[part], paint(colour))
        for wider in (-1, 0, 1) if south and len(edges) == 4 else (0,):
            canvas.write(left + x + wider, top + y, symbol, _CARD + ground(colour))


def picture_lines(picture: Picture, colour: str | None, items: dict[str, Look]) -> list[Text]:
    """A shape's first space is marked, since that is the one that a move names."""
    canvas, shape = Canvas(), picture["shape"]
    if edges := picture["edges"]:
        draw_tile(
            canvas, (0, 0), shape, edges, tile_size(shape, len(edges)), items, edge_symbols(items)
        )
        return canvas.lines()
    across, down = (2, 1) if shape == "grid" else (4, 2.31) if shape == "hex" else (2.31, 1.33)
    for number, (x, y) in enumerate(picture["centres"]):
        mark = literal("#" if number else "@", paint(colour))
        canvas.write(round(x * across), round(y * down), mark)
    return canvas.lines()


def side_by_side(blocks: Sequence[list[Text]], width: int) -> list[Text]:
    """In as many rows as they need."""
    canvas, x, y, bottom = Canvas(), 0, 0, 0
    for block in blocks:
        wide = max(line.cell_len for line in block)
        if x and x + wide > width:
            x, y = 0, bottom
        for number, line in enumerate(block):
            canvas.write(x, y + number, Text().join([line]))
        x, bottom = x + wide + 2, max(bottom, y + len(block))
    return canvas.lines() if blocks else []
