"""What each name in a game stands for, where it is declared, and where it is used."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from playspec.authoring.editing.places import Place, narrowed, place_of, spellings
from playspec.dsl.modelling.names import declared_names
from playspec.dsl.parameters import spelled
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.dsl.tree import Rule, Var
from playspec.engine.blueprint import Blueprint
from playspec.errors import Location
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import glance_at
from playspec.spelling import folded


@dataclass
class Symbol:
    topic: str  # as in `model.rules.Name`, or `local`, or `choice` for one that also names a move
    word: str
    signature: str
    text: str
    where: Location | None  # None for a local that the language gives, such as `it`
    uses: list[Location]
    owner: str = ""

    @property
    def pattern(self) -> re.Pattern[str]:
        return spellings(self.word, is_item=self.topic == "item")

    def is_named(self, word: str) -> bool:
        return folded(word) == folded(self.word) if self.topic == "item" else word == self.word

    @property
    def locations(self) -> list[Location]:
        return [*filter(None, [self.where]), *self.uses]

    @property
    def places(self) -> list[Place]:
        return [*map(place_of, self.locations)]


def symbols_of(blueprint: Blueprint, names: Names, book: Rulebook) -> Iterator[Symbol]:
    signatures, restated = dict(_signatures(names, book)), _restated_keys(blueprint)
    for each in declared_names(book, blueprint.spec.root):
        uses = [*book.uses.get(each.key, ()), *restated.get(each.where, ())]
        name = f"{each.owner}.{each.word}" if each.owner not in ("", "Table") else each.word
        detail = "" if each.topic == "item" else signatures.get(each.where, "")
        pattern = spellings(each.word, is_item=each.topic == "item")
        yield Symbol(
            each.topic,
            each.word,
            f"{each.topic} {name}{detail}",
            each.text,
            each.where,
            [narrowed(where, pattern) for where in uses if where != each.where],
            each.owner,
        )
    yield from _locals(names)


def _locals(names: Names) -> Iterator[Symbol]:
    """Code may be read twice, so those that are declared at one place are one."""
    read: dict[Location | Var, list[Location]] = defaultdict(list)
    for where, var in names.locals_read.items():
        read[var.name.where if isinstance(var.name, Text) else var].append(where)
    for key, uses in read.items():
        var, declared = names.locals_read[uses[0]], key if isinstance(key, Location) else None
        before = declared.source.text[: declared.start].rpartition("\n")[2] if declared else ""
        topic = "choice" if re.search(r"\bchoose(?!.* from )", before) else "local"
        yield Symbol(topic, str(var.name), f"{var.name}: {var.type}", "", declared, uses)


def _signatures(names: Names, book: Rulebook) -> Iterator[tuple[Location, str]]:
    """What follows each name."""
    for later in (each for each in names.parameters.values() if each.has_finished):
        value = later.get()
        yield later.where, f": {value.type} = {spelled(value.type, value.value)}"
    for field in (field for kind in names.kinds.values() for field in kind.fields.values()):
        held = f"{field.place} of {field.contents.name}" if field.place else field.type
        yield field.where, f": {field.type.each} by {field.key.name}" if field.key else f": {held}"
    rules = *names.globals.values(), *names.kind_rules.values(), *(a.rule for a in book.actions)
    for rule in (each for each in rules if isinstance(each, Rule)):
        own = rule.parameters[rule in names.kind_rules.values() :]
        given = ", ".join(f"{var.name}: {var.type}" for var in own)
        yield rule.where, f"({given})" * bool(given) + f": {rule.result}" * bool(rule.result)


def _restated_keys(blueprint: Blueprint) -> dict[Location, list[Location]]:
    """Where several files have one key, as when a mod changes a rule: each, with all of them."""
    by_path: dict[tuple[str, ...], list[Location]] = defaultdict(list)

    def collect(node: Map, path: tuple[str, ...]) -> None:
        for key, value in node.pairs():
            by_path[*path, key].append(key.where)
            if isinstance(value, Map):
                collect(value, (*path, key))

    for source in blueprint.sources.files:
        is_a_spec = source.path.endswith("ml") and "libraries/" not in source.name
        for document in glance_at(source) if is_a_spec else ():
            collect(document, ())
    return {where: same for same in by_path.values() if same[1:] for where in same}
