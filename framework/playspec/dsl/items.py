"""Makes a kind's items from names, rows, generators and board shapes."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from playspec.dsl import boards, outlines
from playspec.dsl.coercion import coerce
from playspec.dsl.decks import Decks
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import Field, Item, Kind, Type, Value, list_type
from playspec.dsl.parser import Syntax, parse_formula
from playspec.dsl.scope import Names, Scope
from playspec.dsl.settings import ItemSettings
from playspec.dsl.spaces import MOST_PIECES, check_size, graph_links, space_names
from playspec.dsl.table_cells import plain_cell, plain_quantity, words_in
from playspec.dsl.table_items import KindTable, rule_names, slips_among
from playspec.errors import Location, Problem, SpecError, error_at, suggest
from playspec.hooks.registry import Plugin, blamed_on
from playspec.model.prose import PLACEHOLDER
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.shorthand import RowKey
from playspec.spec.tables import is_placeholder
from playspec.spelling import is_word, word_for

ITEM_KEYS = ("name", "copies", "text", "actions", "triggers", "generate", "links")


@dataclass
class Draft:
    """An item, the parts of the spec that describe it, and the values that its row fixed."""

    item: Item
    nodes: list[Map] = field(default_factory=list)
    fixed: dict[str, Value] = field(default_factory=dict)


def value_syntax(names: Names, node: Text | Seq, type_: Type) -> Syntax:
    """Data as code. An item's name needs no quotes here, whatever it looks like."""
    kind = type_.item_kind
    if isinstance(node, Text) and node.where.cell and type_.is_list:
        node = words_in(node, kind and names.filled(kind))
    if isinstance(node, Seq):
        one = type_.each if type_.is_list else type_
        parts = [value_syntax(names, each, one) for each in node if isinstance(each, Text | Seq)]
        return Syntax("list", tuple(parts), "", node.where)
    if not kind or not _names_item(names, kind, node):
        node = plain_cell(node, type_)
    if kind and _names_item(names, kind, node):
        word = found[0].name if len(found := kind.find(node)) == 1 else node
        return Syntax("quoted", (Syntax("STRING", (), f'"{word}"', node.where),), word, node.where)
    if kind and node.where.cell and _is_prose(node):
        hint = suggest(node, [item.label for item in kind.items])
        raise error_at(node.where, f"{kind.name} has no '{node}'.{hint}", "unknown-name")
    return parse_formula(node)


def _names_item(names: Names, kind: Kind, text: str) -> bool:
    """As written, or in another spelling that is not also some code."""
    found = names.filled(kind).find(text)
    is_code = (
        text in names.parameters
        or text == "none"
        or any(map(text.__contains__, ("[", "(", "+", "..")))
    )
    return any(text in (item.name, item.label) or not is_code for item in found)


def _is_prose(text: Text) -> bool:
    try:
        parse_formula(text)
    except SpecError:
        return True
    return False


def is_blank(value: Node, kind: Kind | None) -> bool:
    """A table's dash or `n/a`, unless that is the name of an item of this kind."""
    is_cell = isinstance(value, Text) and value.where.cell is not None
    return is_cell and is_placeholder(str(value)) and not (kind and value in kind.named)


