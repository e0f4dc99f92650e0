"""A sheet of characters to draw on."""

from __future__ import annotations

from rich.cells import split_graphemes
from rich.style import Style
from rich.text import Text


class Canvas:
    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], tuple[str, Style]] = {}

    def write(self, x: int, y: int, text: Text, base: Style | None = None) -> None:
        for start, end, width in split_graphemes(text.plain)[0]:
            spans = [each.style for each in text.spans if each.start <= start < each.end]
            styles = [Style.parse(each) if isinstance(each, str) else each for each in spans]
            style = Style.combine([base or Style(), *styles])
            self._cells[x, y] = text.plain[start:end], style
            if width == 2:
                self._cells[x + 1, y] = "", style
            x += width

    def fill(self, x: int, y: int, width: int, text: Text, base: Style, *, centred: bool) -> None:
        """Writes one line of a space, on its ground."""
        self.write(x, y, Text(" " * width), base)
        self.write(x + centred * max(width - text.cell_len, 0) // 2, y, text, base)

    def lines(self) -> list[Text]:
        left, top = (min(each) for each in zip(*self._cells, strict=True))
        right, bottom = (max(each) for each in zip(*self._cells, strict=True))
        return [
            Text.assemble(*(self._cells.get((x, y), " ") for x in range(left, right + 1)))
            for y in range(top, bottom + 1)
        ]
