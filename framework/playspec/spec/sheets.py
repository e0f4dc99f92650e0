"""Reads a table as its author keeps it: which rows are items, and what each is called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from playspec.errors import Cell, Problem, Source, error_at
from playspec.spec.headings import COPIES, NAME, Column, Headings, column_key, leaving_out
from playspec.spec.nodes import Text
from playspec.spec.quantities import could_be_quantity
from playspec.spec.stray_rows import Stray, StrayRows
from playspec.spec.tables import Row, number_in, read_table
from playspec.spelling import folded, is_word, word_for


@dataclass
class Entry:
    """One item: a row, or several that are alike in all but their quantity."""

    label: Text  # its name as written
    rows: list[Row]
    word: str = ""


@dataclass
class Sheet:
    header: Row
    columns: dict[int, Column]  # those that are read, by position
    entries: list[Entry] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def position_of(self, key: str) -> int | None:
        return next((at for at, column in self.columns.items() if column.key == key), None)

    def cells_at(self, position: int) -> list[Text]:
        """Each item's cell in this column, unless it is empty."""
        return [e.rows[0].filled[position] for e in self.entries if position in e.rows[0].filled]

    def may_lack_quantity(self, position: int) -> bool:
        """Whether no column is read as the quantity, and this one looks like it."""
        heading, cells = self.header.cells.get(position, ""), self.cells_at(position)
        return self.position_of(COPIES) is None and could_be_quantity(heading, cells)

    def notes_of(self, entry: Entry) -> dict[str, str]:
        """Its cells in the columns that are not read, by their headings."""
        unread = {at: cell for at, cell in entry.rows[0].cells.items() if at not in self.columns}
        return {self.heading_at(at): str(cell) for at, cell in unread.items()}

    def heading_at(self, position: int) -> str:
        return " ".join(self.header.cells.get(position, "").split()) or Cell(0, position).letters

    def label_of(self, row: Row) -> Text:
        """The cell by which the row is known."""
        name = self.position_of(NAME)
        named = None if name is None else row.cells.get(name)
        return named or next(iter((row.filled or row.cells).values()))


def read_sheet(
    source: Source, headings: Headings, settled: Mapping[Text, bool], *, is_deck: bool = True
) -> Sheet:
    """`settled` has the names that the spec's `items` speaks of, and whether each is an item.

    Only a deck's rows may lack a name or share one, and only a deck has sections.
    """
    headings = replace(headings, reads_hash=not source.is_of_revision_1)
    header, rows = read_table(source, headings.knows)
    sheet = Sheet(header, {})
    sheet.columns = headings.assign(header.cells, sheet.problems)
    name = sheet.position_of(NAME)
    if name is None and not is_deck:
        message = f"The table of {headings.kind} needs a header row with the column 'name'."
        raise error_at(header.where, message, "bad-table")
    rows = [row for row in rows if row.filled or row.cells.keys() == {name}]
    left_out = _leave_out_strays(sheet, rows, {folded(k): v for k, v in settled.items()}, is_deck)
    rows = [row for row in rows if row.number not in left_out and _fits(sheet, row)]
    _gather(sheet, rows, headings.kind, is_deck=is_deck)
    _give_words(sheet.entries, headings.kind)
    if is_deck and not source.is_of_revision_1:
        sheet.warnings += _unread_quantities(sheet, headings)
    if not rows and not sheet.problems:
        message = "This table has a header and no rows, so it gives no items."
        sheet.warnings.append(Problem(message, header.where, "bad-table"))
    return sheet


def _leave_out_strays(
    sheet: Sheet, rows: list[Row], settled: Mapping[str, bool], is_deck: bool
) -> set[int]:
    finder = StrayRows(sheet.header, rows, sheet.position_of(NAME), sheet.position_of(COPIES))
    if sheet.header.where.source.is_of_revision_1:
        return {row.number for row in rows[-1:] if _is_plain_sum(sheet, row, rows[:-1])}
    strays = {each.row.number: each for each in finder.headings()} if is_deck else {}
    for total in finder.totals():
        if total.is_left_out or not strays.get(total.row.number, total).is_left_out:
            strays[total.row.number] = total
    left_out = set()
    for number, stray in sorted(strays.items()):
        label, is_kept = sheet.label_of(stray.row), not stray.is_left_out
        sheet.strays.append(stray)
        if folded(label) in settled:
            is_kept = settled[folded(label)]
        elif stray.certainty != "sure":
            sheet.warnings.append(_doubt_about(stray, label))
        left_out |= set() if is_kept else {number}
    return left_out