class ItemMaker:
    def __init__(self, names: Names, kind: Kind, node: Map, plugins: list[Plugin]) -> None:
        self._names, self._kind, self._node, self._plugins = names, kind, node, plugins
        self._code = Expressions(Scope(names, pure="a component"))
        self.drafts: dict[str, Draft] = {}

    @property
    def keys(self) -> list[str]:
        """What can be given for an item."""
        fields = [name for name, each in self._kind.fields.items() if each.origin == "spec"]
        return [*fields, "copies", *rule_names(self._node)]

    def make(
        self, table: KindTable | None, words: Iterable[Text], settings: ItemSettings, decks: Decks
    ) -> None:
        kind, parts = self._kind, self._node.section("items")
        for name in self._built_in_names():
            self.drafts[name] = Draft(Item(name, 1, kind.where))
        for item, rows in table.items() if table else ():
            with self._names.recovering():
                self._add_rows(item, rows)
        for key, node in parts.pairs():
            with self._names.recovering():
                if self._find(key) or not (table and table.settles(key)):
                    self._add(key, node)
        self._add_words(words)
        for word, node in settings.take(kind, self._find, self.keys):
            with self._names.recovering():
                self._describe(self.drafts[word], node)
        items = [draft.item for draft in self.drafts.values()]
        decks.stock(kind, {item.name: item for item in items}, self._find)
        for item in items:
            item.spares = self._names.spares.get(kind.name, {}).get(item.name, 0)
        check_size(sum(max(item.copies + item.spares, 1) for item in items), kind.where)
        kind.fill(items)
        if kind.shape == "graph":
            nodes = {name: draft.nodes for name, draft in self.drafts.items()}
            boards.add_geometry(kind, graph_links(kind, nodes))
        elif kind.shape:
            boards.add_geometry(kind, outlines.links_of(kind) if kind.part_of else ())

    def _find(self, text: str) -> list[str]:
        words = [text] if text in self.drafts else self._kind.spellings.find(text)
        return [word for word in words if word in self.drafts]

    def _built_in_names(self) -> list[str]:
        if self._kind.name == "Player":
            return [f"p{seat + 1}" for seat in range(self._names.seats)]
        if self._kind.name == "Table":
            return ["(table)"]
        return space_names(self._code, self._kind, self._node)

    def _add_rows(self, item: Item, rows: list[Map]) -> None:
        """Rows that are alike in all but their quantity are copies of one item."""
        draft = self.drafts.get(item.name) or self._create(item)
        draft.item.notes = item.notes
        self._kind.spellings.add(item.name, item.label)
        self._describe(draft, rows[0])
        draft.item.copies += sum(self._copies(row.text("copies")) for row in rows[1:])

    def _add_words(self, words: Iterable[Text]) -> None:
        """After the kind's own `items`, which so decide the order. Spellings of a word are one."""
        known = {_sense(draft.item.label): draft.item for draft in self.drafts.values()}
        for item in known.values() if "words_of" in self._node else ():
            self._kind.spellings.add(item.name, item.label)
        words = list(words)
        self._names.warnings += slips_among(words, [each.label for each in known.values()])
        for text in words:
            if (sense := _sense(text)) not in known:
                known[sense] = self._named(" ".join(text.split()), text.where).item
            self._kind.spellings.add(known[sense].name, str(text))

    def _add(self, key: Text, node: Node) -> None:
        if not isinstance(node, Map):
            self._remove(key)
        elif not isinstance(key, RowKey):
            if stray := next((each for each in ("name", "generate") if each in node), None):
                message = f"Only a row, in a list of items, has '{stray}'."
                raise error_at(node.key(stray).where, message, "not-allowed-here")
            for draft in self._meant_by(key) or [self._named(key, key.where)]:
                self._describe(draft, node)
        else:
            for row in self._generated(node) if "generate" in node else [node]:
                self._add_row(row)

    def _meant_by(self, name: str) -> list[Draft]:
        """Two names that are each one word stay apart, however alike they are."""
        found = [self.drafts[word] for word in self._find(name)]
        return [
            draft
            for draft in found
            if name == draft.item.name or not is_word(name) or draft.item.label != draft.item.name
        ]

    def _remove(self, key: Text) -> None:
        if self._kind.shape not in ("", "graph"):
            message = "A board's spaces cannot be removed here."
            raise error_at(key.where, message, "not-allowed-here")
        if not (found := self._meant_by(key)) and key not in self._node.section("items").dropped:
            message = f"There is no item '{key}' to remove.{suggest(key, self.drafts)}"
            raise error_at(key.where, message, "unknown-name")
        for draft in found:
            del self.drafts[draft.item.name]

    def _named(self, label: str, where: Location) -> Draft:
        """A new item, whose word is made from this name."""
        if not label.strip() or label == "none":
            raise error_at(where, "An item needs a name, other than 'none'.", "bad-name")
        word = stem = word_for(label)
        for number in itertools.count(2 if is_word(stem) else 1):
            if is_word(word) and word not in self.drafts:
                break
            word = f"{stem or self._kind.name}_{number}"
        if word != label:
            self._kind.spellings.add(word, label)
        return self._create(Item(str(word), 1, where, " ".join(label.split())))

    def _create(self, item: Item) -> Draft:
        kind = self._kind
        if kind.shape not in ("", "graph") or kind.name == "Table":
            message = f"{kind.name} has no '{item.label}'.{suggest(item.name, self.drafts)}"
            raise error_at(item.where, message, "unknown-name")
        draft = self.drafts[item.name] = Draft(item)
        return draft

    def _describe(self, draft: Draft, node: Map) -> None:
        draft.nodes.append(node)
        if "links" in node and self._kind.shape != "graph":
            message = "Only the items of a graph have links."
            raise error_at(node.key("links").where, message, "not-allowed-here")
        if (text := node.text("text")) and not is_blank(text, None):
            draft.item.text = str(text)
        if copies := node.text("copies"):
            draft.item.copies = self._copies(copies)

    def _copies(self, text: Text | None) -> int:
        kind = self._kind
        if text is None:
            return 1
        if is_blank(text, None):
            message = f"'{text}' is read as an empty cell, which is one copy. For none, write 0."
            self._names.warnings.append(Problem(message, text.where, "bad-table"))
            return 1
        if (copies := self._code.number(parse_formula(plain_quantity(text)))) < 0:
            raise error_at(text.where, "The number of copies cannot be negative.", "bad-value")
        if kind.shape or kind.name in ("Player", "Table"):
            message = f"The items of {kind.name} have no copies."
            raise error_at(text.where, message, "not-allowed-here")
        return copies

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
            found = self._meant_by(name)
            if any(draft.nodes and name in (draft.item.name, draft.item.label) for draft in found):
                message = f"There is already an item '{name}'. Put a {{field}} in the name."
                raise error_at(template.where, message, "duplicate")
            draft = self.drafts.get(name) or self._named(name, template.where)
            draft.fixed |= fixed
            self._describe(draft, row)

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

        return PLACEHOLDER.sub(spell, template)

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


def _sense(word: str) -> str:
    """`Fire` and `fire` are one word, but `+1` and `-1`, or `A` and `A+`, are two."""
    return " ".join(word.replace("_", " ").split()).casefold()


def _node_of(value: Any, where: Location) -> Node:
    if isinstance(value, list | tuple):
        node = Seq(where)
        node.extend(_node_of(each, where) for each in value)
        return node
    is_word = value is None or isinstance(value, bool)
    return Text(str(value).lower() if is_word else str(value), where)
