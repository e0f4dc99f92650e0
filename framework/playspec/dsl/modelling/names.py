"""Every name that a spec declares, with its definition and its uses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playspec.dsl.kinds import Item
from playspec.dsl.modelling.written import Written
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Location
from playspec.model.rules import Name
from playspec.spec.nodes import Map, text_of

_TOPICS = "parameter component phase action effect value trigger invariant metric"


class Declared(NamedTuple):
    topic: str
    word: str
    owner: str
    key: Item | Location  # as `Rulebook.uses` has it
    text: str

    @property
    def where(self) -> Location:
        return self.key.where if isinstance(self.key, Item) else self.key


def declared_names(book: Rulebook, root: Map) -> Iterator[Declared]:
    def declared(parent: Map, topic: str, owner: str = "") -> Iterator[Declared]:
        for word, node in parent.entries(f"{topic}s"):
            yield Declared(topic, str(word), str(owner), word.where, text_of(node))

    for topic in _TOPICS.split():
        yield from declared(root, topic)
    yield from declared(root.section("scoring"), "line")
    for kind, node in root.entries("components"):
        for topic in ("field", "effect", "value", "trigger"):
            yield from declared(node, topic, kind)
        for item in book.kinds[kind].items if kind != "Table" and kind in book.kinds else ():
            yield Declared("item", str(item.name), str(kind), item, " ".join(item.text.split()))
        for word, part in node.entries("items"):
            yield from (
                each for topic in ("action", "trigger") for each in declared(part, topic, word)
            )


def modelled_names(book: Rulebook, written: Written) -> Iterator[Name]:
    for each in declared_names(book, written.root):
        uses = sorted(map(written.span, book.uses.get(each.key, ())), key=lambda span: span[:3])
        yield Name(*each[:3], each.text, written.span(each.where), tuple(uses))
