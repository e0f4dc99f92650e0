"""A game as its author wrote it, beside what the checker made of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from playspec.dsl.checker import check
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.errors import Location
from playspec.spec.nodes import Map, Node, Seq, Text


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
        seats = blueprint.description.seats
        self.book = check(self.spec, seats, blueprint.settings, blueprint.plugins)

    def node_at(self, where: Location) -> Map:
        """The part of the spec whose name is written here."""
        return self._nodes.get(where, Map(where))

    @cached_property
    def _nodes(self) -> dict[Location, Map]:
        return dict(_named_parts(self.root))


def _named_parts(parent: Map) -> Iterator[tuple[Location, Map]]:
    for key, node in parent.pairs():
        if isinstance(node, Map):
            yield key.where, node
            yield from _named_parts(node)
