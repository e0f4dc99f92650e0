"""Prints rules as text, for reading. It goes by a node's attributes, so it knows new nodes too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from playspec.compiler.flow import Plain
from playspec.compiler.weave import Woven
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Item, Kind, Type, Value
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Location


def print_rulebook(book: Rulebook) -> Iterator[str]:
    yield from map(_field, book.fields)
    reports = *book.ties, *book.invariants, *book.metrics, *book.estimates, *book.probes
    own = *book.phases, *(action.rule for action in book.actions), *book.effects, *book.values
    yield from _rules({rule: rule.body for rule in (*own, *reports, *book.item_code)})
    yield from _outlines([*book.phases.values(), *book.actions, *book.triggers])


def print_woven(woven: Woven) -> Iterator[str]:
    yield from map(_field, woven.added.among(woven.book))
    yield from _rules(woven.bodies)
    yield from _outlines(woven.moves.values())


def print_plain(plain: Plain) -> Iterator[str]:
    yield from map(_field, plain.fields)
    yield from _rules(plain.bodies)


def _field(field: Field) -> str:
    return f"{field.place or 'field'} {field.label}: {field.type}"


def _rules(bodies: Mapping[t.Rule, t.Block]) -> Iterator[str]:
    for rule, body in bodies.items():
        parameters = ", ".join(f"{var.name}: {var.type}" for var in rule.parameters)
        result = f" -> {rule.result}" if rule.result else ""
        guard = f" if {_inline(rule.guard)}" if rule.guard else ""
        yield from ("", f"{rule.role} {rule.name}({parameters}){result}{guard}")
        for statement in body:
            yield from _outline(statement, "  ")


def _outlines(parts: Iterable[object]) -> Iterator[str]:
    for part in parts:
        yield from ("", *_outline(part, ""))


def _parts(node: Any) -> dict[str, Any]:
    """Its attributes, but for positions, types, and those left empty or as they were."""
    return {
        each.name: part
        for each in fields(node)
        if not isinstance(part := getattr(node, each.name), Location | Type | Mapping)
        if part not in (each.default, None, (), [])
    }


def _is_nested(part: object) -> bool:
    if isinstance(part, tuple):
        return any(map(_is_nested, part))
    return isinstance(part, t.Statement | t.Answer | t.Move | t.Argument)


def _outline(node: object, indent: str) -> Iterator[str]:
    parts = _parts(node)
    nested = {name: part for name, part in parts.items() if _is_nested(part)}
    short = (f" {name}={_inline(part)}" for name, part in parts.items() if name not in nested)
    yield indent + type(node).__name__ + "".join(short)
    for name, part in nested.items():
        yield f"{indent}  {name}:"
        for each in part if isinstance(part, tuple) else (part,):
            yield from _outline(each, indent + "    ")


def _inline(part: object) -> str:
    match part:
        case t.Const():
            return _constant(part.value, part.type)
        case t.Local():
            return part.var.name
        case t.Read(field=field):
            is_tables = field.holder.name == "Table"
            return field.name if is_tables else f"{_inline(part.item)}.{field.name}"
        case t.Op():
            return f"({' '.join([part.name, *map(_inline, part.args)])})"
        case t.Each():
            return f"({part.name} {part.var.name} in {_inline(part.source)}: {_inline(part.body)})"
        case t.Apply():
            return f"{part.rule.name}({', '.join(map(_inline, part.args))})"
        case t.Foreign():
            return f"{part.extension.name}({', '.join(map(_inline, part.args))})"
        case t.Var() | t.Rule() | t.Move() | Kind() | Item():
            return part.name
        case Field():
            return part.label
        case tuple() | list():
            return f"[{', '.join(map(_inline, part))}]"
        case str():
            return str(part) if part.isidentifier() else repr(str(part))
    if is_dataclass(part):
        inner = (f"{name}={_inline(each)}" for name, each in _parts(part).items())
        return f"{type(part).__name__}({', '.join(inner)})"
    return str(part)


def _constant(value: Value, type_: Type) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_constant(each, type_.each) for each in value)}]"
    if type_.kind and value:
        return type_.kind.items[type_.kind.faces[value] - 1].name
    if type_.base == "bool":
        return "true" if value else "false"
    return str(value) if type_.base == "int" else "none"
