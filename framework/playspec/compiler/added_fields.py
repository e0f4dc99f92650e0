"""The fields that `weave` and `flow` need beside a game's own. The kinds never hear of them."""

from __future__ import annotations

from dataclasses import dataclass, field

from playspec.dsl.kinds import Field, Kind, Type, Value, item_type
from playspec.dsl.rulebook import Rulebook


@dataclass
class AddedFields:
    by_name: dict[tuple[Kind, str], Field] = field(default_factory=dict)

    def copy(self) -> AddedFields:
        return AddedFields(dict(self.by_name))

    def engine_field(self, holder: Kind, name: str, type_: Type) -> Field:
        """A field for the engine's own notes, which no view shows. One name gives one field."""
        made = Field(holder, f"({name})", type_, holder.where, origin="engine", is_written=True)
        return self.by_name.setdefault((holder, made.name), made)

    def first_copy(self, kind: Kind) -> Field:
        """Constant data: the first piece of each item."""
        name = "(first copy)"
        if (kind, name) not in self.by_name:
            starts: dict[int, Value] = {item.face: item.pieces.start for item in kind.items}
            made = Field(kind, name, item_type(kind), kind.where, origin="board", starts=starts)
            self.by_name[kind, name] = made
        return self.by_name[kind, name]

    def among(self, book: Rulebook) -> list[Field]:
        """All of a game's fields: for each kind, its own and then these."""
        order = {kind: number for number, kind in enumerate(book.kinds.values())}
        return sorted([*book.fields, *self.by_name.values()], key=lambda each: order[each.holder])
