"""Reads a deck list as players write one: `3 Name`, `3x Name`, `Name x3`, or a table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from playspec.errors import Location, Problem, Source, error_at, suggest
from playspec.spec.headings import COPIES, NAME, Headings, is_name_or_quantity
from playspec.spec.nodes import Text
from playspec.spec.quantities import TIMES, is_likely_quantity
from playspec.spec.reader import refuse_control_characters
from playspec.spec.tables import MOST_ROWS, Row, read_table
from playspec.spelling import folded

_LONGEST_LINE = 300
_TIMES = f"[{TIMES}*]"
_NUMBER = r"(?P<count>[0-9]{1,9})(?:[.,]0{1,2}(?![0-9]))?"
_COUNT = re.compile(rf"\+?{_TIMES}? ?{_NUMBER} ?{_TIMES}?")
_FORMS = [
    re.compile(rf"{_TIMES}?{_NUMBER}\"?(?:\s*{_TIMES})?[\s,;|:]+(?P<name>[^.)\s].*)"),
    re.compile(rf"{_NUMBER}{_TIMES}(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)[\s,;|:]+\"?[(\[]?{_TIMES}\s*{_NUMBER}[)\]]?"),
    re.compile(rf"(?P<name>.+?)[\s,;|:]+\"?[(\[]?{_NUMBER}\s?{_TIMES}?[)\]]?"),
]
_PRINTING = re.compile(r"\s+[(\[][\w-]{2,8}[)\]](\s+[\w-]{1,8})?$")  # a set and a number in it
_LINE = re.compile(r"(?m)^[^\S\n]*(?:[-*\u2022][ \t]+)?(?:[,;|\"]|[^\S\n])*(?P<text>.*)$")
_COMMENT = re.compile(r"(^|\s)(#(?![0-9])|//).*|^(sep=.?|```.*)$")
_TOTAL = re.compile(r"(\d+_)?((grand|sub)_?)?(total|cards)(_cards)?(_\d+)?(_cards)?")
_MAIN = re.compile(r"(main|deck|main_?deck|mainboard|deck_?list)(_\d+)?")
_ASIDE = re.compile(r"(side_?board|side_deck|maybe_?board)(_\d+)?|sb_\d.*")


class Entry(NamedTuple):
    name: Text
    copies: int | None  # None if the line gives none


class DeckReader:
    """`find` gives the cards that a name could mean, and `labels` has all their names."""

    def __init__(self, find: Callable[[str], list[str]], labels: Sequence[str]) -> None:
        self._find, self._labels = find, labels
        self.warnings: list[Problem] = []

    def read(self, source: Source) -> list[Entry]:
        """The names may still be unknown."""
        refuse_control_characters(source)
        if source.text.count("\n") > MOST_ROWS:
            message = f"A deck list has at most {MOST_ROWS:,} lines."
            raise error_at(Location(source, 0), message, "over-limit")
        is_table = any(self._is_header(line) for line in source.text.splitlines()[:200])
        entries = list(self._rows(source) if is_table else self._lines(source))
        has_counts = any(each.copies is not None and self._find(each.name) for each in entries)
        kept = []
        for entry in entries:
            spelled, is_card = folded(entry.name), self._find(entry.name)
            if not is_card and _ASIDE.fullmatch(spelled):
                self._warn(entry.name, "The list is read only as far as its sideboard.")
                break
            if not is_card and (_TOTAL.fullmatch(spelled) or _MAIN.fullmatch(spelled)):
                continue
            if not is_card and has_counts and self._is_heading(entry):
                self._warn(entry.name, f"'{entry.name}' is no card, so it is taken for a heading.")
            elif is_table and is_card and has_counts and entry.copies is None:
                message = f"This row does not say how many of '{entry.name}'. Write 0 or 1."
                raise error_at(entry.name.where, message, "bad-table")
            else:
                kept.append(entry)
        return kept

    def _warn(self, name: Text, message: str) -> None:
        self.warnings.append(Problem(message, name.where, "bad-table"))

    def _is_heading(self, entry: Entry) -> bool:
        """What is nearly a card's name is more likely misspelt."""
        return entry.copies is None and "Did you" not in suggest(entry.name, self._labels)

    def _is_header(self, line: str) -> bool:
        cells = (cell.strip(' "') for cell in re.split(r"[,;\t|]", line[:_LONGEST_LINE]))
        is_comment = _COMMENT.match(line) and not re.match(r"#\s*[,;\t|]|# ?copies", line, re.I)
        return not is_comment and any(_is_name_heading(c) and not self._find(c) for c in cells)

    def _lines(self, source: Source) -> Iterator[Entry]:
        lines = []
        for found in _LINE.finditer(source.text):
            text = found["text"][:_LONGEST_LINE]
            where = Location(source, found.start("text"), len(text))
            cut = _COMMENT.search(text)  # unless it is part of a card's name
            if cut and not (cut.start() and self._find(self._line(text, where)[0].name)):
                text = text[: cut.start()]
            if any(map(str.isalnum, text := text.rstrip(' \t,;|"'))) or self._find(text):
                lines.append(self._line(text, where))
        # Where the cards' numbers stand in front, `Creatures (12)` is a heading.
        has_brackets = any(has and self._find(entry.name) for entry, has in lines)
        for entry, is_bracketed in lines:
            is_counted = not is_bracketed or has_brackets or self._find(entry.name)
            yield entry if is_counted else Entry(entry.name, None)

    def _line(self, text: str, where: Location) -> tuple[Entry, bool]:
        """A card's name may itself hold a number, so a reading that finds a card comes first."""
        readings: list[tuple[str, int, int | None]] = [(text, 0, None)] * bool(self._find(text))
        for form in _FORMS:
            if found := form.fullmatch(text):
                name, copies = found["name"], int(found["count"])
                readings += [
                    (n, found.start("name"), copies) for n in (name, _PRINTING.sub("", name))
                ]
        known = (each for each in readings if self._find(each[0]))
        name, start, count = next(known, readings[0] if readings else (text, 0, None))
        at = Location(where.source, where.start + start, len(name))
        return Entry(Text(name.strip(' "'), at), count), not start and text.endswith((")", "]"))

    def _rows(self, source: Source) -> Iterator[Entry]:
        header, rows = read_table(source, is_name_or_quantity)
        names, counts = _columns(header, rows)
        total = 0
        for row in rows:
            name, cell = row.filled.get(names), row.filled.get(counts)
            if name and _is_name_heading(name) and not self._find(name):
                continue
            if name and counts < 0 and len(row.cells) == 1:
                yield self._line(name, name.where)[0]
            elif name:
                yield (entry := Entry(name, None if cell is None else count_in(cell)))
                total += entry.copies or 0
            elif cell and count_in(cell) not in (0, total):
                raise error_at(cell.where, "This row has a number, but no name.", "bad-table")


