"""The names that a document declares, read before any of its code is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playspec.spec.nodes import Map, Text

BUILT_IN_KINDS = "Player", "Table"
_SECTIONS = "parameters phases actions effects values triggers invariants metrics"


class Declaration(NamedTuple):
    topic: str  # its section, as `phases`; or `Player` or `Table` for one of their fields
    name: Text
    node: Map


def declarations(document: Map) -> Iterator[Declaration]:
    """All that shares its names with the rest of a game. A kind's own fields do not."""
    kinds = document.section("components")
    sections = {topic: document.section(topic) for topic in _SECTIONS.split()}
    sections |= {"components": kinds, "lines": document.section("scoring").section("lines")}
    sections |= {kind: kinds.section(kind).section("fields") for kind in BUILT_IN_KINDS}
    shown = sections["layout"] = Map(document.where)
    hints = document.section("layout").entries("fields")
    shown.update((name, node) for name, node in hints if "is" in node and "." not in name)
    for topic, section in sections.items():
        for name, node in section.pairs():
            is_built_in = topic == "components" and name in BUILT_IN_KINDS
            if not is_built_in:
                yield Declaration(topic, name, node if isinstance(node, Map) else Map(name.where))
