"""Undoes what spreadsheets do to a table's cells, now that each column's type is known."""

from __future__ import annotations

import re
import unicodedata

from playspec.dsl.parser import parse_formula
from playspec.errors import SpecError, error_at
from playspec.model.kinds import Type
from playspec.spec.nodes import Seq, Text

_TRUTHS = {
    **dict.fromkeys(["true", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "是"], "true"),
    **dict.fromkeys(["false", "no", "n", "0", "falsch", "faux", "falso", "否"], "false"),
}
_DOUBTS = {
    r"-?[1-9][0-9]{0,2}([.,][0-9]{3})+": "has a decimal or a thousands mark. Write digits only.",
    r"\([0-9.,]+\)": "may be a negative number. Write it with a minus sign, or without brackets.",
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}( .*)?|[0-9]{1,2}-[A-Z][a-z]{2}": "is a date, as a "
    "spreadsheet makes of 1-2. Format the column as text, and retype it.",
}


def plain_cell(text: Text, type_: Type) -> Text:
    """A single value as the language spells it. Text from anywhere but a table is left alone."""
    if not text.where.heading:
        return text
    plain = str(text)
    if plain.lower() in ("nan", "inf"):
        message = f"'{text}' is a spreadsheet's word for no number. Leave the cell empty."
        raise error_at(text.where, message, "bad-table")
    if not plain.isidentifier():  # wide digits, and a typographer's minus
        plain = unicodedata.normalize("NFKC", plain).replace("\u2212", "-").removeprefix("+")
    for pattern, doubt in _DOUBTS.items():
        if re.fullmatch(pattern, plain):
            raise error_at(text.where, f"'{text}' {doubt}", "bad-table")
    if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]{1,2})?", plain):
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


def words_in(text: Text) -> Seq:
    """A list as a table's cell holds it, with spaces, commas or semicolons between the entries."""
    words = Seq(text.where)
    words += (Text(w[0], text.locate(*w.span())) for w in re.finditer(r"[^\s,;\[\]]+", text))
    return words
