"""Makes a kind's items from names, rows, generators and board shapes."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from playspec.dsl.coercion import coerce
from playspec.dsl.expressions import Expressions
from playspec.dsl.parser import Syntax, parse_formula
from playspec.dsl.scope import Names, Scope
from playspec.dsl.spaces import MOST_PIECES, check_size, graph_links, space_names
from playspec.dsl.table_cells import plain_cell, words_in
from playspec.errors import Location, Source, error_at, suggest
from playspec.hooks.registry import Plugin, blamed_on
from playspec.model import boards, outlines
from playspec.model.kinds import INT, Field, Item, Kind, Type, Value, list_type
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.shorthand import ROW
from playspec.spec.tables import column_key, read_table

ITEM_KEYS = ("name", "copies", "text", "actions", "triggers", "generate", "links")
_NOTES = ("note", "comment", "remark", "备注")


@dataclass
class Draft:
    """An item, the parts of the spec that describe it, and the values that its row fixed."""

    item: Item
    nodes: list[Map] = field(default_factory=list)
    fixed: dict[str, Value] = field(default_factory=dict)


def value_syntax(names: Names, node: Text | Seq, type_: Type) -> Syntax:
    """Data as code. An item's name needs no quotes here, whatever it looks like."""
    kind = type_.item_kind
    if isinstance(node, Text) and node.where.heading and type_.is_list:
        node = words_in(node)
    if isinstance(node, Seq):
        one = type_.each if type_.is_list else type_
        parts = [value_syntax(names, each, one) for each in node if isinstance(each, Text | Seq)]
        return Syntax("list", tuple(parts), "", node.where)
    if not kind or node not in names.filled(kind).named:
        node = plain_cell(node, type_)
    if kind and node in names.filled(kind).named:
        return Syntax("quoted", (Syntax("STRING", (), f'"{node}"', node.where),), node, node.where)
    return parse_formula(node)