def _doubt_about(stray: Stray, label: Text) -> Problem:
    name = " ".join(label.split())
    outcome = "so it is left out" if stray.is_left_out else "but it is read as an item"
    message = (
        f"'{name}' looks like {stray.what}, {outcome}. Beside 'table', write "
        f'`items: {{"{name}": null}}` if it is one, '
        f'or `items: {{"{name}": {{}}}}` if it is an item.'
    )
    return Problem(message, label.where, "bad-table")


def _is_plain_sum(sheet: Sheet, row: Row, above: list[Row]) -> bool:
    """The only stray row of a table that is read literally."""
    label = sheet.label_of(row)
    figures = {at: number_in(cell) for at, cell in row.cells.items() if cell is not label}
    words = ("total", "totals", "sum", "summe", "合计", "总计")
    if len(above) < 2 or not figures or label.casefold().rstrip(":") not in words:
        return False
    columns = {at: [number_in(each.cells.get(at, "0")) for each in above] for at in figures}
    return all(
        None not in columns[at] and total == sum(each or 0 for each in columns[at])
        for at, total in figures.items()
    )


def _fits(sheet: Sheet, row: Row) -> bool:
    """A spreadsheet makes all rows as wide as the header, so a longer one has a stray delimiter."""
    for position in (at for at in row.cells if at >= sheet.header.width):
        message = (
            f"In row {row.number}, column {position + 1} has no heading. "
            "Put a cell in quotes if it holds a comma."
        )
        sheet.problems.append(Problem(message, row.cells[position].where, "bad-table"))
        return False
    return True


def _gather(sheet: Sheet, rows: list[Row], kind: str, *, is_deck: bool) -> None:
    name, copies = sheet.position_of(NAME), sheet.position_of(COPIES)
    entries: dict[object, Entry] = {}
    for row in rows:
        if name is not None and name in row.cells:
            written = " ".join(row.cells[name].split())
            # A spreadsheet may save the name 3 as 3.0.
            label = Text(re.sub(r"^([0-9]+)[.,]0$", r"\1", written), row.cells[name].where)
        elif is_deck:
            label = Text("", row.where)
            if name is not None:
                message = f"This row has nothing in the column '{sheet.heading_at(name)}', so it "
                message += f"is a {kind} without a name. Name it, or remove it."
                sheet.warnings.append(Problem(message, row.where, "bad-table"))
        else:
            message = f"Row {row.number} has nothing in the column 'name'."
            sheet.problems.append(Problem(message, row.where, "bad-table"))
            continue
        rest = tuple((at, c) for at, c in row.filled.items() if at not in (name, copies))
        entry = entries.setdefault((label, rest) if is_deck else label, Entry(label, []))
        if entry.rows and not is_deck:
            message = f"'{label}' is also in row {entry.rows[0].number}."
            sheet.problems.append(Problem(message, label.where, "duplicate"))
        else:
            entry.rows.append(row)
    sheet.entries = list(entries.values())


def _give_words(entries: list[Entry], kind: str) -> None:
    """Where names would share a word, each is numbered, so that none passes for the others."""
    stems = [word_for(entry.label) for entry in entries]
    uses, taken, numbers = Counter(stems), set(stems), Counter[str]()
    for entry, stem in zip(entries, stems, strict=True):
        entry.word = stem
        if uses[stem] > 1 or not is_word(stem):
            while entry.word in taken:
                numbers[stem] += 1
                entry.word = f"{stem or kind}_{numbers[stem]}"
            taken.add(entry.word)
        if not entry.label:
            entry.label = Text(f"{kind} {numbers[stem]}", entry.label.where)


def _unread_quantities(sheet: Sheet, headings: Headings) -> Iterator[Problem]:
    decided = set(map(column_key, headings.mapped))
    for position, heading in sheet.header.cells.items():
        is_open = position not in sheet.columns and column_key(heading) not in decided
        if is_open and sheet.may_lack_quantity(position):
            yield doubt_about_quantity(heading, headings.kind)


def doubt_about_quantity(heading: Text, kind: str, *, is_field: bool = False) -> Problem:
    otherwise = "." if is_field else f", or {leaving_out(heading)} if not."
    message = (
        f"The column '{heading}' looks like a quantity, but each row gives one {kind}. Beside "
        f"'table', write `columns: {{\"{heading}\": copies}}` if it is one{otherwise}"
    )
    return Problem(message, heading.where, "bad-table")
