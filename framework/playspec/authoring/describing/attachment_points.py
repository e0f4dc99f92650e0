"""All that a mod can attach a trigger to, or change, and what each trigger sees there."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from playspec.authoring.describing.document import Entry
from playspec.engine.blueprint import Blueprint, as_code
from playspec.engine.naming import identity_of, place_of, title_of
from playspec.model.components import Field
from playspec.model.game import Model
from playspec.model.rules import GENERAL_HOOKS, Rule
from playspec.model.spans import Span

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


class _Hook(NamedTuple):
    """`keys` are those by which a trigger may name it. `result` is for `modifies`."""

    topic: str
    name: str
    keys: list[str]
    arguments: dict[str, str]
    result: str | None
    text: str
    where: Span


def hooks_data(blueprint: Blueprint) -> dict[str, Any]:
    def as_data(hook: _Hook) -> dict[str, Any]:
        data = hook._asdict()
        where = data.pop("where").location(blueprint.files)
        return data | place_of(where)

    return identity_of(blueprint) | {"hooks": [*map(as_data, _hooks(blueprint.model))]}


def _hooks(model: Model) -> Iterator[_Hook]:
    def of_rule(rule: Rule, keys: list[str], result: str | None = None) -> _Hook:
        seen = {name: type_ for name, type_ in rule.parameters.items() if name.isidentifier()}
        return _Hook(rule.role, rule.name, keys, seen, result, rule.text, rule.where)

    def of_field(topic: str, field: Field, keys: list[str], **seen: str) -> _Hook:
        holder = {} if field.holder == "Table" else {"item": field.holder}
        return _Hook(topic, field.label, keys, holder | seen, None, field.text, field.where)

    rules = model.with_role
    yield from (of_rule(rule, _AROUND) for rule in rules("phase"))
    yield from (of_rule(rule, [*_AROUND, "modifies"], "bool") for rule in rules("action"))
    yield from (of_rule(rule, _AROUND) for rule in rules("effect"))
    yield from (of_rule(rule, ["modifies"], rule.result) for rule in rules("value", "line"))
    changing = [field for field in model.fields if not (field.is_built_in or field.is_constant)]
    for field in (field for field in changing if not field.place):
        yield of_field("field", field, _AROUND, old=str(field.type), new=str(field.type))
    for field in (field for field in changing if field.place):
        yield of_field("place", field, ["enters", "leaves"], piece=field.type.base)


def hooks_document(model: Model) -> Entry:
    sections = []
    for topic, found in groupby(_hooks(model), lambda hook: hook.topic):
        title, keys = _GROUPS[topic]
        entries = [Entry(_signature(hook), hook.text) for hook in found]
        sections.append(Entry(title, f"Attach with {keys}", inner=entries))
    general = [
        Entry(name, f"{' or '.join(keys)}. {text}") for name, (keys, text) in GENERAL_HOOKS.items()
    ]
    parameters = [Entry(f"{name} = {as_code(model.value_of(name))}") for name in model.parameters]
    triggers = [Entry(r.name, f"{r.event} {r.target}") for r in model.with_role("trigger")]
    for title, text, entries in (
        ("In every game", "A mod with 'extends: any' can attach to these.", general),
        ("Parameters", "Give one a new value under parameters.", parameters),
        ("Triggers", "These are attached already, and fire in this order.", triggers),
    ):
        sections += [Entry(title, text, inner=entries)] if entries else []
    title = f"Hooks of {title_of(model.name, model.mods)}"
    return Entry(
        title, "A trigger sees the names in brackets, and also me and owner.", inner=sections
    )


def _signature(hook: _Hook) -> str:
    seen = dict(hook.arguments)
    if hook.result and hook.topic != "action":
        seen["result"] = hook.result
    return f"{hook.name}({', '.join(f'{name}: {type_}' for name, type_ in seen.items())})"
