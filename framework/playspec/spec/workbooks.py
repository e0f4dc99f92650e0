"""Reads a sheet of an Excel workbook as CSV text, which is the form that records carry."""

from __future__ import annotations

import csv
import datetime
import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from playspec.errors import Code, Location, Source, SpecError, error_at, suggest
from playspec.extras import require_extra
from playspec.files import LARGEST_FILE, read_bytes, shown_path
from playspec.spec.headings import column_key, is_name_or_quantity

if TYPE_CHECKING:
    import zipfile

MOST_CELLS = 2_000_000

# Strict Open XML differs in its namespaces, and openpyxl knows only the usual ones.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"schemas.openxmlformats.org/\1/2006/"


class _Sheet(NamedTuple):
    rows: list[list[Any]]
    is_visible: bool


def split_table_name(name: str) -> tuple[str, str | None]:
    """The file, and the sheet: None if it is no workbook, and empty if none is named."""
    found = re.fullmatch(r"(.+\.xls[xm])(?:#(.+))?", name, re.IGNORECASE)
    return (found[1], found[2] or "") if found else (name, None)


def read_workbook(
    path: Path, sheet: str, name: str, named_at: Location | None, *, prefers_name: bool = True
) -> Source:
    """With no `sheet`, the one that has a table. `prefers_name` puts a column `name` first."""
    import zipfile  # slow to import

    require_extra("xlsx", f"Reading {path.name}", "openpyxl")

    def refusal(reason: str, code: Code = "bad-table") -> SpecError:
        return error_at(named_at, f"{path.name} {reason}", code)

    data = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_FILE:
                raise refusal(f"unpacks to more than {LARGEST_FILE >> 20} MB.", "over-limit")
            data = _in_usual_namespaces(archive)
        sheets = _sheets(data, sheet, as_formulas=False)
        tables = [sheet] if sheet else _tables_among(sheets, prefers_name)
        formulas = _sheets(data, tables[0], as_formulas=True) if tables else {}
    except _TooManyCells:
        raise refusal(f"has more than {MOST_CELLS:,} cells.", "over-limit") from None
    except SpecError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        reason = "is damaged, locked by a password, or no Excel workbook. Save it again as .xlsx."
        raise refusal(reason) from None
    if sheet and sheet not in sheets:
        raise refusal(f"has no sheet '{sheet}'.{suggest(sheet, sheets)}", "missing-file")
    if not tables:
        raise refusal("has no sheet with a table on it.")
    if len(tables) > 1:
        example = f"{path.name}#{tables[0]}"
        raise refusal(f"has tables on {', '.join(tables)}. Say which, as in '{example}'.")
    rows, text = sheets[tables[0]].rows, io.StringIO()
    width = max((n for row in rows for n, c in enumerate(row, 1) if c.value is not None), default=0)
    # With no comma to be seen, a semicolon in a cell would be taken for the delimiter.
    quoting: Literal[0, 1] = csv.QUOTE_ALL if width == 1 else csv.QUOTE_MINIMAL
    writer = csv.writer(text, lineterminator="\n", quoting=quoting)
    for row, written in zip(rows, formulas[tables[0]].rows, strict=True):
        cells = list(map(_spelled, row, written))
        writer.writerow(cells + [""] * (width - len(cells)))
    shown = shown_path(path) + (f"#{sheet}" if sheet else "")
    return Source(name, shown, unicodedata.normalize("NFC", text.getvalue()), sheet=tables[0])


class _TooManyCells(Exception):
    pass


def _in_usual_namespaces(archive: zipfile.ZipFile) -> bytes:
    import zipfile

    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, _STRICT.sub(_USUAL, archive.read(name)))
    return data.getvalue()


def _sheets(data: bytes, only: str, *, as_formulas: bool) -> dict[str, _Sheet]:
    """If one is named, the others have no rows."""
    from openpyxl import load_workbook

    cells = 0

    def rows(sheet: Any) -> Iterator[list[Any]]:
        nonlocal cells
        sheet.reset_dimensions()  # some programs write them wrongly
        for row in sheet.iter_rows() if only in ("", sheet.title) else ():
            if (cells := cells + len(row) + 1) > MOST_CELLS:
                raise _TooManyCells
            yield list(row)

    with warnings.catch_warnings(action="ignore"):  # about styles, which play no part
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=not as_formulas)
        return {
            sheet.title: _Sheet(list(rows(sheet)), sheet.sheet_state == "visible")
            for sheet in book.worksheets
        }


def _tables_among(sheets: dict[str, _Sheet], prefers_name: bool) -> list[str]:
    """The titles of those that look most like one. A hidden sheet is no rival to one in view."""

    def likeness(sheet: _Sheet) -> tuple[bool, ...]:
        texts = {cell.value for row in sheet.rows for cell in row if isinstance(cell.value, str)}
        rows = [row for row in sheet.rows if sum(c.value is not None for c in row) > 1]
        has_name = prefers_name and "name" in map(column_key, texts)
        is_headed = any(map(is_name_or_quantity, texts))
        is_table = is_headed or len(rows) > 1
        return is_headed, is_headed and sheet.is_visible, has_name, is_table, sheet.is_visible

    found = {title: likeness(sheet) for title, sheet in sheets.items()}
    likeliest = max(found.values(), default=())
    return [title for title in found if found[title] == likeliest and any(likeliest[:-1])]


def _spelled(cell: Any, formula: Any) -> str:
    """What is wrong with a cell shows in its text, so that it matters only where it is read."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if formula.data_type == "f" and value is None and cell.data_type != "str":
        return f"={str(getattr(formula.value, 'text', formula.value)).removeprefix('=')}"
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, so that 0.3 / 0.1 is 3
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, datetime.timedelta):
        return f"{datetime.datetime.min + abs(value):%H:%M:%S}"
    return "" if value is None else "\n".join(unescape(str(value)).splitlines())
