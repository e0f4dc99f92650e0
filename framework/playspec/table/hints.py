"""Reads a spec's `layout`, and finds the hints that name nothing or could do nothing."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePath

from playspec.compiler.program import FieldInfo
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.errors import Problem, SpecError, suggest
from playspec.spec.merge import MOST_SEATS
from playspec.spec.nodes import Map, Text

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
PARTS = "sides", "corners"  # shapes that are drawn on another kind's board

_SHAPES = {name: name for name in ("grid", "hex", "track", "ring", "graph")}
_SHAPES |= {"sides_of": "sides", "corners_of": "corners"}
_SEATS = [f"p{number}" for number in range(1, MOST_SEATS + 1)]


class Hints:
    """Each getter gives an empty mapping where the layout is silent."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.spec, self.root = blueprint.spec, blueprint.spec.root
        self.layout = self.root.section("layout")

    def kind(self, kind: str) -> Map:
        return self.layout.section("components").section(kind)

    def item(self, kind: str, name: str) -> Map:
        return self.kind(kind).section("items").section(name)

    def field(self, field: FieldInfo) -> Map:
        return self.layout.section("fields").section(field.label)

    def declaration(self, kind: str) -> Map:
        return self.root.section("components").section(kind)

    def shape(self, kind: str) -> str:
        """Empty for a kind that is no board."""
        node = self.declaration(kind)
        return next((_SHAPES[k] for k in _SHAPES if node.get(k) not in (None, "false")), "")


def check_layout(blueprint: Blueprint) -> None:
    """Raises a SpecError that locates each hint that names nothing.

    A hint is only ignored if what it names may have been taken away later: by a mod, by a game
    that extends this one, by a parameter, or by having fewer players.
    """
    hints, sources = Hints(blueprint), blueprint.sources
    problems = list(_problems(hints, Catalog(blueprint.description)))
    if blueprint.parameters:
        problems = [each for each in problems if "has no item" not in each.message]
    if sources.mods:
        problems = [each for each in problems if each.where and each.where.source in sources.mods]
    elif len(sources.games) > 1:
        folder = PurePath(sources.games[-1].path).parent
        problems = [
            p for p in problems if p.where and PurePath(p.where.source.path).parent == folder
        ]
    if problems and (most := blueprint.spec.seats[-1]) != blueprint.description.seats:
        fullest = Catalog(replace(blueprint, players=most).description)
        places = {each.where for each in _problems(hints, fullest)}
        problems = [each for each in problems if each.where in places]
    if problems:
        raise SpecError(*problems)


def _problems(hints: Hints, catalog: Catalog) -> Iterator[Problem]:
    fields = {f.label: f for f in catalog.fields.values() if not f.name.startswith("(")}
    for label, node in hints.layout.entries("fields"):
        yield from _missing(label, fields, "There is no field")
        if label in fields and (display := node.text("display")):
            yield from _needing(display, _lack_for_display(catalog, display, fields[label]))
    actions = [move.name for move in catalog.description.moves]
    for name in hints.layout.texts("passes"):
        yield from _missing(name, actions, "There is no action")
    held = {name: f.type.base for (holder, name), f in catalog.fields.items() if holder == "Player"}
    for total, _ in (totals := hints.layout.section("totals")).pairs():
        for name in totals.texts(total):
            yield from _missing(name, held, "Player has no field")
            data = data_fields(catalog, held.get(name, ""))
            numbers = [key for key, f in data.items() if f.type.base == "int" and not f.type.order]
            if name in held:
                yield from _missing(total, numbers, f"What '{name}' holds has no number")
    for kind, node in hints.layout.entries("components"):
        yield from _missing(kind, catalog.kinds, "There is no component")
        if kind in catalog.kinds:
            yield from _problems_of_kind(hints, catalog, kind, node)


def _problems_of_kind(hints: Hints, catalog: Catalog, kind: str, node: Map) -> Iterator[Problem]:
    data = data_fields(catalog, kind)
    items = [*catalog.kinds[kind].items, *_SEATS * (kind == "Player")]
    shape, parts = hints.shape(kind), [node]
    if "columns" in node and shape not in ("", "track", "ring"):
        yield from _needing(node.key("columns"), "a track, a ring or a component that is no board")
    for name, item in node.entries("items"):
        yield from _missing(name, items, f"{kind} has no item")
        if "at" in item and shape in ("grid", "hex", *PARTS):
            yield from _needing(item.key("at"), "a space that has no position of its own")
        parts.append(item)
    for template in (t for part in parts for key in ("label", "caption") for t in part.texts(key)):
        for found in PLACEHOLDER.finditer(template):
            name = Text(found[1], template.locate(*found.span(1)))
            yield from _missing(name, ["name", *data], f"{kind} has no data field")
    for key in ("look_of", "stripes", "drawn_on", "placed_by", "split_by", "sorted_by"):
        for name in node.texts(key):
            yield from _missing(name, data, f"{kind} has no data field")
            if name in data and (wanted := _misfit(hints, catalog, key, data[name])):
                yield from _needing(Text(key, name.where), f"a field that holds {wanted}")


def _misfit(hints: Hints, catalog: Catalog, key: str, field: FieldInfo) -> str:
    """What the key needs, if this field is not that."""
    base, is_list = field.type.base, bool(field.type.order)
    if key == "stripes":
        return "" if is_list and base in catalog.kinds else "a list of items"
    if key == "look_of":
        return "" if not is_list and base in catalog.kinds else "one item"
    if key in ("split_by", "sorted_by"):
        return "one value" * is_list
    is_space = hints.shape(base) not in ("", *PARTS)
    return "" if is_space and not is_list else "one space of a board"


def _lack_for_display(catalog: Catalog, display: str, field: FieldInfo) -> str:
    if display == "hidden":
        return ""
    if field.is_constant or (field.key or field.type.base) not in catalog.kinds:
        return "a field that changes, and holds items"
    return "a field of a space" * (display == "ground" and field.holder in ("Table", "Player"))


def _needing(hint: Text, lack: str) -> Iterator[Problem]:
    """A hint that would do nothing is refused, so that a later release can give it a meaning."""
    if lack:
        yield Problem(f"'{hint}' needs {lack}.", hint.where, "wrong-type")


def _missing(name: Text, known: Collection[str], lack: str) -> Iterator[Problem]:
    if name not in known:
        yield Problem(f"{lack} '{name}'.{suggest(name, known)}", name.where, "unknown-name")


def data_fields(catalog: Catalog, kind: str) -> dict[str, FieldInfo]:
    """The fields of a kind that no rule changes."""
    return {
        name: field
        for (holder, name), field in catalog.fields.items()
        if holder == kind and field.is_constant and not name.startswith("(")
    }
