"""A spec's hints for the tables. A hint that is not given is empty."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from playspec.model.components import Field
from playspec.model.prose import spoken

# A label, a caption or a file's name: plain text and the names of fields in turn, text first.
Template = tuple[str, ...]


class ItemHints(Struct, frozen=True):
    label: Template = ()
    caption: Template = ()
    icon: str = ""
    colour: str = ""
    text: str = ""
    art: Template = ()
    at: tuple[int, ...] = ()  # a column and a row, from 1


class KindHints(Struct, frozen=True):
    title: str = ""
    label: Template = ()
    caption: Template = ()
    colour: str = ""
    columns: int = 0
    art: Template = ()
    backdrop: str = ""
    print: str = ""  # a size by its name, or as in 44x67; or none
    # Each of these names one of the kind's data fields.
    look_of: str = ""
    stripes: str = ""
    sorted_by: str = ""
    drawn_on: str = ""
    placed_by: str = ""
    split_by: str = ""
    items: Mapping[str, ItemHints] = {}


class FieldHints(Struct, frozen=True):
    label: str = ""
    icon: str = ""
    colour: str = ""
    display: str = ""
    only_if_any: bool = False
    logged: bool | None = None


class Layout(Struct, frozen=True):
    title: str = ""
    components: Mapping[str, KindHints] = {}
    fields: Mapping[str, FieldHints] = {}
    totals: Mapping[str, tuple[str, ...]] = {}
    passes: tuple[str, ...] = ()
    verbs: Mapping[str, str] = {}  # the label of each action that has one

    def kind(self, kind: str) -> KindHints:
        return self.components.get(kind, _NO_KIND)

    def item(self, kind: str, word: str) -> ItemHints:
        return self.kind(kind).items.get(word, _NO_ITEM)

    def field(self, field: Field) -> FieldHints:
        return self.fields.get(field.label, _NO_FIELD)

    def label_of(self, field: Field) -> str:
        """What people are to call it."""
        return self.field(field).label or spoken(field.name.removeprefix("is_"))


_NO_KIND, _NO_ITEM, _NO_FIELD = KindHints(), ItemHints(), FieldHints()
