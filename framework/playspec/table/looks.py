"""How each item looks, and what is printed on it. None of this changes during a game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, TypedDict, cast

from playspec.compiler.program import FieldInfo, KindInfo
from playspec.engine.execution.catalog import Catalog
from playspec.engine.observing.view import UNSEEN
from playspec.runtime import machine
from playspec.spec.nodes import Map
from playspec.table.hints import PLACEHOLDER, Hints, data_fields

COLOURS = {
    "red": "#e5534b",
    "orange": "#f0883e",
    "yellow": "#e8c93a",
    "green": "#46b95f",
    "teal": "#2fb8b0",
    "blue": "#4f9cf5",
    "purple": "#b083f0",
    "pink": "#f281b9",
    "brown": "#b07d4f",
    "sand": "#d9bf8c",
    "grey": "#909aa4",
    "white": "#f0f0f0",
    "black": "#4a4f57",
}
_SEAT_COLOURS = ("blue", "orange", "green", "pink", "yellow", "purple", "teal", "red", "brown")
_SEAT_ICONS = "●▲■◆★▼✚◐✖◢◉▰"
_CITATIONS = re.compile(r"^([A-Z]+-\d+[,.]( |$))+")


class Look(TypedDict):
    """An item. Its id is `Kind:name`, and `Kind:?` is the back of a piece of that kind."""

    kind: str
    name: str  # as a move has it
    written: str  # as its author wrote it
    label: str  # as a person reads it
    icon: str  # may be empty; then use the label
    colour: str | None  # "#rrggbb"
    caption: str  # a few characters to print beside it
    text: str  # what it does
    data: dict[str, Any]  # its fields that never change, with items by name
    stripes: list[str]  # ids of items whose colours it is drawn in, outermost first


def item_id(kind: str, name: str) -> str:
    return f"{kind}:{name}"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def field_label(name: str) -> str:
    return spoken(name.removeprefix("is_"))


def prose(text: str | None) -> str:
    """A text on one line, without the numbers of the rules that it opens by citing."""
    return _CITATIONS.sub("", " ".join((text or "").split()))


def colour_in(hint: Map) -> str | None:
    colour = (hint.text("colour") or "").strip()  # a block of YAML ends in a newline
    return COLOURS.get(colour, colour) or None


def constant(catalog: Catalog, field: FieldInfo, name: str) -> Any:
    """An item's value for a field that never changes."""
    no_state = cast(machine.Machine, None)
    raw = catalog.read(no_state, field, catalog.faces[field.holder][name])
    value = catalog.plain(field.type, raw)
    return dict(zip(catalog.kinds[field.key].items, value, strict=True)) if field.key else value


def all_looks(catalog: Catalog, hints: Hints) -> dict[str, Look]:
    looks: dict[str, Look] = {}
    kinds = [kind for kind in catalog.description.kinds if kind.name != "Table"]
    for kind in kinds:
        texts, fields = _texts(hints, kind), data_fields(catalog, kind.name)
        for number, name in enumerate(kind.items):
            data = {key: constant(catalog, field, name) for key, field in fields.items()}
            look = _own_look(hints, kind.name, name, number)
            look["data"], look["text"] = data, look["text"] or texts.get(name, "")
            if kind.labels[number] != name:
                look["label"] = look["written"] = kind.labels[number]
            looks[item_id(kind.name, name)] = look
    # Captions come last, as they quote the icons and the labels of other items.
    for finish in (_borrow, _write_label, _write_caption):
        for look in looks.values():
            finish(look, looks, hints, data_fields(catalog, look["kind"]))
    for kind in kinds:
        back = _own_look(hints, "", UNSEEN, 0)
        back["kind"], back["icon"] = kind.name, UNSEEN
        looks[item_id(kind.name, UNSEEN)] = back
    return looks


def _own_look(hints: Hints, kind: str, name: str, number: int) -> Look:
    own, shared = hints.item(kind, name), hints.kind(kind)
    icon, colour = "", COLOURS.get(name.lower())
    if kind == "Player":
        icon = _SEAT_ICONS[number % len(_SEAT_ICONS)]
        colour = COLOURS[_SEAT_COLOURS[number % len(_SEAT_COLOURS)]]
    return Look(
        kind=kind,
        name=name,
        written=spoken(name),
        label=str(own.text("label") or spoken(name)),
        icon=str(own.text("icon") or icon),
        colour=colour_in(own) or colour_in(shared) or colour,
        caption="",
        text=str(own.text("text") or ""),
        data={},
        stripes=[],
    )


def _borrow(look: Look, looks: dict[str, Look], hints: Hints, fields: dict[str, FieldInfo]) -> None:
    def named_by(key: str) -> list[str]:
        field = fields.get(hints.kind(look["kind"]).text(key) or "")
        value = look["data"][field.name] if field else []
        names = value if isinstance(value, list) else [value]
        return [i for n in names if field and (i := item_id(field.type.base, n)) in looks]

    look["stripes"] = named_by("stripes")[::-1]
    for model in (looks[each] for each in named_by("look_of")):
        look["icon"] = look["icon"] or model["icon"]
        own = colour_in(hints.item(look["kind"], look["name"]))
        look["colour"] = own or model["colour"] or look["colour"]


def _write_label(
    look: Look, looks: dict[str, Look], hints: Hints, fields: dict[str, FieldInfo]
) -> None:
    own, shared = hints.item(look["kind"], look["name"]), hints.kind(look["kind"])
    if label := own.text("label") or shared.text("label"):
        look["label"] = _filled(label, look, looks, fields) or look["label"]


def _write_caption(
    look: Look, looks: dict[str, Look], hints: Hints, fields: dict[str, FieldInfo]
) -> None:
    kind, data = look["kind"], look["data"]

    def facts() -> Iterator[str]:
        for key, field in fields.items():
            hint = hints.field(field)
            is_position = hints.shape(kind) and key in ("column", "row", "number")
            if data[key] and not is_position and hint.text("display") != "hidden":
                value = "" if data[key] is True else _briefly(data[key], field, looks)
                icon, label = hint.text("icon"), hint.text("label") or field_label(key)
                yield f"{icon}{value}" if icon else f"{label} {value}".strip()

    given = [*hints.item(kind, look["name"]).texts("caption"), *hints.kind(kind).texts("caption")]
    look["caption"] = _filled(given[0], look, looks, fields) if given else " ".join(facts())


def _filled(template: str, look: Look, looks: dict[str, Look], fields: dict[str, FieldInfo]) -> str:
    values = {key: _briefly(look["data"][key], field, looks) for key, field in fields.items()}
    values["name"] = look["written"]
    return PLACEHOLDER.sub(lambda found: values.get(found[1], ""), template).strip()


def _briefly(value: Any, field: FieldInfo, looks: dict[str, Look]) -> str:
    if isinstance(value, dict):
        return " ".join(f"{k} {_briefly(each, field, looks)}" for k, each in value.items() if each)
    if isinstance(value, list):
        return " ".join(_briefly(each, field, looks) for each in value)
    if other := looks.get(item_id(field.type.base, value)):
        return other["icon"] or other["label"]
    return "" if value is None else str(value).lower()


def _texts(hints: Hints, kind: KindInfo) -> dict[str, str]:
    """Each item's own text, or else those of the rules that it carries."""
    texts = dict(zip(kind.items, map(prose, kind.texts), strict=True))
    for item, part in hints.declaration(kind.name).entries("items"):
        rules = [rule for key in ("actions", "triggers") for _, rule in part.entries(key)]
        if not texts.get(item):
            texts[item] = prose(" ".join(text for rule in rules for text in rule.texts("text")))
    return texts
