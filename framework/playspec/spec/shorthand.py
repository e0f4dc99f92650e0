"""Writes out short forms, so that merging and checking meet one shape for each thing."""

from __future__ import annotations

from playspec.errors import error_at
from playspec.spec.nodes import Map, Node, Seq, Text


class RowKey(Text):
    """The key of an item that was written as a row, and so has no name yet."""


_MAIN_KEY = {
    "parameters": "is",
    "values": "is",
    "invariants": "is",
    "metrics": "is",
    "effects": "do",
    "phases": "do",
}


def expand(document: Map) -> None:
    for section, key in _MAIN_KEY.items():
        _expand_section(document.section(section), key)
    _expand_section(document.section("scoring").section("lines"), "is")
    for _, kind in document.entries("components"):
        _expand_section(kind.section("fields"), "type")
        for section in ("effects", "values"):
            _expand_section(kind.section(section), _MAIN_KEY[section])
        if isinstance(rows := kind.get("items"), Seq):
            kind["items"] = _by_name(rows)
        _expand_section(kind.section("items"), "copies")


def _expand_section(section: Map, key: str) -> None:
    for name, value in section.pairs():
        if isinstance(value, Text | Seq):
            section[name] = _single(Text(key, name.where), value)


def _single(key: Text, value: Node) -> Map:
    mapping = Map(key.where)
    mapping[key] = value
    return mapping


def _by_name(rows: Seq) -> Map:
    items = Map(rows.where)
    items.replaces = True
    for number, row in enumerate(rows):
        if isinstance(row, Text):
            if row in items:
                raise error_at(
                    row.where, f"'{row}' is listed twice. To have two, give it copies.", "duplicate"
                )
            items[row] = Map(row.where)
        elif row is not None:
            items[RowKey(f"row {number}", row.where)] = row
    return items