class ItemMaker:
    def __init__(
        self, names: Names, kind: Kind, node: Map, table: Source | None, plugins: list[Plugin]
    ) -> None:
        self._names, self._kind, self._node = names, kind, node
        self._table, self._plugins = table, plugins
        self._code = Expressions(Scope(names, pure="a component"))
        self.drafts: dict[str, Draft] = {}
        self.columns: list[Text] = []

    def make(self) -> None:
        kind = self._kind
        for name in self._built_in_names():
            self.drafts[name] = Draft(Item(name, 1, kind.where))
        for key, node in [*self._table_rows(), *self._node.section("items").pairs()]:
            with self._names.recovering():
                self._add(key, node)
        items = [draft.item for draft in self.drafts.values()]
        check_size(sum(max(item.copies, 1) for item in items), kind.where)
        kind.fill(items)
        if kind.shape == "graph":
            nodes = {name: draft.nodes for name, draft in self.drafts.items()}
            boards.add_geometry(kind, graph_links(kind, nodes))
        elif kind.shape:
            boards.add_geometry(kind, outlines.links_of(kind) if kind.part_of else ())

    def _built_in_names(self) -> list[str]:
        if self._kind.name == "Player":
            return [f"p{seat + 1}" for seat in range(self._names.seats)]
        if self._kind.name == "Table":
            return ["(table)"]
        return space_names(self._code, self._kind, self._node)

    def _table_rows(self) -> Iterator[tuple[Text, Node]]:
        if self._table is None:
            return
        kind, (self.columns, rows) = self._kind, read_table(self._table)
        keys = ["name", "copies", "text", *["links"] * (kind.shape == "graph"), *kind.fields]
        known = {column_key(key): key for key in keys}
        entries = {
            column_key(f"{name}.{item.name}"): (name, item.name)
            for name, field in kind.fields.items()
            if field.key and any(c.startswith(f"{column_key(name)}.") for c in self.columns)
            for item in self._names.filled(field.key).items
        }
        for column in self.columns:
            with self._names.recovering():
                is_note = column.startswith("#") or column.removesuffix("s") in _NOTES
                is_known = column in known or column in entries
                if not (is_note or is_known or (kind, column) in self._names.broken_fields):
                    message = f"The column '{column}' is no field of {kind.name}."
                    advice = "To leave a column out, start its heading with '#'."
                    raise error_at(
                        column.where,
                        f"{message}{suggest(column, [*known, *entries])} {advice}",
                        "unknown-name",
                    )
        for name, row in rows.pairs():
            assert isinstance(row, Map)
            item = Map(row.where)
            item.update({Text(known[k], k.where): v for k, v in row.pairs() if k in known})
            for column, cell in row.pairs():
                if column in entries:
                    field_name, key = (Text(each, column.where) for each in entries[column])
                    by_key = item.setdefault(field_name, Map(row.where))
                    if not isinstance(by_key, Map):
                        message = f"This row gives '{field_name}' both whole and by its entries."
                        raise error_at(row.where, message, "duplicate")
                    by_key[key] = cell
            yield name, item

    def _add(self, key: Text, node: Node) -> None:
        if not isinstance(node, Map):
            if self._kind.shape not in ("", "graph"):
                raise error_at(
                    key.where, "A board's spaces cannot be removed here.", "not-allowed-here"
                )
            if not self.drafts.pop(key, None) and key not in self._node.section("items").dropped:
                hint = suggest(key, self.drafts)
                raise error_at(
                    key.where, f"There is no item '{key}' to remove.{hint}", "unknown-name"
                )
        elif not key.startswith(ROW):
            if stray := next((each for each in ("name", "generate") if each in node), None):
                message = f"Only a row, in a list of items, has '{stray}'."
                raise error_at(node.key(stray).where, message, "not-allowed-here")
            self._define(key, key.where, node, {})
        else:
            for row in self._generated(node) if "generate" in node else [node]:
                self._add_row(row)

    def _define(self, name: str, where: Location, node: Map, fixed: dict[str, Value]) -> None:
        kind = self._kind
        if name not in self.drafts:
            if kind.shape not in ("", "graph") or kind.name == "Table":
                raise error_at(
                    where,
                    f"{kind.name} has no '{name}'.{suggest(name, self.drafts)}",
                    "unknown-name",
                )
            if not name or name == "none" or re.search(r"[\s?@\"]", name):
                message = "An item's name is one word other than 'none', without ?, @ or quotes."
                raise error_at(where, message, "bad-name")
            self.drafts[name] = Draft(Item(str(name), 1, where))
        draft = self.drafts[name]
        draft.nodes.append(node)
        draft.fixed |= fixed
        if "links" in node and kind.shape != "graph":
            raise error_at(
                node.key("links").where, "Only the items of a graph have links.", "not-allowed-here"
            )
        if copies := node.text("copies"):
            draft.item.copies = self._code.number(parse_formula(plain_cell(copies, INT)))
            if draft.item.copies < 0:
                raise error_at(
                    copies.where, "The number of copies cannot be negative.", "bad-value"
                )
            if kind.shape or kind.name in ("Player", "Table"):
                raise error_at(
                    copies.where, f"The items of {kind.name} have no copies.", "not-allowed-here"
                )

    def _add_row(self, row: Map) -> None:
        template = row.text("name")
        if template is None:
            raise error_at(
                row.where, "A row needs a 'name', such as \"{rank}{suit}\".", "missing-key"
            )
        columns = {
            str(key): self._column(self._kind.fields[key], value)
            for key, value in row.pairs()
            if key in self._kind.fields
            and isinstance(value, Text | Seq)
            and not self._kind.fields[key].type.is_list
            and self._kind.fields[key].type.kind is not self._kind
        }
        check_size(math.prod(map(len, columns.values())) + len(self.drafts), row.where)
        for values in itertools.product(*columns.values()):
            fixed: dict[str, Value] = dict(zip(columns, values, strict=True))
            name = self._fill_in(template, fixed)
            if name in self.drafts and self.drafts[name].nodes:
                message = f"There is already an item '{name}'. Put a {{field}} in the name."
                raise error_at(template.where, message, "duplicate")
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
                raise error_at(template.locate(*found.span(1)), message, "unknown-name")
            value, kind = values[found[1]], self._kind.fields[found[1]].type.kind
            assert isinstance(value, int)
            return str(value) if not kind else kind.items[value - 1].name if value else "none"

        return re.sub(r"\{([^{}]*)\}", spell, template)

    def _generated(self, row: Map) -> Iterator[Map]:
        (name,) = row.texts("generate")
        offered = {key: (p, f) for p in self._plugins for key, f in p.generators().items()}
        if name not in offered:
            hint = suggest(name, offered) or " List its plugin under 'plugins'."
            raise error_at(name.where, f"There is no generator '{name}'.{hint}", "unknown-name")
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
