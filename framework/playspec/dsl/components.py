"""Checks parameters, kinds and fields, and works out every starting value."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from playspec.dsl import boards, visibility
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.decks import Decks
from playspec.dsl.expressions import Expressions
from playspec.dsl.items import ITEM_KEYS, Draft, ItemMaker
from playspec.dsl.kinds import Field, Kind, item_type, list_type
from playspec.dsl.parameters import check_parameter
from playspec.dsl.parser import Syntax, parse, parse_formula
from playspec.dsl.scope import Later, Names, Scope, check_name
from playspec.dsl.settings import ItemSettings
from playspec.dsl.spaces import SHAPE_KEYS
from playspec.dsl.starts import Starts
from playspec.dsl.table_items import RULE_SECTIONS, KindTable
from playspec.dsl.tilings import read_tiling
from playspec.dsl.tree import Const
from playspec.dsl.typenames import PLACES, read_kind, read_type
from playspec.errors import error_at, suggest
from playspec.hooks.registry import Plugin
from playspec.model.parameters import Domain
from playspec.spec.merge import Spec
from playspec.spec.nodes import Map, Seq, Text

MOST_ENTRIES = 1_000_000


class Components:
    def __init__(
        self, spec: Spec, seats: int, plugins: list[Plugin], settings: dict[str, Text]
    ) -> None:
        self._settings, self._item_settings = settings, ItemSettings(settings)
        root = self._root = spec.root
        self._is_of_revision_1 = spec.sources.is_of_revision_1
        built_in = [Kind(name, root.where) for name in ("Table", "Player", "Direction")]
        self.names = Names(spec, seats, built_in[1])
        self._code = Expressions(Scope(self.names, pure="a component"))
        self.nodes: dict[Kind, Map] = {kind: Map(root.where) for kind in built_in[:2]}
        self.field_nodes: dict[Field, Map] = {}
        self.domains: dict[str, Domain] = {}
        self._starts = Starts(self.names, self.nodes, self.drafts)
        self.decks = Decks(self.names, spec)
        for kind in built_in:
            self.names.kinds[kind.name] = kind
            self.names.declare(Text(kind.name, root.where), kind)
        boards.fill_directions(built_in[2])
        for name, node in root.entries("components"):
            with self.names.recovering():
                self._declare_kind(name, node)
        self._makers: dict[Kind, ItemMaker] = {}
        self._tables: dict[Kind, Later[KindTable]] = {}
        for kind, node in self.nodes.items():
            name = Text(kind.name, kind.where)
            if file := node.text("table"):
                read = partial(KindTable, self.names, kind, node, spec.tables[file.where])
                self._tables[kind] = Later(name, read)
            self._makers[kind] = ItemMaker(self.names, kind, node, plugins)
            self.names.items[kind] = Later(name, partial(self._make_items, kind))

    def _make_items(self, kind: Kind) -> None:
        table = self._tables[kind].get() if kind in self._tables else None
        words = (w for text in self.nodes[kind].texts("words_of") for w in self._words(kind, text))
        self._makers[kind].make(table, words, self._item_settings, self.decks)

    def _words(self, kind: Kind, text: Text) -> Iterator[Text]:
        """The cells of the column that `words_of` names."""
        holder, _, name = text.partition(".")
        if (other := self.names.kinds.get(holder)) is None or other not in self._tables:
            hint = suggest(holder, [each.name for each in self._tables])
            message = f"Name a kind that has a table and then its field, as in Card.type.{hint}"
            raise error_at(text.where, message, "unknown-name")
        field = other.fields.get(name)
        if field is None or field.type.item_kind is not kind or field.place:
            message = f"{holder} needs the field '{name}: {kind.name}' for this."
            raise error_at(text.where, message, "wrong-type")
        return self._tables[other].get().words_in(field, text)

    def drafts(self, kind: Kind) -> list[Draft]:
        return list(self._makers[kind].drafts.values())

    def check(self) -> None:
        names = self.names
        for name, node in self._root.entries("parameters"):
            with names.recovering():
                later = Later(name, partial(self._parameter, name, node))
                names.declare(name, later)
                names.parameters[name] = later
        fields = [(k, *entry) for k, node in self.nodes.items() for entry in node.entries("fields")]
        # Places come first: whether a kind can be hidden decides how its pieces are numbered.
        for _, _, node in fields:
            self._note_secret(node)
        for kind, name, node in fields:
            names.broken_fields.add((kind, name))
            with names.recovering():
                self._declare_field(kind, name, node)
        if not self._is_of_revision_1:
            names.work_out = self._starts.work_out
        for group in names.parameters, names.items:
            for each in group.values():
                with names.recovering():
                    each.get()
        for field in self.field_nodes:
            with names.recovering():
                self._finish_field(field)
        for kind in self.nodes:
            for draft in self.drafts(kind) if kind.items else ():
                self._starts.give(kind, draft)
        for kind, node in self.nodes.items():
            with names.recovering():
                if "tiles" in node and not names.problems:
                    read_tiling(names, kind, node.section("tiles"))
        if not names.problems:
            self._item_settings.check_all_taken({k: m.keys for k, m in self._makers.items()})

    def check_columns(self) -> None:
        """Once the rules are read: what nothing else gives must be in its kind's table."""
        for kind, later in self._tables.items():
            table, node = later.get(), self.nodes[kind]
            for field in (each for each in kind.fields.values() if each.origin == "spec"):
                is_unset = not field.starts and field not in self._starts.defaults
                needs = is_unset and field.is_constant
                found = table.missing_column(field.name, is_needed=needs)
                (self.names.problems if needs else self.names.warnings).extend(found)
            given = {key.partition(".")[0] for item in kind.items for key in item.code}
            for name, rule in (each for s in RULE_SECTIONS for each in node.entries(s)):
                needs = name not in given and "do" not in rule and "is" not in rule
                found = table.missing_column(name, is_needed=needs)
                (self.names.problems if needs else self.names.warnings).extend(found)

    def _declare_kind(self, name: Text, node: Map) -> None:
        kind = self.names.kinds.get(name) if name in ("Table", "Player") else None
        shapes = [key for key in SHAPE_KEYS if key in node]
        if len(shapes) > (kind is None):
            raise error_at(
                node.key(shapes[-1]).where,
                f"{name} cannot also have '{shapes[-1]}'.",
                "not-allowed-here",
            )
        if kind is None:
            kind = Kind(str(name), name.where, SHAPE_KEYS[shapes[0]] if shapes else "")
            self.names.declare(name, kind)
            self.names.kinds[name] = kind
        self.nodes[kind] = node

    def _parameter(self, name: Text, node: Map) -> Const:
        value, self.domains[name] = check_parameter(
            self._code, name, node, self._settings.get(name)
        )
        return value

    def _note_secret(self, node: Map) -> None:
        words = str(node.get("type")).split()
        is_hidden = visibility.visibility_word(node) != "everyone" and not node.flag("countable")
        if is_hidden and words[:1] and words[0] in PLACES and words[-1] in self.names.kinds:
            self.names.kinds[words[-1]].is_secret = words[-1] not in ("Player", "Direction")

    def _declare_field(self, kind: Kind, name: Text, node: Map) -> None:
        check_name(name)
        if kind.name == "Table":
            self.names.declare(name, None)
        elif kind.name != "Player" and name in ITEM_KEYS:
            raise error_at(
                name.where, f"Every item has '{name}' already. Pick another name.", "bad-name"
            )
        elif kind.shape in boards.TILED and name in ("column", "row"):
            raise error_at(
                name.where, f"A grid has '{name}' already. Pick another name.", "bad-name"
            )
        text = node.text("type")
        if text is None:
            raise error_at(name.where, f"The field '{name}' needs a type.", "missing-key")
        syntax = parse(text, "field")
        field = self._typed_field(kind, name, syntax[0])
        field.visible = visibility.visibility_word(node)
        field.countable = node.flag("countable")
        if key := syntax.parts[1]:
            if field.type.is_list or field.place:
                raise error_at(
                    key.where,
                    "Only a number, a truth or an item can be kept 'by' a kind.",
                    "wrong-type",
                )
            field.key, field.type = read_kind(self.names, key), list_type(field.type)
        if default := syntax.parts[2]:
            self._starts.defaults[field] = default
        kind.fields[name], self.field_nodes[field] = field, node
        if kind.name == "Table":
            self.names.globals[name] = field

    def _typed_field(self, kind: Kind, name: Text, syntax: Syntax) -> Field:
        place = syntax[0].text if syntax.rule == "container_type" else ""
        if place not in PLACES:
            return Field(kind, str(name), read_type(self.names, syntax), name.where)
        contents = read_kind(self.names, syntax[1])
        if contents.name in ("Player", "Direction") or contents.shape:
            message = f"{contents.name} is not a piece, so no place holds it. Use 'list of'."
            raise error_at(syntax.where, message, "wrong-type")
        piece = item_type(contents)
        if place == "slot":
            return Field(kind, str(name), piece.or_none(), name.where, "slot")
        if place == "pile":
            return Field(kind, str(name), list_type(piece, "pile"), name.where, "pile")
        return Field(kind, str(name), list_type(piece, "none"), name.where, "zone")

    def _finish_field(self, field: Field) -> None:
        node = self.field_nodes[field]
        if field.key:
            entries = len(field.key.items) * len(field.holder.items)
            if entries > MOST_ENTRIES:
                message = f"A field has at most {MOST_ENTRIES:,} entries in all, not {entries:,}."
                raise error_at(field.where, message, "over-limit")
        self._starts.give_default(field)
        if capacity := node.text("capacity"):
            field.capacity = self._code.number(parse_formula(capacity))
            if (
                field.place
                or field.key
                or not field.type.is_list
                or not 0 < field.capacity <= LONGEST_LIST
            ):
                message = f"Only a list has a capacity, from 1 to {LONGEST_LIST:,}."
                raise error_at(capacity.where, message, "not-allowed-here")
        if source := node.text("refills_from"):
            holder = field.holder if source in field.holder.fields else self.names.kinds["Table"]
            other = field.refills_from = self.names.field(holder, source, source.where)
            alike = other.place and other is not field and other.contents is field.type.item_kind
            if field.place not in ("zone", "pile") or not alike:
                message = "A zone or pile refills from another place that holds the same kind."
                raise error_at(source.where, message, "wrong-type")
        if isinstance(visible := node.get("visible"), Text | Seq):
            visibility.check_word(field, visible)
