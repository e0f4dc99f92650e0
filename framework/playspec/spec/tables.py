"""Reads a CSV table as items by name, with each cell's position."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from playspec.errors import Location, Source, SpecError, error_at
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import refuse_control_characters

MOST_ROWS = 10_000
MOST_COLUMNS = 1000

_TOTALS = ("total", "totals", "sum", "summe", "合计", "总计")
_Cell = tuple[str, Location]


def column_key(header: str) -> str:
    """`Build Level` and `build_level` are the same column."""
    return re.sub(r"[\s-]+", "_", header.strip()).casefold()


def read_table(source: Source) -> tuple[list[Text], Map]:
    """The columns, and each row's cells by column, under its name. Empty cells are left out."""
    refuse_control_characters(source)
    rows = _rows(source, _delimiter(source))
    header = next((row for row in rows if "name" in [column_key(text) for text, _ in row]), [])
    columns = [Text(column_key(text), where) for text, where in header]
    first_of = {column: column for column in reversed(columns)}
    for column in columns:
        if column and first_of[column] is not column:
            raise error_at(column.where, f"The column '{column}' is given twice.", "duplicate")
    if not header:
        raise _no_header(source)
    items = Map(header[0][1])
    for row in rows:
        item = Map(row[0][1])
        if len(items) == MOST_ROWS:
            raise error_at(item.where, f"A table has at most {MOST_ROWS:,} rows.", "over-limit")
        for position, (text, where) in enumerate(row):
            if text and (position >= len(columns) or not columns[position]):
                message = f"In row {where.line}, column {position + 1} has no heading."
                raise error_at(
                    where, f"{message} Put a cell in quotes if it holds a comma.", "bad-table"
                )
            if text:
                item[columns[position]] = _cell(text, where, columns[position])
        name = item.pop("name", None)
        if not isinstance(name, Text):
            raise error_at(
                item.where, f"Row {item.where.line} has nothing in the column 'name'.", "bad-table"
            )
        if name in items:
            raise error_at(
                name.where, f"'{name}' is also in row {items.key(name).where.line}.", "duplicate"
            )
        items[name] = item
    if _ends_with_totals(items):
        items.popitem()
    return [column for column in columns if column], items


def _ends_with_totals(items: Map) -> bool:
    """Whether the last row is named as a total, and each of its cells is its column's sum."""
    if len(items) < 3 or next(reversed(items)).casefold().rstrip(":") not in _TOTALS:
        return False
    *rows, last = (row for row in items.values() if isinstance(row, Map))
    try:
        return bool(last) and all(
            float(str(total)) == sum(float(str(row.get(column, 0))) for row in rows)
            for column, total in last.items()
        )
    except ValueError:
        return False


def _cell(text: str, where: Location, column: str) -> Text:
    if column == "name":  # a spreadsheet may save the space 3 as 3.0
        text = re.sub(r"^([0-9]+)[.,]0$", r"\1", text)
    return Text(text, Location(where.source, where.start, where.length, column))


def _delimiter(source: Source) -> str:
    """Whichever sets the column `name` apart, in the first line that has one."""
    for line in islice(io.StringIO(source.text), MOST_ROWS):
        for delimiter in ",;\t|":
            if "name" in [column_key(cell.strip().strip('"')) for cell in line.split(delimiter)]:
                return delimiter
    raise _no_header(source)


def _no_header(source: Source) -> SpecError:
    message = "A table needs a header row with the column 'name'."
    return error_at(Location(source, 0), message, "bad-table")


def _rows(source: Source, delimiter: str) -> Iterator[list[_Cell]]:
    stream, start = io.StringIO(source.text), 0
    lines = iter(stream.readline, "")
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            cells, at, end = [], start, stream.tell()
            while row and not row[-1]:
                row.pop()
            if len(row) > MOST_COLUMNS:
                message = f"A table has at most {MOST_COLUMNS:,} columns."
                raise error_at(Location(source, start), message, "over-limit")
            for text in (each.strip() for each in row):
                found = source.text.find(text, at, end)
                cells.append((text, Location(source, max(found, at), len(text))))
                at = found + len(text) if found >= 0 else at
            start = end
            if any(text.strip("`") for text, _ in cells):  # ``` ends a table that was pasted
                yield cells
    except csv.Error as error:
        message = f"This row cannot be read: {error}. Check its quotes."
        raise error_at(Location(source, start), message, "bad-table") from None
