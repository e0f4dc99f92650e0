"""Reads a sheet of an Excel workbook as CSV text, which is the form that records carry."""

from __future__ import annotations

import csv
import datetime
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playspec.errors import Code, Location, Source, SpecError, error_at, suggest
from playspec.extras import require_extra
from playspec.files import LARGEST_FILE, read_bytes, shown_path
from playspec.spec.tables import column_key

MOST_CELLS = 2_000_000

_Rows = list[list[Any]]


def read_workbook(path: Path, sheet: str, name: str, named_at: Location) -> Source:
    """With no `sheet`, the one that has the column `name`. Each row becomes the same line."""
    require_extra("xlsx", f"Reading {path.name}", "openpyxl")

    def refusal(reason: str, code: Code = "bad-table") -> SpecError:
        return error_at(named_at, f"{path.name} {reason}", code)

    data = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_FILE:
                raise refusal(f"unpacks to more than {LARGEST_FILE >> 20} MB.", "over-limit")
        sheets = _sheets(data, as_formulas=False)
        formulas = _sheets(data, as_formulas=True)
    except _TooManyCells:
        raise refusal(f"has more than {MOST_CELLS:,} cells.", "over-limit") from None
    except SpecError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        reason = "is damaged, locked by a password, or no Excel workbook. Save it again as .xlsx."
        raise refusal(reason) from None
    if sheet and sheet not in sheets:
        raise refusal(f"has no sheet '{sheet}'.{suggest(sheet, sheets)}", "missing-file")
    tables = [sheet] if sheet else [title for title, rows in sheets.items() if _has_header(rows)]
    if not tables:
        raise refusal("has no sheet with a header row that has the column 'name'.")
    if len(tables) > 1:
        example = f"{path.name}#{tables[0]}"
        raise refusal(f"has tables on {', '.join(tables)}. Say which, as in '{example}'.")
    text = io.StringIO()
    for row, written in zip(sheets[tables[0]], formulas[tables[0]], strict=True):
        for cell, formula in zip(row, written, strict=True):
            if doubt := _doubt(cell, formula):
                raise refusal(f"has in {tables[0]}!{formula.coordinate} {doubt}")
        csv.writer(text, lineterminator="\n").writerow(_spelled(cell.value) for cell in row)
    shown = shown_path(path) + (f"#{sheet}" if sheet else "")
    return Source(name, shown, unicodedata.normalize("NFC", text.getvalue()))


class _TooManyCells(Exception):
    pass


def _sheets(data: bytes, *, as_formulas: bool) -> dict[str, _Rows]:
    from openpyxl import load_workbook

    cells = 0

    def rows(sheet: Any) -> Iterator[list[Any]]:
        nonlocal cells
        sheet.reset_dimensions()  # some programs write them wrongly
        for row in sheet.iter_rows():
            if (cells := cells + len(row) + 1) > MOST_CELLS:
                raise _TooManyCells
            yield list(row)

    with warnings.catch_warnings(action="ignore"):  # about styles, which play no part
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=not as_formulas)
        return {sheet.title: list(rows(sheet)) for sheet in book.worksheets}


def _has_header(rows: _Rows) -> bool:
    return any(column_key(str(cell.value)) == "name" for row in rows for cell in row)


def _doubt(cell: Any, formula: Any) -> str | None:
    if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
        return "a formula that was never worked out. Open the file in a spreadsheet, and save it."
    if cell.data_type == "e":
        return f"the error {cell.value}"
    if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
        return "a date or time, as a spreadsheet makes of 1-2. Format it as text, and retype it."
    return None


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, so that 0.3 / 0.1 is 3
    return "" if value is None else " ".join(str(value).splitlines())
