"""Makes a kind's items from names, rows, generators and board shapes."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from playspec.dsl import boards
from playspec.dsl.coercion import coerce
from playspec.dsl.expressions import Expressions
from playspec.dsl.model import Field, Item, Kind, Type, Value, list_type
from playspec.dsl.parser import Syntax, parse_formula
from playspec.dsl.scope import Names, Scope
from playspec.errors import Location, error_at, suggest
from playspec.hooks.registry import Plugin, blamed_on
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.shorthand import ROW

MOST_PIECES = 10_000
ITEM_KEYS = ("name", "copies", "text", "actions", "triggers", "generate")


@dataclass
class Draft:
    """An item, the parts of the spec that describe it, and the values that its row fixed."""

    item: Item
    nodes: list[Map] = field(default_factory=list)
    fixed: dict[str, Value] = field(default_factory=dict)


def value_syntax(names: Names, node: Text | Seq, type_: Type) -> Syntax:
    """Data as code. An item's name needs no quotes here, whatever it looks like."""
    kind = type_.item_kind
    if isinstance(node, Seq):
        parts = [value_syntax(names, each, type_) for each in node if isinstance(each, Text | Seq)]
        return Syntax("list", tuple(parts), "", node.where)
    if kind and node in names.filled(kind).named:
        return Syntax("quoted", (Syntax("STRING", (), f'"{node}"', node.where),), node, node.where)
    return parse_formula(node)


