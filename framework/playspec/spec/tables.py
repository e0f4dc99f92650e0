"""Splits a table's text into its header and its rows, with each cell's position."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from playspec.errors import Cell, Location, Source, SpecError, error_at
from playspec.spec.headings import column_key
from playspec.spec.nodes import Text
from playspec.spec.reader import refuse_control_characters

MOST_ROWS = 10_000
MOST_COLUMNS = 1000

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # a control character, which no table holds
_LONGEST_PREAMBLE = 200  # rows above the header
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?(E[-+][0-9]{1,2})?")
_PARTLY_QUOTED = re.compile(r'(?m)(^|\t)"([^"\t\n]|"")*+"[^\t\n]')
_PLACEHOLDER = re.compile(r"[-\u2010-\u2015\u2212]+|n/a|n\.a\.", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """`cells` has those that are not empty, by position. `width` counts the empty ones too."""

    number: int
    cells: dict[int, Text]
    width: int

    @property
    def where(self) -> Location:
        return next(iter(self.cells.values())).where

    @property
    def filled(self) -> dict[int, Text]:
        return {at: cell for at, cell in self.cells.items() if not is_placeholder(cell)}


def is_placeholder(cell: str) -> bool:
    """A dash or `n/a`, which people write for an empty cell."""
    return bool(_PLACEHOLDER.fullmatch(cell))


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def read_table(source: Source, is_heading: Callable[[str], bool]) -> tuple[Row, list[Row]]:
    """The header and the rows below it. `is_heading` knows the headings to look for."""
    refuse_control_characters(source)
    delimiters = _NO_DELIMITER if _is_one_column(source, is_heading) else _DELIMITERS
    found = [
        (likeness, -row.number, -order, delimiter)
        for order, delimiter in enumerate(delimiters)
        for likeness, row in _possible_headers(source, delimiter, is_heading)
    ]
    if not found:
        list(_rows(source, ",", {}))  # which says so, if a stray quote is the cause
        raise error_at(Location(source, 0), "This table is empty.", "bad-table")
    _, above, _, delimiter = max(found)
    headings: dict[int, Text] = {}
    rows = _rows(source, delimiter, headings)
    header = next(row for row in rows if row.number == -above)
    headings |= header.cells
    body = list(islice(rows, MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise error_at(body[-1].where, f"A table has at most {MOST_ROWS:,} rows.", "over-limit")
    return header, body


def _first_rows(source: Source, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(SpecError):  # under another delimiter, quotes may not pair
        rows += islice(_rows(source, delimiter, {}), _LONGEST_PREAMBLE)
    return rows


def _is_one_column(source: Source, is_heading: Callable[[str], bool]) -> bool:
    """A plain list, where a comma or semicolon in a few of the lines is part of their text."""
    lines = len(_first_rows(source, _NO_DELIMITER))
    for delimiter in _DELIMITERS:
        divided = [row for row in _first_rows(source, delimiter) if row.width > 1]
        cells = (cell for row in divided for cell in row.cells.values())
        if 2 * len(divided) >= lines or any(is_heading(c) or _NUMBER.fullmatch(c) for c in cells):
            return False
    return True


def _has_name(row: Row) -> bool:
    return any(column_key(cell) == "name" for cell in row.cells.values())


def _numbers(row: Row) -> int:
    return sum(number_in(cell) is not None for cell in row.cells.values())


def _possible_headers(
    source: Source, delimiter: str, is_heading: Callable[[str], bool]
) -> Iterator[tuple[tuple[int, ...], Row]]:
    """Each with how much it looks like one, where higher is likelier."""
    rows = _first_rows(source, delimiter)
    widest = max((len(row.cells) for row in rows), default=0)
    divided, named = sum(row.width > 1 for row in rows), next(filter(_has_name, rows), None)
    is_under_words = has_met_figures = False
    for row in rows:
        known, is_full = sum(map(is_heading, row.cells.values())), 4 * len(row.cells) >= 3 * widest
        is_title = len(row.cells) == 1 < widest and row is not named
        has_met_figures |= is_under_words and _numbers(row) > 0
        is_sure = known >= min(2, widest) and not has_met_figures and row.number < 10 * widest
        if row is named or is_sure or not is_under_words:
            yield (0 if is_title else known, row is named, divided, is_full), row
        is_under_words |= is_full and (widest > 2 or known > 0 or not _numbers(row))


def _quoting(text: str, delimiter: str) -> Literal[0, 3]:
    """Google Sheets writes tabs between cells and quotes none, whatever they hold."""
    tabs = {line.count("\t") for line in text.splitlines() if line}
    is_bare = delimiter == "\t" and len(tabs) == 1 and _PARTLY_QUOTED.search(text)
    return csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL


def _rows(source: Source, delimiter: str, headings: dict[int, Text]) -> Iterator[Row]:
    """Those that are not empty. Once `headings` is filled, each cell's position names its own."""
    stream, start = io.StringIO(source.text), 0
    reader = csv.reader(
        iter(stream.readline, ""),
        delimiter=delimiter,
        quoting=_quoting(source.text, delimiter),
        skipinitialspace=True,
        strict=True,
    )
    try:
        for number, texts in enumerate(reader, 1):
            cells, at, end = {}, start, stream.tell()
            for position, text in enumerate(map(str.strip, texts)):
                if not text:
                    continue
                if position >= MOST_COLUMNS:
                    message = f"A table has at most {MOST_COLUMNS:,} columns."
                    raise error_at(Location(source, start), message, "over-limit")
                where = _locate(source, text, at, end)
                heading = " ".join(headings.get(position, "").split())
                cell = replace(where, cell=Cell(number, position, heading))
                cells[position], at = Text(text, cell, '"'), where.start + where.length
            start = end
            if any(text.strip("`") for text in cells.values()):  # ``` ends a table that was pasted
                yield Row(number, cells, len(texts))
    except csv.Error as error:
        message = f"This row cannot be read: {error}. Check its quotes."
        raise error_at(Location(source, start), message, "bad-table") from None


def _locate(source: Source, text: str, start: int, end: int) -> Location:
    """Inside quotes, a file has each quote twice."""
    spellings = {text, text.replace('"', '""')}
    found = [(source.text.find(each, start, end), len(each)) for each in spellings]
    return Location(source, *min((each for each in found if each[0] >= 0), default=(start, 0)))
