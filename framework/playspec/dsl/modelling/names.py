"""Every name that a spec declares, with its definition and its uses."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl.kinds import Item
from playspec.dsl.modelling.written import Written
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Location
from playspec.model.rules import Name
from playspec.spec.nodes import Map, text_of

_TOPICS = "parameter component phase action effect value trigger invariant metric"


def modelled_names(book: Rulebook, written: Written) -> Iterator[Name]:
    def name(topic: str, word: str, owner: str, key: Item | Location, text: str) -> Name:
        where = key.where if isinstance(key, Item) else key
        uses = sorted(map(written.span, book.uses.get(key, ())), key=lambda span: span[:3])
        return Name(topic, str(word), str(owner), text, written.span(where), tuple(uses))

    def declared(parent: Map, topic: str, owner: str = "") -> Iterator[Name]:
        for word, node in parent.entries(f"{topic}s"):
            yield name(topic, word, owner, word.where, text_of(node))

    for topic in _TOPICS.split():
        yield from declared(written.root, topic)
    yield from declared(written.root.section("scoring"), "line")
    for kind, node in written.root.entries("components"):
        for topic in ("field", "effect", "value", "trigger"):
            yield from declared(node, topic, kind)
        for item in book.kinds[kind].items if kind != "Table" else ():
            yield name("item", item.name, kind, item, " ".join(item.text.split()))
        for word, part in node.entries("items"):
            yield from (
                each for topic in ("action", "trigger") for each in declared(part, topic, word)
            )
