"""Places in files by line and column, which stay true while another line is mended."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from playspec.errors import Location, Source


class Place(NamedTuple):
    """Within one line. Lines and columns count from 0."""

    path: Path
    line: int
    start: int
    end: int

    def holds(self, cursor: Place) -> bool:
        return self[:2] == cursor[:2] and self.start <= cursor.start <= self.end


@lru_cache(maxsize=256)
def _layout(source: Source) -> tuple[Path, list[int]]:
    starts = [0, *(each.end() for each in re.finditer("\n", source.text))]
    return Path(source.path).resolve(), starts


def place_of(where: Location) -> Place:
    """Of one that spans lines, its first."""
    path, starts = _layout(where.source)
    line = bisect_right(starts, where.start) - 1
    first_line = where.source.text[where.start : where.start + where.length].partition("\n")[0]
    column = where.start - starts[line]
    return Place(path, line, column, column + len(first_line))


def spellings(word: str, *, is_item: bool) -> re.Pattern[str]:
    """An item may be `Fire Bolt` in a sheet, and `fire_bolt` in code."""
    parts = [*map(re.escape, filter(None, re.split(r"[\W_]+", word)))] if is_item else []
    pattern = r"[\W_]{0,2}".join(parts) or re.escape(word)
    return re.compile(rf"(?<!\w){pattern}(?!\w)", re.IGNORECASE if is_item else 0)


def within(where: Location, name: re.Pattern[str]) -> list[Location]:
    found = name.finditer(where.source.text, where.start, where.start + where.length)
    return [Location(where.source, each.start(), len(each[0])) for each in found]


def narrowed(where: Location, name: re.Pattern[str]) -> Location:
    """To the name itself, in `Card.imp` or in a column's heading `cost.wood`."""
    return [where, *within(where, name)][-1]