class ItemMaker:
    def __init__(self, names: Names, kind: Kind, node: Map, plugins: list[Plugin]) -> None:
        self._names, self._kind, self._node, self._plugins = names, kind, node, plugins
        self._code = Expressions(Scope(names, pure="a component"))
        self.drafts: dict[str, Draft] = {}

    def make(self) -> None:
        kind = self._kind
        for name in self._built_in_names():
            self.drafts[name] = Draft(Item(name, 1, kind.where))
        for key, node in self._node.section("items").pairs():
            with self._names.recovering():
                self._add(key, node)
        items = [draft.item for draft in self.drafts.values()]
        self._check_size(sum(max(item.copies, 1) for item in items), kind.where)
        kind.fill(items)
        if kind.shape:
            boards.add_geometry(kind)

    def _check_size(self, size: int, where: Location) -> None:
        if size > MOST_PIECES:
            raise error_at(where, f"A kind has at most {MOST_PIECES:,} pieces, not {size:,}.")

    def _built_in_names(self) -> list[str]:
        kind, node = self._kind, self._node
        if kind.name in ("Player", "Table"):
            seats = [f"p{seat + 1}" for seat in range(self._names.seats)]
            return seats if kind.name == "Player" else ["(table)"]
        if kind.shape == "grid":
            kind.columns, rows = (self._side(node.section("grid"), k) for k in ("columns", "rows"))
            if kind.columns > boards.WIDEST_GRID:
                raise error_at(kind.where, f"A grid has at most {boards.WIDEST_GRID} columns.")
            self._check_size(kind.columns * rows, kind.where)
            return boards.grid_names(kind.columns, rows)
        if text := node.text(kind.shape):
            span = parse_formula(text)
            first, last = map(self._code.number, span.given) if span.rule == "range" else (1, 0)
            if first > last:
                raise error_at(text.where, f"A {kind.shape} is a range of numbers, such as 1..10.")
            self._check_size(last - first + 1, text.where)
            return [str(number) for number in range(first, last + 1)]
        return []

    def _side(self, grid: Map, key: str) -> int:
        text = grid.text(key)
        if text is None or (size := self._code.number(parse_formula(text))) < 1:
            raise error_at((text or grid).where, f"A grid needs '{key}', at least 1.")
        return size

    def _add(self, key: Text, node: Node) -> None:
        if not isinstance(node, Map):
            if self.drafts.pop(key, None) is None:
                hint = suggest(key, self.drafts)
                raise error_at(key.where, f"There is no item '{key}' to remove.{hint}")
        elif not key.startswith(ROW):
            self._define(key, key.where, node, {})
        else:
            for row in self._generated(node) if "generate" in node else [node]:
                self._add_row(row)

    def _define(self, name: str, where: Location, node: Map, fixed: dict[str, Value]) -> None:
        kind = self._kind
        if name not in self.drafts:
            if kind.shape or kind.name == "Table":
                raise error_at(where, f"{kind.name} has no '{name}', and its items are fixed.")
            if not name or name == "none" or re.search(r"[\s?@\"]", name):
                message = "An item's name is one word other than 'none', without ?, @ or quotes."
                raise error_at(where, message)
            self.drafts[name] = Draft(Item(str(name), 1, where))
        draft = self.drafts[name]
        draft.nodes.append(node)
        draft.fixed |= fixed
        if copies := node.text("copies"):
            draft.item.copies = self._code.number(parse_formula(copies))
            if draft.item.copies < 0:
                raise error_at(copies.where, "The number of copies cannot be negative.")
            if kind.shape or kind.name in ("Player", "Table"):
                raise error_at(copies.where, f"The items of {kind.name} have no copies.")

    def _add_row(self, row: Map) -> None:
        template = row.text("name")
        if template is None:
            raise error_at(row.where, "A row needs a 'name', such as \"{rank}{suit}\".")
        columns = {
            str(key): self._column(self._kind.fields[key], value)
            for key, value in row.pairs()
            if key in self._kind.fields
            and isinstance(value, Text | Seq)
            and not self._kind.fields[key].type.is_list
            and self._kind.fields[key].type.kind is not self._kind
        }
        self._check_size(math.prod(map(len, columns.values())) + len(self.drafts), row.where)
        for values in itertools.product(*columns.values()):
            fixed: dict[str, Value] = dict(zip(columns, values, strict=True))
            name = self._fill_in(template, fixed)
            if name in self.drafts and self.drafts[name].nodes:
                message = f"There is already an item '{name}'. Put a {{field}} in the name."
                raise error_at(template.where, message)
            self._define(name, template.where, row, fixed)

    def _column(self, field: Field, node: Text | Seq) -> tuple[int, ...]:
        expr = self._code.check(value_syntax(self._names, node, field.type), field.type)
        wanted = list_type(field.type) if expr.type.is_list else field.type
        value = self._code.constant(coerce(expr, wanted))
        values = value if isinstance(value, tuple) else (value,)
        if kind := field.type.kind:
            return tuple(dict.fromkeys(kind.faces[each] for each in values))
        return values

    def _fill_in(self, template: Text, values: Mapping[str, Value]) -> str:
        def spell(found: re.Match[str]) -> str:
            if found[1] not in values:
                message = f"This row gives no '{found[1]}'.{suggest(found[1], values)}"
                raise error_at(template.locate(*found.span(1)), message)
            value, kind = values[found[1]], self._kind.fields[found[1]].type.kind
            assert isinstance(value, int)
            return str(value) if not kind else kind.items[value - 1].name if value else "none"

        return re.sub(r"\{([^{}]*)\}", spell, template)

    def _generated(self, row: Map) -> Iterator[Map]:
        (name,) = row.texts("generate")
        offered = {key: (p, f) for p in self._plugins for key, f in p.generators().items()}
        if name not in offered:
            hint = suggest(name, offered) or " List its plugin under 'plugins'."
            raise error_at(name.where, f"There is no generator '{name}'.{hint}")
        plugin, generate = offered[name]
        options = {str(key): plain(value) for key, value in row.pairs() if key not in ITEM_KEYS}
        with blamed_on(plugin.name, f"in {name}", name.where):
            made = [dict(each) for each in itertools.islice(generate(**options), MOST_PIECES + 1)]
        for values in made:
            item = Map(row.where)
            for key, value in values.items():
                if key in self._kind.fields or key in ("name", "copies"):
                    item[Text(key, name.where)] = _node_of(value, name.where)
            item.update({key: value for key, value in row.pairs() if key in ITEM_KEYS})
            yield item


def _node_of(value: Any, where: Location) -> Node:
    if isinstance(value, list | tuple):
        node = Seq(where)
        node.extend(_node_of(each, where) for each in value)
        return node
    is_word = value is None or isinstance(value, bool)
    return Text(str(value).lower() if is_word else str(value), where)
