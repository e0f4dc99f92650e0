"""Finds the names that a sheet's code uses and a new game lacks, so that the game can have them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.parser import Syntax
from playspec.spelling import folded

RIVALS = ("target", "rival", "opponent", "enemy", "foe")  # what designers call the other player

_CARDS = ("this", "card", "piece")


@dataclass
class LooseEnds:
    """`known` has the names that are declared already, and `words` the kind of each known word."""

    known: Collection[str]
    words: dict[str, str]
    numbers: dict[str, dict[str, None]] = field(default_factory=dict)  # fields, by their holder
    zones: dict[str, dict[str, None]] = field(default_factory=dict)
    effects: dict[str, dict[str, str]] = field(default_factory=dict)  # with each argument's type
    rival: str = ""

    def gather(self, code: Iterable[Syntax]) -> None:
        for tree in code:
            nodes = list(tree.walk())
            own = {each[0].text for each in nodes if each.rule in ("let", "for")}
            own |= {each[2].text for each in nodes if each.rule == "choose"}
            own |= {e.text for n in nodes if n.rule == "comprehension" for e in n.given[1::2]}
            for node in nodes:
                self._look_at(node, own)
        for holder, zones in self.zones.items():
            self.numbers[holder] = {n: None for n in self.numbers.get(holder, {}) if n not in zones}

    def _look_at(self, node: Syntax, own: set[str]) -> None:
        if node.rule == "name" and node.text in RIVALS and node.text not in own:
            self.rival = self.rival or node.text
        elif node.rule == "attribute":
            self._note(self.numbers, node, own)
        elif node.rule == "assign":
            self._note(self.numbers, node[0], own)
        elif node.rule == "move":
            for place in filter(None, (node.parts[1], node.parts[3])):
                self._note(self.zones, place, own)
        elif node.rule == "perform" and node[0].rule == "call":
            name, given = node[0][0].text, node[0][1].given
            if name not in self.known and name not in FUNCTIONS:
                self.effects.setdefault(name, self._arguments(given))

    def _note(self, found: dict[str, dict[str, None]], place: Syntax, own: set[str]) -> None:
        if place.rule == "name" and place.text not in own:
            holder, name = "Table", place.text
        elif place.rule == "attribute" and (holder := self._type_of(place[0])) == "Player":
            name = place[1].text
        else:
            return
        if name not in self.known and name.isidentifier():
            found.setdefault(holder, {})[name] = None

    def _type_of(self, value: Syntax) -> str:
        if value.rule == "arithmetic":
            return self._type_of(value[0])
        if value.rule in ("true", "false"):
            return "bool"
        if value.rule != "name":
            return "int"
        if value.text in ("me", "owner", "player", "p", *RIVALS):
            return "Player"
        return "Card" if value.text in _CARDS else self.words.get(folded(value.text), "int")

    def _arguments(self, given: list[Syntax]) -> dict[str, str]:
        arguments: dict[str, str] = {}
        for number, each in enumerate(given, 1):
            type_ = self._type_of(each[1] if each.rule == "named" else each)
            usual = {"int": "amount", "bool": "flag"}.get(type_, type_.lower())
            name = each[0].text if each.rule == "named" else usual
            arguments[f"{name}{number}" if name in arguments else name] = type_
        return arguments
