"""Works out each item's starting value for each of its fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from playspec.dsl.expressions import Expressions
from playspec.dsl.items import ITEM_KEYS, Draft, is_blank, value_syntax
from playspec.dsl.kinds import Field, Item, Kind, Type, Value
from playspec.dsl.parser import Syntax, parse_formula
from playspec.dsl.scope import Later, Names, Scope
from playspec.dsl.table_items import rule_names
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Seq, Text
from playspec.spelling import folded


def _is_no_list(field: Field, value: Text | Seq) -> bool:
    """People write `none` in a cell for an empty list."""
    is_none = isinstance(value, Text) and value.casefold() == "none" and value.where.cell
    return bool(is_none) and field.type.is_list and not field.type.each.optional


class _Cell(NamedTuple):
    """One thing that a part of the spec says of an item."""

    node: Map
    key: Text
    value: Text | Seq

    @property
    def name(self) -> str:
        return self.key.partition(".")[0]


class Starts:
    """`defaults` has what each field's own declaration gives."""

    def __init__(
        self, names: Names, nodes: Mapping[Kind, Map], drafts: Callable[[Kind], list[Draft]]
    ) -> None:
        self._names, self._code = names, Expressions(Scope(names, pure="a component"))
        self._nodes = nodes
        self._drafts = cache(lambda kind: {each.item.face: each for each in drafts(kind)})
        self._rules = cache(lambda kind: set(rule_names(nodes[kind])))
        self.defaults: dict[Field, Syntax] = {}
        self._default_work: dict[Field, Later[Value]] = {}
        self._pending: dict[tuple[Kind, int], list[_Cell]] = {}
        self._given: set[tuple[Field, int]] = set()
        self._running: list[tuple[Field, int]] = []

    def work_out(self, field: Field, face: int) -> None:
        """Ahead of its turn, since a constant reads it and would otherwise find a blank."""
        if field.origin != "spec" or field.holder not in self._nodes:
            return
        if (field, face) in self._running[:-1]:
            raise error_at(field.where, f"'{field.name}' depends on itself.", "circular")
        draft = self._drafts(self._names.filled(field.holder)).get(face)
        if draft and (field, face) not in self._running:  # `a.cost + 1` builds on what a has so far
            cells = self._cells(field.holder, draft)
            for cell in [each for each in cells if each.name == field.name]:
                cells.remove(cell)
                self._take(field.holder, draft, cell)
        if face not in field.starts:
            self.give_default(field)

    def give_default(self, field: Field) -> None:
        if syntax := self.defaults.get(field):
            work = Later(Text(field.name, field.where), partial(self.value, field, syntax))
            field.default = self._default_work.setdefault(field, work).get()

    def value(self, field: Field, syntax: Syntax) -> Value:
        if field.place:
            message = "Pieces start nowhere. Move them here in a phase."
            raise error_at(syntax.where, message, "not-allowed-here")
        is_for_all = field.key and syntax.rule != "list"
        value = self._constant(syntax, field.type.each if is_for_all else field.type)
        if field.key:
            size = len(self._names.filled(field.key).items)
            value = (value,) * size if isinstance(value, int) else value
            if len(value) != size:
                message = f"Give one value, or one for each {field.key.name}: {size}."
                raise error_at(syntax.where, message, "bad-value")
        if kind := field.type.item_kind:
            faces = kind.faces
            return tuple(faces[v] for v in value) if isinstance(value, tuple) else faces[value]
        return value

    def _constant(self, syntax: Syntax, type_: Type) -> Value:
        return self._code.constant(self._code.typed(syntax, type_))

    def give(self, kind: Kind, draft: Draft) -> None:
        """From each part of the spec that describes the item, in turn."""
        cells = self._cells(kind, draft)
        while cells:
            with self._names.recovering():
                self._take(kind, draft, cells.pop(0))
        for field in kind.fields.values():
            with self._names.recovering():
                self._check_given(field, draft, (field, draft.item.face) in self._given)

    def _cells(self, kind: Kind, draft: Draft) -> list[_Cell]:
        """Those that are not taken yet."""
        if (kind, draft.item.face) not in self._pending:
            self._pending[kind, draft.item.face] = [
                _Cell(node, key, value)
                for node in draft.nodes
                for key, value in node.pairs()
                if key not in ITEM_KEYS and isinstance(value, Text | Seq)
                if key.partition(".")[0] not in self._rules(kind)
            ]
        return self._pending[kind, draft.item.face]

    def _take(self, kind: Kind, draft: Draft, cell: _Cell) -> None:
        field = self._names.field(kind, cell.name, cell.key.where)
        if is_blank(cell.value, field.type.item_kind) or _is_no_list(field, cell.value):
            return
        self._given.add((field, draft.item.face))
        self._running.append((field, draft.item.face))
        try:
            self._set(field, draft, *cell)
        finally:
            self._running.pop()

    def _set(self, field: Field, draft: Draft, node: Map, key: Text, value: Text | Seq) -> None:
        face, entry = draft.item.face, key.partition(".")[2]
        if field.origin != "spec":
            raise error_at(key.where, f"The board decides '{key}'.", "not-allowed-here")
        if entry:
            if field.name in node:
                message = f"This row gives '{field.name}' both whole and by its entries."
                raise error_at(node.where, message, "duplicate")
            self.give_default(field)
            start, at = field.start(face), self._entry(field, key, entry).face - 1
            new = self._constant(value_syntax(self._names, value, field.type.each), field.type.each)
            assert isinstance(start, tuple) and isinstance(new, int)
            field.starts[face] = (*start[:at], new, *start[at + 1 :])
        elif key in draft.fixed and node is draft.nodes[0]:
            field.starts[face] = draft.fixed[key]
        else:
            field.starts[face] = self.value(field, value_syntax(self._names, value, field.type))

    def _entry(self, field: Field, key: Text, entry: str) -> Item:
        if field.key is None:
            raise error_at(key.where, f"{field.label} is not kept 'by' a kind.", "wrong-type")
        items = self._names.filled(field.key).items
        for spelled in (str, str.casefold, folded):
            if found := [item for item in items if spelled(item.name) == spelled(entry)]:
                return found[0]
        message = f"{field.key.name} has no item '{entry}'.{suggest(entry, field.key.named)}"
        raise error_at(key.where, message, "unknown-name")

    def _check_given(self, field: Field, draft: Draft, is_given: bool) -> None:
        """A reference that is not optional has no blank to start from."""
        each, start = (
            field.type.each if field.key else field.type,
            field.starts.get(draft.item.face),
        )
        if each.base != "item" or each.optional or field.origin != "spec" or field in self.defaults:
            return
        if field.key and isinstance(start, tuple) and 0 in start:
            entry = field.key.items[start.index(0)].name
            message = f"This row has nothing in the column '{field.name}.{entry}'."
            raise error_at(draft.nodes[0].where, message, "bad-table")
        if not is_given:
            self.defaults[field] = parse_formula(Text("none", field.where))  # so it is said once
            whose = "It" if field.holder.name == "Table" else f"'{draft.item.label}'"
            message = (
                f"{whose} has no value for {field.label}. Give it one, as in "
                "'Kind = item', or make its type optional."
            )
            raise error_at(draft.item.where if draft.nodes else field.where, message, "missing-key")
