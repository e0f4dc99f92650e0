"""Lays pieces out on pages, with cut marks, and with their backs on the other side."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.errors import UsageError
from playspec.table.paper.faces import draw_back, draw_face
from playspec.table.paper.pen import GREY, Pen, Rect
from playspec.table.paper.pieces import Stack

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 7.5  # which most printers can reach

_MARK = 3.5


class Sheets:
    """If `is_two_sided`, each sheet that is cut up has a second page, blank but for backs."""

    def __init__(self, pen: Pen, paper: str, title: str, *, is_two_sided: bool) -> None:
        self.pen, self._title, self._is_two_sided = pen, title, is_two_sided
        self.size = PAPERS[paper]

    def begin(self, heading: str, *, is_turned: bool = False) -> Rect:
        """A new page, and what may be drawn on of it."""
        pen = self.pen
        pen.pdf.add_page("L" if is_turned else "P", self.size)
        pen.subject = "", "", "a page's heading"
        line = Rect(MARGIN + 14, 3.6, pen.pdf.w - 2 * MARGIN - 14, 2.6)
        pen.text(f"{self._title}: {heading}"[:150], line, 6, align="L", colour=GREY)
        return Rect(0, 0, pen.pdf.w, pen.pdf.h).inset(MARGIN)

    def end(self) -> None:
        if self._is_two_sided and self.pen.pdf.page % 2:
            self.pen.pdf.add_page(same=True)

    def add(self, stacks: Sequence[Stack]) -> None:
        """Stacks of one size, which share their pages."""
        (wide, high), room = stacks[0].size, [each - 2 * MARGIN for each in self.size]
        columns, rows = int(room[0] // wide), int(room[1] // high)
        if not columns * rows:
            raise UsageError(f"A piece of {stacks[0].title} is larger than the page.")
        pieces = [(s, face) for s in stacks for face, n in s.copies.items() for _ in range(n)]
        left, top = (self.size[0] - columns * wide) / 2, (self.size[1] - rows * high) / 2

        def cell(at: int, *, is_back: bool = False) -> Rect:
            row, column = divmod(at, columns)
            return Rect(
                left + wide * (columns - 1 - column if is_back else column),
                top + high * row,
                wide,
                high,
            )

        for start in range(0, len(pieces), columns * rows):
            some = pieces[start : start + columns * rows]
            self.begin(", ".join(dict.fromkeys(stack.title for stack, _ in some)))
            for at, (stack, face) in enumerate(some):
                draw_face(self.pen, stack, face, cell(at))
            used = min(columns, len(some)), -(-len(some) // columns)
            self.cut_marks(Rect(left, top, used[0] * wide, used[1] * high), *used)
            self.end()
            for at, (stack, _) in enumerate(some if self._is_two_sided else ()):
                if stack.has_backs:
                    draw_back(self.pen, stack, cell(at, is_back=True))

    def cut_marks(self, grid: Rect, columns: int, rows: int) -> None:
        """In the margins, and a small cross at each corner, which outlasts the first cuts."""
        xs = [grid.x + grid.w * n / columns for n in range(columns + 1)]
        ys = [grid.y + grid.h * n / rows for n in range(rows + 1)]
        for x in xs:
            self.pen.line((x, ys[0] - _MARK), (x, ys[0]))
            self.pen.line((x, ys[-1]), (x, ys[-1] + _MARK))
        for y in ys:
            self.pen.line((xs[0] - _MARK, y), (xs[0], y))
            self.pen.line((xs[-1], y), (xs[-1] + _MARK, y))
            for x in xs:
                self.pen.line((x - 1, y), (x + 1, y), colour=GREY)
                self.pen.line((x, y - 1), (x, y + 1), colour=GREY)
