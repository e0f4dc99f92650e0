"""Draws one card, tile, token or shape, or its back."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from playspec.model.prose import capitalised
from playspec.table.geometry import Point
from playspec.table.paper.pen import GREY, Pen, Rect, darker, rgb
from playspec.table.paper.pieces import Face, Stack

_SAFE = 3.0  # mm from a cut, within which nothing matters


def draw_face(pen: Pen, stack: Stack, face: Face, area: Rect) -> None:
    pen.subject = face.kind, face.word, face.label
    draw = {"card": _card, "tile": _tile, "token": _token, "shape": _shape}[stack.form]
    draw(pen, stack, face, area)


def draw_back(pen: Pen, stack: Stack, area: Rect) -> None:
    (title, _, colour), inner = stack.back, area.inset(_SAFE)
    pen.subject = "", "", f"the back of {stack.title}"
    if stack.form == "card":
        pen.pdf.rect(*inner, pen.paint(colour, 1), round_corners=True, corner_radius=3)
    ink, words = pen.ink_on(colour, stack.form == "card"), inner.inset(0.1 * inner.w)
    pen.text(title, words.top(words.h / 2), 14, bold=True, at=1, colour=ink)
    pen.text(stack.title, words.below(words.h / 2 + 1), 10, at=0, colour=ink)


def _unbroken(figure: str) -> str:
    """A short figure stays on one line with its name."""
    return capitalised(figure).replace(" ", "\N{NO-BREAK SPACE}", figure.count(" ") == 1)


def _card(pen: Pen, _: Stack, face: Face, area: Rect) -> None:
    frame, scale = area.inset(_SAFE), area.w / 63
    pen.pdf.rect(*frame, pen.paint(face.colour, 0.08, 0.5), round_corners=True, corner_radius=2)
    head = frame.top(11 * scale)
    pen.pdf.rect(*head, pen.paint(face.colour, 0.55, 0.5), round_corners=True, corner_radius=2)
    name = f"{face.icon} {face.label}" if face.icon not in face.label else capitalised(face.label)
    pen.text(
        name,
        head.inset(1.2),
        13 * scale,
        bold=True,
        align="L",
        colour=pen.ink_on(face.colour, 0.55),
    )
    body = frame.below(head.h).inset(2)
    figures = "  ·  ".join(map(_unbroken, face.figures))
    if high := min(pen.height_of(figures, body.w, 9.5 * scale, bold=True), 0.35 * body.h):
        pen.text(figures, body.top(high), 9.5 * scale, bold=True, align="L")
        body = body.below(high + 1.5)
    wanted = pen.height_of(face.text, body.w, 9.5 * scale)
    words = min(wanted, body.h * (0.65 if face.art or face.stripes else 1))
    middle = body.top(body.h - words - 1.5 * bool(words))
    if face.art:
        pen.picture(face.art, middle)
    elif face.stripes:
        _rings(pen, face.stripes, middle)
    elif middle.h > 18 and (emblem := face.icon or face.label * (not face.text)):
        pen.text(
            emblem,
            middle.inset(3),
            (54 if face.icon or len(emblem) < 3 else 24) * scale,
            colour=_strong(pen, face),
        )
    is_alone = not (face.art or face.stripes or face.icon)
    pen.text(
        face.text,
        body if is_alone else body.below(body.h - words),
        (11.5 if is_alone else 9.5) * scale,
        align="L",
        at=0.4 if is_alone else 1,
    )


def _strong(pen: Pen, face: Face) -> tuple[int, int, int]:
    return GREY if pen.saves_ink or sum(rgb(face.colour)) > 600 else darker(face.colour)


def _rings(pen: Pen, stripes: Sequence[tuple[str, str | None]], area: Rect) -> None:
    (x, y), step = area.centre, min(area.w, area.h) / 2 / len(stripes)
    for number, (symbol, colour) in enumerate(stripes):
        radius = step * (len(stripes) - number)
        pen.pdf.circle(x, y, radius, pen.paint(colour, 1))
        pen.text(symbol, Rect(x - step, y - radius, 2 * step, step), 9, bold=True)


def _token(pen: Pen, _: Stack, face: Face, area: Rect) -> None:
    radius = min(area.w, area.h) / 2 - 0.6
    pen.pdf.circle(*area.centre, radius, pen.paint(face.colour, 0.8))
    (x, y), ink = area.centre, pen.ink_on(face.colour, 0.8)
    inner = Rect(x - 0.82 * radius, y - 0.72 * radius, 1.64 * radius, 1.44 * radius)
    name = " ".join([face.label, *face.figures])
    if not (face.art or face.icon):
        return pen.text(name, inner, radius * (1.9 if len(name) < 4 else 1), bold=True, colour=ink)
    top = inner.top(inner.h * (0.45 if len(name) > 11 else 0.62))
    if face.art:
        pen.picture(face.art, top)
    else:
        pen.text(face.icon, top, 2 * radius, bold=True, colour=ink)
    pen.text(name, inner.below(top.h), 0.7 * radius, at=0, colour=ink)


def _around(centre: Point, outline: Sequence[Point], unit: float) -> list[Point]:
    return [(centre[0] + unit * x, centre[1] + unit * y) for x, y in outline]


def _tile(pen: Pen, stack: Stack, face: Face, area: Rect) -> None:
    corners, inner = _around(area.centre, stack.outline, stack.unit), area.inset(0.08 * stack.unit)
    inner = inner if len(corners) == 4 else area.inset(0.2 * stack.unit)
    pen.pdf.polygon(corners, style=pen.paint(face.colour, 0.45))
    if face.art:
        pen.picture(
            face.art, area if face.edges else inner.below(0.2 * inner.h).top(0.55 * inner.h)
        )
    if face.edges:
        if not face.art:
            _edges(pen, face, corners, area)
        middle = area.inset(0.33 * stack.unit)
        return pen.text(" ".join([face.icon, *face.figures, face.text]), middle, 10, bold=True)
    pen.text(capitalised(face.label), inner.top(0.2 * inner.h), 13, bold=True)
    if not face.art:
        pen.text(
            face.icon, inner.below(0.25 * inner.h).top(0.4 * inner.h), 30, colour=_strong(pen, face)
        )
    pen.text(" ".join([*face.figures, face.text]), inner.below(0.72 * inner.h), 8, at=1)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _edges(pen: Pen, face: Face, corners: list[Point], area: Rect) -> None:
    """A wedge for each, as at the table, with a band between those of one part that lie apart."""
    each, centre = len(face.edges) // len(corners), area.centre
    sides = pairwise([*corners, corners[0]])
    rim = [_between(a, b, step / each) for a, b in sides for step in range(each)]
    ends = [*pairwise([*rim, rim[0]])]
    middles = [_between(_between(a, b, 0.5), centre, 0.25) for a, b in ends]
    for edge, (start, end) in zip(face.edges, ends, strict=True):
        pen.pdf.polygon([centre, start, end], style=pen.paint(edge.colour, 0.75))
    first: dict[str, int] = {}
    for at, edge in enumerate(face.edges):
        if edge.part != face.edges[at - 1].part:
            pen.line(centre, ends[at][0], 0.3)
            if (joined := first.setdefault(edge.part, at)) != at:
                for end in (middles[joined], middles[at]):
                    pen.line(centre, end, 1.5 if pen.saves_ink else 5, rgb(edge.colour, 0.9))
    for edge, (x, y) in zip(face.edges, middles, strict=True):
        wide = 0.45 * area.w / each
        pen.text(edge.label, Rect(x - wide / 2, y - 3, wide, 6), 7)


def _shape(pen: Pen, stack: Stack, face: Face, area: Rect) -> None:
    right, down = (max(point[axis] for point in stack.outline) for axis in (0, 1))
    centres = _around(
        (area.x + right * stack.unit, area.y + down * stack.unit), face.cells, stack.unit
    )
    for centre in centres:
        pen.pdf.polygon(
            _around(centre, stack.outline, stack.unit), style=pen.paint(face.colour, 0.6)
        )
    (x, y), half = centres[0], 0.4 * stack.unit
    pen.text(" ".join([face.label, *face.figures]), Rect(x - half, y - half, 2 * half, 2 * half), 9)
