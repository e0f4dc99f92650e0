"""Draws the boards that need no frames: those of tiles, and pointed hexes that hold little."""

from __future__ import annotations

from collections.abc import Callable, Collection

from rich.style import Style
from rich.text import Text

from playspec.model.components import POINTED, column_letters
from playspec.table.scene import Board, Space
from playspec.table.terminal.canvas import Canvas
from playspec.table.terminal.pictures import draw_tile, edge_symbols, tile_size
from playspec.table.terminal.pieces import PieceWriter
from playspec.table.terminal.text import ground, literal

_WIDEST = 15


def _print(space: Space, writer: PieceWriter) -> list[Text]:
    """What is printed on its tile, besides the edges."""
    tiles = (p for e in space["entries"] if e["display"] == "ground" for p in e["pieces"])
    return [literal(writer.items[p]["icon"] + writer.items[p]["caption"]) for p in tiles]


def _middle(space: Space, writer: PieceWriter) -> Text:
    """Symbols lie side by side, and words apart."""
    tokens = [each for each in (*writer.contents(space), *_print(space, writer)) if each]
    return Text(" " * any(each.cell_len > 2 for each in tokens)).join(tokens)


def draw_tiles(
    canvas: Canvas, board: Board, writer: PieceWriter, name: Callable[[Space], Text]
) -> None:
    shape, spaces = board["shape"], board["spaces"]
    width, height = tile_size(shape, max(len(space["edges"]) for space in spaces))
    held = {space["id"]: _middle(space, writer) for space in spaces}
    symbols = edge_symbols(writer.items)
    width = max(width, min(max(each.cell_len for each in held.values()) + 4, _WIDEST) | 1)
    size, across = (width, height), width + 1

    def corner(space: Space) -> tuple[int, int]:
        drop = space["column"] % 2 * height // 2 if shape == "hex" else 0
        return space["column"] * across // (1 + (shape in POINTED)), space["row"] * height + drop

    for space in spaces:
        (x, y), contents = corner(space), held[space["id"]]
        if space["edges"]:
            draw_tile(canvas, (x, y), shape, space["edges"], size, writer.items, symbols)
            for id_ in space["edges"]:
                look = writer.items[id_]
                key = f"{look['kind']} {look['icon'] or id_} {look['colour']}"  # as for a symbol
                writer.key[key] = literal(f"{symbols[id_]} {look['label']}")
        else:
            canvas.write(x, y, Text(" "))
            label = name(space)
            canvas.write(x + (width - label.cell_len + 1) // 2, y + 1 - bool(contents), label)
        contents.truncate(width - 4, overflow="ellipsis")
        canvas.write(x + (width - contents.cell_len + 1) // 2, y + (height - 1) // 2, contents)
    for part in (*board["sides"], *board["corners"]):
        near = min(spaces, key=lambda s: abs(s["x"] - part["x"]) + abs(s["y"] - part["y"]))
        (x, y), east, south = corner(near), part["x"] - near["x"], part["y"] - near["y"]
        x, y = x + round((0.5 + east) * width), y + round((0.5 + south) * (height - 1))
        canvas.write(x, y, Text().join(writer.contents(part)))


def draw_dots(
    canvas: Canvas, board: Board, writer: PieceWriter, width: int, lit: Collection[str]
) -> None:
    """One character for each pointed hex. A column's letter lies just before its first row."""
    spaces = board["spaces"]
    half = 2 if 2 * max(space["column"] for space in spaces) + 8 <= width else 1
    data = {space["id"]: writer.items[space["id"]]["data"] for space in spaces}
    down = 1 if spaces[0]["row"] <= spaces[-1]["row"] else -1
    columns, rows = set[int](), set[int]()
    for space in spaces:
        x, y, at = space["column"] * half, space["row"], data[space["id"]]
        dot = literal("·", Style(bold=space["id"] in lit, dim=space["id"] not in lit))
        face = Text().join(writer.contents(space)) or dot
        canvas.fill(x, y, 2 * half, face, ground(space["colour"]), centred=True)
        if at["column"] not in columns:
            canvas.write(x - 1, y - down, literal(column_letters(at["column"]), "bold"))
        if at["row"] not in rows:
            canvas.write(x - 3, y, literal(f"{at['row']:>2}", "bold"))
        columns.add(at["column"])
        rows.add(at["row"])
