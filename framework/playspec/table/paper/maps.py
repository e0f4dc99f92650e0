"""Draws the boards, each over as many pages as its spaces need."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from playspec.model.components import column_letters
from playspec.table.geometry import Point
from playspec.table.paper.pen import GREY, Pen, Rect
from playspec.table.paper.pieces import Box, Face
from playspec.table.paper.sheets import MARGIN, Sheets


class Map(NamedTuple):
    """All that is printed of one board, in millimetres."""

    title: str
    kind: str
    size: Point
    unit: float
    backdrop: str
    spaces: tuple[tuple[Face, tuple[Point, ...]], ...]  # each with its outline
    sides: tuple[tuple[Face, Point], ...]
    links: tuple[tuple[Point, Point], ...]


def maps_of(box: Box) -> Iterator[Map]:
    """A board that grows is made of its tiles alone."""
    for board in box.boards.empty:
        hints, unit = box.model.layout.kind(board["kind"]), box.space_width(board["kind"])
        if board["grows"] or hints.print == "none":
            continue

        def face(id_: str) -> Face:
            kind = box.model.kinds[box.looks[id_]["kind"]]
            return box.face(kind, kind.item(kind.face_of[box.looks[id_]["name"]]))

        parts = (*board["spaces"], *board["sides"], *board["corners"])
        centres = {each["id"]: (unit * each["x"], unit * each["y"]) for each in parts}
        outlines = {
            s["id"]: tuple((unit * x, unit * y) for x, y in s["points"]) for s in board["spaces"]
        }
        others = ((face(id_), centre) for id_, centre in centres.items() if id_ not in outlines)
        yield Map(
            board["title"],
            board["kind"],
            (unit * board["width"], unit * board["height"]),
            unit,
            hints.backdrop.strip(),
            tuple((face(id_), outline) for id_, outline in outlines.items()),
            tuple((each, centre) for each, centre in others if each.figures or each.icon),
            tuple((centres[a], centres[b]) for a, b in board["links"]),
        )


def add_map(sheets: Sheets, board: Map) -> None:
    """Pages meet edge to edge, and where they can between two spaces."""

    def parts(room: list[float]) -> list[tuple[int, float]]:
        steps = (max(each // board.unit * board.unit, board.unit) for each in room)
        fitting = (
            size if size <= most else min(step, most)
            for size, most, step in zip(board.size, room, steps, strict=True)
        )
        return [
            (math.ceil(size / step - 1e-6), step)
            for size, step in zip(board.size, fitting, strict=True)
        ]

    room = [each - 2 * MARGIN - 4 for each in sheets.size]
    upright, turned = parts(room), parts(room[::-1])
    is_turned = turned[0][0] * turned[1][0] < upright[0][0] * upright[1][0]
    (columns, wide), (rows, high) = turned if is_turned else upright
    for row, column in product(range(rows), range(columns)):
        part = f"{column_letters(column + 1).upper()}{row + 1}"
        place = f", part {part} of {columns} across and {rows} down"
        page = sheets.begin(board.title + place * (columns * rows > 1), is_turned=is_turned).inset(
            2
        )
        seen = Rect(
            column * wide,
            row * high,
            min(wide, board.size[0] - column * wide),
            min(high, board.size[1] - row * high),
        )
        with sheets.pen.pdf.rect_clip(page.x - 0.3, page.y - 0.3, seen.w + 0.6, seen.h + 0.6):
            _draw(sheets.pen, board, seen, (page.x - seen.x, page.y - seen.y))
        sheets.cut_marks(Rect(page.x, page.y, seen.w, seen.h), 1, 1)
        sheets.end()


def _draw(pen: Pen, board: Map, seen: Rect, shift: Point) -> None:
    def moved(point: Point) -> Point:
        return point[0] + shift[0], point[1] + shift[1]

    pen.subject = board.kind, "", board.title
    if board.backdrop:
        pen.picture(board.backdrop, Rect(*shift, *board.size), is_backdrop=True)
    for start, end in board.links:
        pen.line(moved(start), moved(end), 0.5 if pen.saves_ink else 1.5, GREY)
    for face, outline in board.spaces:
        xs, ys = zip(*outline, strict=True)
        if (
            max(xs) > seen.x
            and min(xs) < seen.x + seen.w
            and max(ys) > seen.y
            and min(ys) < seen.y + seen.h
        ):
            style = pen.paint(face.colour, 0.4 if face.colour else 0.12, 0.4)
            pen.pdf.polygon([*map(moved, outline)], style="D" if board.backdrop else style)
            area = Rect(*moved((min(xs), min(ys))), max(xs) - min(xs), max(ys) - min(ys))
            _space(pen, face, area.inset(board.unit * (0.05 if len(outline) == 4 else 0.17)))
    for face, (x, y) in ((face, moved(centre)) for face, centre in board.sides):
        pen.subject, half = (face.kind, face.word, face.label), 0.28 * board.unit
        pen.text(
            " ".join([face.icon, *face.figures]), Rect(x - half, y - half, 2 * half, 2 * half), 7
        )


def _space(pen: Pen, face: Face, area: Rect) -> None:
    pen.subject, size = (face.kind, face.word, face.label), min(area.w / 3.4, 10)
    words = " ".join([*face.figures, face.text]).strip()
    if face.art:
        pen.picture(face.art, area)
    head = area.top(0.3 * area.h)
    pen.text(face.label, head, size, bold=face.label != face.word, at=0)
    rest = area.below(head.h)
    if face.icon and not face.art:
        pen.text(face.icon, rest.top(0.5 * rest.h), 2 * size, colour=GREY)
        rest = rest.below(0.5 * rest.h)
    pen.text(words, rest, 0.9 * size, at=1)
