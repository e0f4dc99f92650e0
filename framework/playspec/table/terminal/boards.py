"""Draws boards in characters."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection

from rich.style import Style
from rich.text import Text

from playspec.model.components import POINTED, column_letters
from playspec.table.scene import Board, Space
from playspec.table.terminal.canvas import Canvas
from playspec.table.terminal.mosaics import draw_dots, draw_tiles
from playspec.table.terminal.pieces import PieceWriter
from playspec.table.terminal.text import flowed, ground, literal, paint

_FAINT = Style(color="#6b7480")
_LIT = Style(color="#ffffff", bold=True, underline=True)
_WIDEST = 15
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"  # by the sum of the directions in which a line leaves
_HEX_TOP, _HEX_LINES = 5, 4
_LINK = 3  # characters between the spaces of a graph


class BoardDrawing:
    """Draws one board within a width. The spaces in `lit` are those that a legal move names."""

    def __init__(self, board: Board, writer: PieceWriter, width: int, lit: Collection[str]) -> None:
        self._board, self._writer, self._width, self._lit = board, writer, width, lit
        self._spaces, self._canvas = board["spaces"], Canvas()
        self._columns = 1 + max(space["column"] for space in self._spaces)
        self._has_margins = not board["grows"] and board["shape"] not in POINTED
        self._contents = {space["id"]: writer.contents(space) for space in self._spaces}

    def lines(self) -> list[Text]:
        board, shape = self._board, self._board["shape"]
        if any(space["edges"] for space in self._spaces):
            draw_tiles(self._canvas, board, self._writer, self._name)
        elif shape in POINTED and self._is_plain() and not (board["sides"] or board["corners"]):
            draw_dots(self._canvas, board, self._writer, self._width, self._lit)
        else:
            {"hex": self._hexes, "graph": self._graph}.get(shape, self._squares)()
        return self._canvas.lines()

    def _is_plain(self) -> bool:
        """Whether one character will do for each space, with its name left to the margins."""
        return not self._board["grows"] and all(
            not self._print(s) and Text(" ").join(self._contents[s["id"]]).cell_len <= 1
            for s in self._spaces
        )

    def _name(self, space: Space) -> Text:
        label = self._writer.items[space["id"]]["label"]
        return literal(label, _LIT if space["id"] in self._lit else Style(color="#8b949e"))

    def _print(self, space: Space) -> list[Text]:
        """What is printed on the space, or on the tile that covers it."""
        look = self._writer.items[space["id"]]
        tiles = [p for e in space["entries"] if e["display"] == "ground" for p in e["pieces"]]
        own = literal(f"{look['icon']}{look['caption']}")
        return [*[own] * bool(own), *map(self._writer.name, tiles)]

    def _faces(self, room: int, *, with_names: bool) -> tuple[dict[str, list[Text]], int]:
        """Each space's lines, and their common width."""
        heads = {s["id"]: [self._name(s)] * with_names + self._print(s) for s in self._spaces}
        rows = (*heads.values(), *self._contents.values())
        widest = max(Text(" ").join(row).cell_len for row in rows)
        width = max(min(widest, room, _WIDEST), 3)
        faces = {}
        for space in self._spaces:
            id_, head = space["id"], heads[space["id"]]
            has_margins = self._has_margins and "row" in self._writer.items[id_]["data"]
            if with_names and has_margins and len(head) > 1 and len(flowed(head, width)) > 1:
                head = head[1:]  # the margins name it too
                head[0].stylize(Style(underline=id_ in self._lit))
            faces[id_] = flowed(head, width) + flowed(self._contents[id_], width)
        return faces, width

    def _squares(self) -> None:
        is_grid = self._board["shape"] == "grid"
        is_plain = is_grid and self._is_plain()
        halves = 1 + (self._board["shape"] in POINTED)  # which are drawn as a wall of bricks
        room = (self._width - 1 - 3 * is_grid) // -(-(self._columns + halves - 1) // halves) - 1
        faces, width = self._faces(room, with_names=not is_plain)
        width |= halves - 1
        height = 1 if is_plain else max(2, *map(len, faces.values()))
        across, down = width + 1, height + 1
        joints = defaultdict[tuple[int, int], int](int)
        for space in self._spaces:
            x, y = space["column"] * across // halves, space["row"] * down
            _frame(joints, x, y, across, down)
            face = faces[space["id"]] or [literal("·" * (space["id"] in self._lit))]
            for line, text in enumerate(_padded(face, height)):
                base = ground(space["colour"])
                self._canvas.fill(x + 1, y + 1 + line, width, text, base, centred=is_plain)
        for (x, y), ways in joints.items():
            self._canvas.write(x, y, Text(_JOINTS[ways]), _FAINT)
        if is_grid:
            self._margins(across, down)
            self._roads(across, down)
        elif halves == 2:
            self._on_bricks(across, down)
        else:
            self._on_links(across, down, (across // 2, down // 2))

    def _margins(self, across: int, down: int) -> None:
        for space in self._spaces:
            at = self._writer.items[space["id"]]["data"]
            if self._has_margins and "row" in at:
                letter, x = column_letters(space["column"] + 1), space["column"] * across
                self._canvas.write(x + across // 2, -1, literal(letter, "bold"))
                self._canvas.write(-3, space["row"] * down + 1, literal(f"{at['row']:>2}", "bold"))

    def _roads(self, across: int, down: int) -> None:
        """A side that holds anything is a double line, and one with data is dashed."""
        joints = defaultdict[tuple[int, int], int](int)
        for side in self._board["sides"]:
            if caption := self._writer.items[side["id"]]["caption"]:
                is_upright = side["points"][0][0] == side["points"][1][0]
                dashes = literal("┇" if is_upright else "╍╍╍", "bold")
                x, y = round(side["x"] * across) - len(dashes) // 2, round(side["y"] * down)
                self._canvas.write(x, y, dashes)
                self._writer.key[caption] = literal(f"╍ {caption}")
        taken = [side for side in self._board["sides"] if side["entries"] or side["markers"]]
        for side in taken:
            (x1, y1), (x2, y2) = [(round(x * across), round(y * down)) for x, y in side["points"]]
            _stroke(joints, x1, y1, x2, y2)
        entries = [entry for side in taken for entry in side["entries"]]
        style = paint(entries[0]["colour"] if entries else None) + Style(bold=True)
        for (x, y), ways in joints.items():
            self._canvas.write(x, y, Text(" ║║║═╝╗╣═╚╔╠═╩╦╬"[ways]), style)
        for entry in (each for each in entries if each["form"] == "flag"):
            self._writer.key[entry["label"]] = literal(f"═ {entry['label']}", style)
        marked = [s for s in taken if s["markers"] or {e["form"] for e in s["entries"]} != {"flag"}]
        for part in (*marked, *self._board["corners"]):
            self._mark(round(part["x"] * across), round(part["y"] * down), part)

    def _on_bricks(self, across: int, down: int) -> None:
        for part in (*self._board["sides"], *self._board["corners"]):
            xs = [round(x / 0.433) * across // 2 for x, _ in part["points"]]
            ys = [round(y / 0.75 - 1 / 6) * down for _, y in part["points"]]
            self._mark(sum(xs) // len(xs), sum(ys) // len(ys), part)

    def _mark(self, x: int, y: int, part: Space) -> None:
        text = Text().join(self._writer.on_a_line(part))
        self._canvas.write(x - (text.cell_len - 1) // 2, y, text)

    def _hexes(self) -> None:
        top = max(min((self._width - 2) // self._columns - 2, _HEX_TOP + 2), _HEX_TOP)
        faces = {s["id"]: flowed(self._contents[s["id"]], top + 2) for s in self._spaces}
        inside = max(2 + max(map(len, faces.values())), _HEX_LINES)
        half, across = (inside + 1) // 2, top + 2
        for space in self._spaces:
            x, y = space["column"] * across, (2 * space["row"] + space["column"] % 2) * half
            base, face = ground(space["colour"]), faces[space["id"]]
            name, print_ = self._name(space), Text(" ").join(self._print(space))
            if len(face) > 2 * half - 3:
                name, print_ = Text(" ").join([name, print_]), Text()
            lines = [name, *[print_] * bool(print_), *face]
            for line in range(2 * half):
                inset, edges = line in (0, 2 * half - 1), "/\\" if line < half else "\\/"
                width, left = top + 2 - 2 * inset, x + inset
                text = lines[line] if line < len(lines) else Text()
                text = literal("_" * top, _FAINT) if line == 2 * half - 1 and not text else text
                text.truncate(width)
                self._canvas.fill(left + 1, y + 1 + line, width, text, base, centred=True)
                self._canvas.write(left, y + 1 + line, Text(edges[0]), _FAINT)
                self._canvas.write(left + width + 1, y + 1 + line, Text(edges[1]), _FAINT)
            if not any(
                (s["column"], s["row"] + 1) == (space["column"], space["row"]) for s in self._spaces
            ):
                self._canvas.write(x + 2, y, Text("_" * top), _FAINT)
        for part in (*self._board["sides"], *self._board["corners"]):
            quarters = [divmod(round(4 * x), 3) for x, _ in part["points"]]
            x = sum(column * across + rest for column, rest in quarters) // len(quarters)
            self._mark(x, round(part["y"] / 0.866 * 2 * half), part)

    def _graph(self) -> None:
        faces, width = self._faces((self._width + _LINK) // self._columns - _LINK, with_names=True)
        height = max(2, *map(len, faces.values()))
        across, down = width + _LINK, height + 1
        at = {s["id"]: (s["column"] * across, s["row"] * down) for s in self._spaces}
        for one, other in self._board["links"]:
            (x1, y1), (x2, y2) = at[one], at[other]
            slope = "╲" if (x2 - x1) * (y2 - y1) > 0 else "╱"  # noqa: RUF001
            stroke, steps = (
                "─" if y1 == y2 else "│" if x1 == x2 else slope,
                abs(x2 - x1) + abs(y2 - y1),
            )
            for step in range(steps):
                x, y = x1 + round((x2 - x1) * step / steps), y1 + round((y2 - y1) * step / steps)
                self._canvas.write(x + width // 2, y, Text(stroke), _FAINT)
        for space in self._spaces:
            (x, y), face = at[space["id"]], faces[space["id"]]
            for line, text in enumerate(_padded(face, height)):
                self._canvas.fill(x, y + line, width, text, ground(space["colour"]), centred=True)
        self._on_links(across, down, (width // 2, 0), drop=height // 2)

    def _on_links(self, across: int, down: int, centre: tuple[int, int], drop: int = 0) -> None:
        """Marks what lies on each link, half way between its spaces."""
        for side in self._board["sides"]:
            one, other = map(self._nearest, side["points"])
            x = (one["column"] + other["column"]) * across // 2 + centre[0]
            y = (one["row"] + other["row"]) * down // 2 + centre[1]
            self._mark(x, y + drop * (one["row"] != other["row"]), side)

    def _nearest(self, point: tuple[float, float]) -> Space:
        return min(self._spaces, key=lambda space: math.dist((space["x"], space["y"]), point))


def _padded(lines: list[Text], height: int) -> list[Text]:
    return lines + [Text() for _ in range(height - len(lines))]


def _stroke(joints: dict[tuple[int, int], int], x1: int, y1: int, x2: int, y2: int) -> None:
    for x in range(x1, x2):
        joints[x, y1] |= _RIGHT
        joints[x + 1, y1] |= _LEFT
    for y in range(y1, y2):
        joints[x1, y] |= _DOWN
        joints[x1, y + 1] |= _UP


def _frame(joints: dict[tuple[int, int], int], x: int, y: int, across: int, down: int) -> None:
    for row in (y, y + down):
        _stroke(joints, x, row, x + across, row)
    for column in (x, x + across):
        _stroke(joints, column, y, column, y + down)