def _is_name_heading(cell: str) -> bool:
    heading = Text.given(cell, "")
    return any(each.key == NAME for each in Headings().assign({0: heading}, []).values())


def _columns(header: Row, rows: list[Row]) -> tuple[int, int]:
    """Those of the names and of the copies. The second is -1 if the table has no numbers."""
    problems: list[Problem] = []
    found = {each.key: at for at, each in Headings().assign(header.cells, problems).items()}
    if problems:
        message = "A deck list has one column of names, and one of copies. Remove the others."
        raise error_at(problems[0].where, message, "bad-table")
    if NAME not in found:
        raise error_at(header.where, "This table needs a column 'Name'.", "bad-table")
    cells = {at: [row.filled[at] for row in rows if at in row.filled] for at in header.cells}
    numbers = [at for at in cells if at != found[NAME] and any(map(_COUNT.fullmatch, cells[at]))]
    likely = [at for at in numbers if is_likely_quantity(header.cells[at], cells[at])]
    if COPIES not in found and numbers and len(likely) != 1:
        message = "Which column says how many of each card there are? Head it 'Copies'."
        raise error_at(header.cells[numbers[0]].where, message, "bad-table")
    return found[NAME], found.get(COPIES, likely[0] if likely else -1)


def count_in(cell: Text) -> int:
    if not (found := _COUNT.fullmatch(cell)):
        message = f"Expected a number of copies, such as 3, and not '{cell}'."
        raise error_at(cell.where, message, "bad-table")
    return int(found["count"])
