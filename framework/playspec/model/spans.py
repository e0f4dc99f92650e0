"""Where something is written, in a form that can be stored apart from the files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from playspec.errors import Cell, Code, Location, Problem, Source


class Span(NamedTuple):
    """`file` counts among the game's files, and is -1 for none of them."""

    file: int
    start: int
    length: int
    cell: Cell | None = None

    def location(self, files: Sequence[Source]) -> Location | None:
        return Location(files[self.file], *self[1:]) if self.file >= 0 else None


NOWHERE = Span(-1, 0, 0)


class Spans:
    """Makes spans for one game's files."""

    def __init__(self, files: Sequence[Source]) -> None:
        self._numbers = {file: number for number, file in enumerate(files)}

    def of(self, where: Location | None) -> Span:
        if where is None:
            return NOWHERE
        return Span(self._numbers.get(where.source, -1), where.start, where.length, where.cell)


class Remark(NamedTuple):
    """A problem that does not keep the game from loading."""

    message: str
    where: Span
    code: Code
    is_about_an_item: bool = False  # which a parameter may have taken away

    def problem(self, files: Sequence[Source]) -> Problem:
        return Problem(self.message, self.where.location(files), self.code)
