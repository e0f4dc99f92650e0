"""All that a mod can attach a trigger to, or change, and what each trigger sees there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

from playspec.authoring.describing.document import Entry
from playspec.authoring.describing.written_game import WrittenGame, text_of
from playspec.dsl.kinds import Field
from playspec.dsl.tree import Rule
from playspec.engine.blueprint import as_code
from playspec.engine.naming import identity_of, title_of
from playspec.errors import Location

_AROUND = ["before", "after", "instead_of"]
_GROUPS = {
    "phase": ("Phases", "before, after or instead_of."),
    "action": (
        "Actions",
        "before, after or instead_of; or modifies, where result is whether it is legal.",
    ),
    "effect": ("Effects", "before, after or instead_of."),
    "value": ("Values", "modifies."),
    "line": ("Score lines", "modifies."),
    "field": ("Fields", "before, after or instead_of a change. Write item.field for one item's."),
    "place": ("Places", "enters or leaves. Write item.place for one item's."),
}


@dataclass(frozen=True)
class _Hook:
    """`keys` are those by which a trigger may name it. `result` is for `modifies`."""

    topic: str
    name: str
    keys: list[str]
    arguments: dict[str, str]
    result: str | None
    text: str
    file: str
    line: int


def hooks_data(written: WrittenGame) -> dict[str, Any]:
    return identity_of(written.blueprint) | {"hooks": [*map(asdict, _hooks(written))]}


def _hooks(written: WrittenGame) -> Iterator[_Hook]:
    book = written.book

    def about(where: Location) -> tuple[str, str, int]:
        return text_of(written.node_at(where)), where.source.path, where.line

    def of_rule(topic: str, rule: Rule, keys: list[str], result: object = None) -> _Hook:
        seen = {str(var.name): str(var.type) for var in rule.parameters if var.name.isidentifier()}
        gives = str(result) if result else None
        return _Hook(topic, str(rule.name), keys, seen, gives, *about(rule.where))

    def of_field(topic: str, field: Field, keys: list[str], **seen: object) -> _Hook:
        holder = {} if field.holder.name == "Table" else {"item": str(field.holder.name)}
        arguments = holder | {name: str(type_) for name, type_ in seen.items()}
        return _Hook(topic, str(field.label), keys, arguments, None, *about(field.where))

    yield from (of_rule("phase", rule, _AROUND) for rule in book.phases)
    yield from (of_rule("action", a.rule, [*_AROUND, "modifies"], "bool") for a in book.actions)
    yield from (of_rule("effect", rule, _AROUND) for rule in book.effects)
    for rule in book.values:
        topic = "line" if rule in book.lines else "value"
        yield of_rule(topic, rule, ["modifies"], rule.result)
    changing = [field for field in book.fields if field.origin == "spec" and not field.is_constant]
    for field in (field for field in changing if not field.place):
        yield of_field("field", field, _AROUND, old=field.type, new=field.type)
    for field in (field for field in changing if field.place):
        yield of_field("place", field, ["enters", "leaves"], piece=field.contents.name)


def hooks_document(written: WrittenGame) -> Entry:
    spec, catalog, sections = written.spec, written.catalog, []
    for topic, found in groupby(_hooks(written), lambda hook: hook.topic):
        title, keys = _GROUPS[topic]
        entries = [Entry(_signature(hook), hook.text) for hook in found]
        sections.append(Entry(title, f"Attach with {keys}", inner=entries))
    parameters = [
        Entry(f"{name} = {as_code(catalog.plain(*typed))}")
        for name, typed in catalog.description.parameters.items()
    ]
    triggers = [
        Entry(each.name, f"{each.when} {written.node_at(each.where).get(each.when)}")
        for each in written.book.triggers
    ]
    for title, text, entries in (
        ("Parameters", "Give one a new value under parameters.", parameters),
        ("Triggers", "These are attached already, and fire in this order.", triggers),
    ):
        sections += [Entry(title, text, inner=entries)] if entries else []
    title = f"Hooks of {title_of(spec.name, spec.mods)}"
    return Entry(
        title, "A trigger sees the names in brackets, and also me and owner.", inner=sections
    )


def _signature(hook: _Hook) -> str:
    seen = dict(hook.arguments)
    if hook.result and hook.topic != "action":
        seen["result"] = hook.result
    return f"{hook.name}({', '.join(f'{name}: {type_}' for name, type_ in seen.items())})"
