"""A game as its author wrote it, beside what the checker made of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from playspec.dsl.checker import check
from playspec.engine.blueprint import Blueprint
from playspec.engine.catalog import Catalog
from playspec.errors import Location
from playspec.model.kinds import Item, Kind
from playspec.spec.nodes import Map, Node, Seq, Text
from playspec.spec.tables import read_table


def words(node: Node) -> str:
    """On one line."""
    if isinstance(node, Seq):
        return f"[{', '.join(map(words, node))}]"
    return " ".join(node.split()) if isinstance(node, Text) else ""


def text_of(node: Map) -> str:
    return words(node.text("text"))


class WrittenGame:
    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint, self.catalog = blueprint, Catalog(blueprint.description)
        self.spec, self.root = blueprint.spec, blueprint.spec.root
        given = {k: Text.given(code, f"--set {k}") for k, code in blueprint.parameters.items()}
        self.book = check(self.spec, blueprint.description.seats, given, blueprint.plugins)

    def node_at(self, where: Location) -> Map:
        """The part of the spec whose name is written here."""
        return self._nodes.get(where, Map(where))

    def item_texts(self, kind: Kind) -> dict[Item, str]:
        node = self.root.section("components").section(kind.name)
        rows = Map(node.where)
        if table := node.text("table"):
            rows = read_table(self.spec.tables[table.where])[1]
        return {
            item: text_of(node.section("items").section(item.name))
            or text_of(rows.section(item.name))
            or text_of(self.node_at(item.where))
            for item in kind.items
        }

    @cached_property
    def _nodes(self) -> dict[Location, Map]:
        return dict(_named_parts(self.root))


def _named_parts(parent: Map) -> Iterator[tuple[Location, Map]]:
    for key, node in parent.pairs():
        if isinstance(node, Map):
            yield key.where, node
            if name := node.text("name"):  # a row, whose items are said to be at their template
                yield name.where, node
            yield from _named_parts(node)
