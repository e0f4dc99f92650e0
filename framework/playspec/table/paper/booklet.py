"""Sets the rulebook, and a pad for the numbers that each player keeps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from playspec.engine.naming import seat_name
from playspec.model.prose import spoken
from playspec.table.paper.pen import GREY, Pen, Rect, aligned
from playspec.table.paper.pieces import Box
from playspec.table.paper.sheets import Sheets

_MARGIN, _INDENT, _SIZE = 18.0, 5.0, 10.0
_MOST_COLUMNS = 6


class Entry(Protocol):
    """As `authoring` writes a rulebook. The first of `rows` is the heading of a table."""

    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def rows(self) -> Sequence[Sequence[str]]: ...
    @property
    def inner(self) -> Sequence[Entry]: ...


def add_rulebook(sheets: Sheets, rulebook: Entry) -> None:
    pen = sheets.pen
    pen.pdf.set_margins(_MARGIN, _MARGIN)
    pen.pdf.add_page("P", sheets.size)
    pen.pdf.set_auto_page_break(True, _MARGIN)
    _entry(pen, rulebook, 0)
    pen.pdf.set_auto_page_break(False)


def _paragraph(pen: Pen, text: str, margin: float, size: float, *, bold: bool = False) -> None:
    if text:
        text, line = pen.printable(text), pen.font(size, bold=bold)
        pen.pdf.set_x(margin)
        pen.pdf.multi_cell(0, line, text, align=aligned(text, "L"), new_y="NEXT")


def _entry(pen: Pen, entry: Entry, depth: int) -> None:
    margin = _MARGIN + _INDENT * min(max(depth - 2, 0), 8)
    pen.subject = "", "", f"the rulebook, under '{entry.title}'"
    pen.pdf.ln(5 if depth == 1 else 1.6)
    if pen.pdf.will_page_break(22 if depth == 1 else 12):  # a heading stays with its text
        pen.pdf.add_page(same=True)
    _paragraph(pen, entry.title, margin, {0: 19, 1: 14}.get(depth, _SIZE), bold=True)
    _paragraph(pen, entry.text, margin, _SIZE)
    heading, *rows = entry.rows or [[]]
    for name, *cells in rows:  # as lines, since a table of many columns would not fit the page
        named = zip(heading[1:], cells, strict=True)
        facts = (
            cell if title == "text" else f"{title.strip()} {cell}" for title, cell in named if cell
        )
        _paragraph(
            pen, f"{name}: {'; '.join(facts)}".removesuffix(": "), margin + _INDENT, 0.88 * _SIZE
        )
    for each in entry.inner:
        _entry(pen, each, depth + 1)


def pad_rows(box: Box) -> list[tuple[str, str]]:
    """Each thing to keep count of, with whether it is the Table's."""
    model, rows = box.model, []
    for field in (f for f in box.boards.fields if f.holder in ("Player", "Table")):
        is_kept = field in model.fields and (field.is_amount or field.holder == "Player")
        if is_kept and field.type.base == "int" and (field.key or not field.type.order):
            label = model.layout.label_of(field)
            keys = model.kinds[field.key].items if field.key else ()
            rows += [(f"{label}: {e.label}", field.holder) for e in keys] or [(label, field.holder)]
    lines = [(f"score: {spoken(rule.name)}", "Player") for rule in model.with_role("line")]
    return [
        *sorted(rows, key=lambda each: each[1]),
        *lines,
        *[("total", "Player")] * bool(lines[1:]),
    ]


def add_pad(sheets: Sheets, box: Box) -> None:
    pen, rows, seats = sheets.pen, pad_rows(box), range(box.model.seats)
    for first in range(0, len(seats) * bool(rows), _MOST_COLUMNS):
        for start in range(0, len(rows), 20):
            page, some = (
                sheets.begin("the numbers to keep, in pencil").inset(8),
                rows[start : start + 20],
            )
            names = [
                box.looks[f"Player:{seat_name(n)}"] for n in seats[first : first + _MOST_COLUMNS]
            ]
            wide, high = (page.w - 40) / len(names), min((page.h - 10) / len(some), 28)
            for at, look in enumerate(names):
                head = Rect(page.x + 40 + at * wide, page.y, wide, 10)
                pen.pdf.rect(*head, pen.paint(look["colour"], 0.5))
                pen.text(f"{look['icon']} {look['label']}", head, 11, bold=True)
            for at, (label, holder) in enumerate(some):
                top = page.y + 10 + at * high
                pen.text(label, Rect(page.x, top, 38, high), 10, align="L")
                pen.line((page.x, top + high), (page.x + page.w, top + high), colour=GREY)
                for column in range(len(names) + 1) if holder == "Player" else (0, len(names)):
                    x = page.x + 40 + column * wide
                    pen.line((x, top), (x, top + high), colour=GREY)
            sheets.end()
