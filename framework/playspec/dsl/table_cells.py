"""Undoes what spreadsheets do to a table's cells, now that each column's type is known."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from playspec.dsl.kinds import INT, Kind, Type
from playspec.dsl.parser import parse_formula
from playspec.errors import SpecError, error_at
from playspec.spec.nodes import Seq, Text
from playspec.spec.quantities import TIMES

_TRUTHS = {
    **dict.fromkeys(["true", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "是"], "true"),
    **dict.fromkeys(["x", "\u2713", "\u2714", "ja", "oui", "sí"], "true"),
    **dict.fromkeys(
        ["false", "no", "n", "0", "falsch", "faux", "falso", "否", "nein", "non"], "false"
    ),
}
_IS_A_DATE = "is a date, as a spreadsheet makes of 1-2. Format the column as text, and retype it."
_DOUBTS = {
    r"-?[1-9][0-9]{0,2}([.,][0-9]{3})+": "has a decimal or a thousands mark. Write digits only.",
    r"\([0-9.,]+\)": "may be a negative number. Write it with a minus sign, or without brackets.",
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}( .*)?|[0-9]{1,2}-[A-Z][a-z]{2}": _IS_A_DATE,
}
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]{1,2})?")
_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:[0-9]{3}")
_MOMENT = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2} )?[0-9]{2}:[0-9]{2}:[0-9]{2}")


def refuse_spoilt(cell: Text) -> None:
    if message := _spoilage(cell):
        raise error_at(cell.where, message, "bad-table")


def is_spoilt(cell: Text) -> bool:
    return bool(_spoilage(cell))


def _spoilage(cell: Text) -> str:
    """The reason, if the cell is what a spreadsheet shows where it has lost the author's value."""
    message, source = "", cell.where.source
    if _ERROR.fullmatch(cell) and not source.is_of_revision_1:
        message = f"'{cell}' is a spreadsheet's error. Mend its formula."
    elif source.sheet and _MOMENT.fullmatch(cell):
        message = f"'{cell}' {_IS_A_DATE}"
    elif source.sheet and re.match(r"=[^=\s]", cell):
        message = "This formula was never worked out. Open the file in a spreadsheet, and save it."
    return message


def whole_number_in(cell: Text) -> int | None:
    try:
        plain = plain_cell(cell, INT)
    except SpecError:
        return None
    return int(plain) if re.fullmatch(r"-?[0-9]{1,9}", plain) else None


def truth_in(cell: str) -> bool | None:
    return _TRUTHS[cell.lower()] == "true" if cell.lower() in _TRUTHS else None


def plain_code(text: Text, type_: Type) -> Text:
    """A cell of code may also be a bare number or truth, as a spreadsheet spells those."""
    is_truth = type_.base == "bool" and truth_in(text) is not None and len(text) > 1
    return plain_cell(text, type_) if is_truth or _NUMBER.fullmatch(text) else text


def plain_quantity(text: Text) -> Text:
    found = re.fullmatch(f"[{TIMES}] ?([0-9]+)|([0-9]+) ?[{TIMES}]", text)
    is_marked = found and text.where.cell and not text.where.source.is_of_revision_1
    return Text(found[1] or found[2], text.where) if found and is_marked else plain_cell(text, INT)


def plain_cell(text: Text, type_: Type) -> Text:
    """A single value as the language spells it. Text from anywhere but a table is left alone."""
    if not text.where.cell:
        return text
    plain = str(text)
    if plain.lower() in ("nan", "inf"):
        message = f"'{text}' is a spreadsheet's word for no number. Leave the cell empty."
        raise error_at(text.where, message, "bad-table")
    is_strict = not text.where.source.is_of_revision_1
    if is_strict and type_.base == "int" and any(c.isdigit() and not c.isdecimal() for c in plain):
        message = f"'{text}' has a raised or circled digit. Write plain digits only."
        raise error_at(text.where, message, "bad-table")
    if not plain.isidentifier():  # wide digits, and a typographer's minus
        plain = unicodedata.normalize("NFKC", plain).replace("\u2212", "-").removeprefix("+")
    ends = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", plain)
    if is_strict and ends and int(ends[1]) < int(ends[2]):
        message = f"'{text}' looks like a range, and one number is needed here."
        raise error_at(text.where, message, "bad-table")
    for pattern, doubt in _DOUBTS.items():
        if re.fullmatch(pattern, plain):
            raise error_at(text.where, f"'{text}' {doubt}", "bad-table")
    if _NUMBER.fullmatch(plain):
        plain = f"{float(plain.replace(',', '.')):.15g}" if not plain.isdigit() else plain
    elif type_.base == "int":
        try:
            parse_formula(Text(plain, text.where))
        except SpecError:
            message = f"'{text}' is not a whole number. Write digits only, or leave it empty."
            raise error_at(text.where, message, "bad-table") from None
    if type_.base == "bool":
        plain = _TRUTHS.get(plain.lower(), plain)
    elif plain.lower() in ("true", "false", "none"):
        plain = plain.lower()
    return text if plain == text else Text(plain, text.where)


def entries_in(text: Text, *, by_spaces: bool) -> Iterator[Text]:
    """A list's entries, which commas, semicolons and lines part, and perhaps spaces too."""
    pattern = r"[^\s,;\[\]]+" if by_spaces else r"[^\s,;\[\]](?:[^\n,;\[\]]*[^\s,;\[\]])?"
    return (Text(each[0], text.locate(*each.span())) for each in re.finditer(pattern, text))


def words_in(text: Text, kind: Kind | None) -> Seq:
    """A space parts two entries, unless it is inside the name of an item of this kind."""
    has_mark = kind is None and re.fullmatch(r"[1-9][0-9]{0,2}(,0[0-9]{2})+", text)
    if has_mark and not text.where.source.is_of_revision_1:
        message = f"'{text}' has a thousands mark. Write digits only."
        raise error_at(text.where, message, "bad-table")
    words = Seq(text.where)
    for entry in entries_in(text, by_spaces=False):
        is_name = kind and any(" " in item.label for item in kind.find(entry))
        words += [entry] if is_name else entries_in(entry, by_spaces=True)
    return words
