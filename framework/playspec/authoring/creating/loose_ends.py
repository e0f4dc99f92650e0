"""Finds the names that a sheet's code uses and a new game lacks, so that the game can have them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.parser import Syntax
from playspec.spelling import folded

RIVALS = ("target", "rival", "opponent", "enemy", "foe")  # what designers call the other player

_CARDS = ("this", "card", "piece", "deck", "discards")

_Locals = dict[str, str]  # the type of each


@dataclass
class LooseEnds:
    """`known` has the names that are declared already, and `words` the kind of each known word.

    Any other word that is handed to an effect becomes an item of the kind `kind_of_words`.
    """

    known: Collection[str]
    words: dict[str, str]
    kind_of_words: str
    other_words: dict[str, None] = field(default_factory=dict)
    numbers: dict[str, dict[str, None]] = field(default_factory=dict)  # fields, by their holder
    zones: dict[str, dict[str, None]] = field(default_factory=dict)
    effects: dict[str, dict[str, str]] = field(default_factory=dict)  # with each argument's type
    rivals: dict[str, None] = field(default_factory=dict)

    def gather(self, code: Iterable[Syntax]) -> None:
        calls: list[tuple[Syntax, _Locals]] = []
        for tree in code:
            nodes, own = list(tree.walk()), _Locals()
            for name, source in (pair for node in nodes for pair in _bound_by(node)):
                own[name] = self._type_of(source, own)
            for node in nodes:
                self._look_at(node, own)
            calls += [(e[0], own) for e in nodes if e.rule == "perform" and e[0].rule == "call"]
        called = {"draw", *(call[0].text for call, _ in calls)}
        for call, own in calls:  # last, since a word that is assigned anywhere is a field
            name = call[0].text
            if name not in self.known and name not in FUNCTIONS and not _is_slip(name, called):
                self.effects.setdefault(name, self._arguments(call[1].given, own))
        for holder, names in self.numbers.items():
            plain = (each for each in names if each not in self.zones.get(holder, ()))
            meant = (each for each in plain if f"{each}s" not in names)  # `coin` is a slip too
            self.numbers[holder] = {each: None for each in meant if not _is_slip(each, names)}

    def is_global(self, name: str) -> bool:
        return name in self.numbers.get("Table", ()) or name in self.zones.get("Table", ())

    def _look_at(self, node: Syntax, own: _Locals) -> None:
        if node.rule == "name" and node.text in RIVALS and node.text not in own:
            self.rivals[node.text] = None
        elif node.rule == "attribute":
            self._note(self.numbers, node, own)
        elif node.rule == "assign":
            self._note(self.numbers, node[0], own)
        elif node.rule == "move":
            for place in filter(None, (node.parts[1], node.parts[3])):
                self._note(self.zones, place, own)

    def _note(self, found: dict[str, dict[str, None]], place: Syntax, own: _Locals) -> None:
        if place.rule == "name" and place.text not in own:
            holder, name = "Table", place.text
        elif place.rule == "attribute" and (holder := self._type_of(place[0], own)) == "Player":
            name = place[1].text
        else:
            return
        if name not in self.known and name.isidentifier():
            found.setdefault(holder, {})[name] = None

    def _type_of(self, value: Syntax, own: _Locals) -> str:
        """For a collection, of its elements."""
        if value.rule in ("arithmetic", "where"):
            return self._type_of(value[0], own)
        if value.rule in ("true", "false"):
            return "bool"
        if value.rule == "attribute" and value[1].text in ("hand", "played"):
            return "Card"
        if value.rule not in ("name", "quoted"):
            return "int"
        if value.text in own:
            return own[value.text]
        if value.text in ("me", "owner", "players", *RIVALS):
            return "Player"
        return "Card" if value.text in _CARDS else self.words.get(folded(value.text), "int")

    def _arguments(self, given: list[Syntax], own: _Locals) -> dict[str, str]:
        arguments: dict[str, str] = {}
        for number, each in enumerate(given, 1):
            type_ = self._type_of(value := each[1] if each.rule == "named" else each, own)
            is_declared = (
                value.text in self.known or value.text in own or self.is_global(value.text)
            )
            if type_ == "int" and value.rule in ("name", "quoted") and not is_declared:
                type_, self.other_words[value.text] = self.kind_of_words, None
            usual = {"int": "amount", "bool": "flag"}.get(type_, type_.lower())
            name = each[0].text if each.rule == "named" else usual
            arguments[f"{name}{number}" if name in arguments else name] = type_
        return arguments


def _is_slip(name: str, others: Collection[str]) -> bool:
    """`Draw` beside `draw` is left undeclared, so that the checker reports it."""
    return name != name.lower() and name.lower() in others


def _bound_by(node: Syntax) -> Iterator[tuple[str, Syntax]]:
    """Each local that it makes, with the code that gives its value."""
    if node.rule == "let":
        yield node[0].text, node.given[-1]
    elif node.rule == "for":
        yield node[0].text, node[1]
    elif node.rule == "choose":
        yield node[2].text, node.given[-1]
    elif node.rule == "comprehension":
        names, sources = node.given[1::2], node.given[2::2]
        yield from zip((name.text for name in names), sources, strict=False)
