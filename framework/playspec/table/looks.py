"""How each item looks, and what is printed on it. None of this changes during a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from typing import Any, TypedDict

from playspec.engine.artwork import wanted_by
from playspec.engine.observation import UNSEEN
from playspec.model.components import Field
from playspec.model.game import Model
from playspec.model.layout import Template
from playspec.model.prose import spoken
from playspec.table.pictures import Picture, all_pictures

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
_PART_COLOURS = ("green", "sand", "brown", "teal", "grey", "purple", "yellow", "pink")
_SEAT_ICONS = "●▲■◆★▼✚◐✖◢◉▰"


class Look(TypedDict):
    """An item. Its id is `Kind:name`, and `Kind:?` is the back of a piece of that kind."""

    kind: str
    name: str  # as a move has it
    written: str  # as its author wrote it
    label: str  # as a person reads it
    icon: str  # may be empty; then use the label
    colour: str | None  # "#rrggbb"
    caption: str  # a few characters to print beside it
    has_namesake: bool  # another of its kind has its label, so it needs its caption wherever it is
    text: str  # what it does
    data: dict[str, Any]  # its fields that never change, with items by name
    stripes: list[str]  # ids of items whose colours it is drawn in, outermost first
    has_art: bool  # whether its spec names a file with its picture
    picture: Picture | None  # of a tile with edges, or of a shape


def item_id(kind: str, name: str) -> str:
    return f"{kind}:{name}"


def colour_named(colour: str) -> str | None:
    return COLOURS.get(colour, colour) or None


def all_looks(model: Model) -> dict[str, Look]:
    looks: dict[str, Look] = {}
    kinds = [kind for kind in model.kinds.values() if kind.name != "Table"]
    fields = {kind.name: model.data_fields(kind.name) for kind in kinds}
    for kind in kinds:
        for item in kind.items:
            look = looks[item_id(kind.name, item.word)] = _own_look(model, kind.name, item.word)
            look["data"] = {key: model.figure(f, item.word) for key, f in fields[kind.name].items()}
            look["text"] = model.item_text(kind.name, item)
            if item.label != item.word:
                look["written"] = item.label
                look["label"] = item.label if look["label"] == spoken(item.word) else look["label"]
    for holder, word, picture in all_pictures(model):
        if holder != "Table":
            looks[item_id(holder, word)]["picture"] = picture
    for wanted in (each for each in wanted_by(model) if each.word):
        looks[item_id(wanted.kind, wanted.word)]["has_art"] = True
    # Captions come last, as they quote the icons and the labels of other items.
    for finish in (_borrow, _write_label, _write_caption):
        for look in looks.values():
            finish(look, looks, model, fields[look["kind"]])
    labels = Counter((look["kind"], look["label"]) for look in looks.values())
    for look in looks.values():
        look["has_namesake"] = labels[look["kind"], look["label"]] > 1
    _colour_parts(model, looks)
    for kind in kinds:
        back = _own_look(model, "", UNSEEN)
        back["kind"], back["icon"] = kind.name, UNSEEN
        looks[item_id(kind.name, UNSEEN)] = back
    return looks


def _colour_parts(model: Model, looks: dict[str, Look]) -> None:
    """If no part at the edges of tiles has a colour, those that match get one between them."""
    for kind in model.kinds.values():
        if tiling := kind.board and kind.board.tiling:
            tile = model.field_named[kind.name, tiling.tile].type.base
            part = model.field_named[tile, tiling.edges].type.base
            parts = [looks[item_id(part, word)] for word in model.kinds[part].words]
            sorts = [each["data"].get(tiling.match, each["name"]) for each in parts]
            colours = dict(zip(dict.fromkeys(sorts), cycle(_PART_COLOURS)))
            if not any(each["colour"] for each in parts):
                for look, sort in zip(parts, sorts, strict=True):
                    look["colour"] = COLOURS[colours[sort]]


def _own_look(model: Model, kind: str, name: str) -> Look:
    own, shared = model.layout.item(kind, name), model.layout.kind(kind)
    icon, colour = "", COLOURS.get(name.lower())
    if kind == "Player":
        number = model.kinds[kind].face_of[name] - 1
        icon = _SEAT_ICONS[number % len(_SEAT_ICONS)]
        colour = COLOURS[_SEAT_COLOURS[number % len(_SEAT_COLOURS)]]
    return Look(
        kind=kind,
        name=name,
        written=spoken(name),
        label=(own.label[0] if len(own.label) == 1 else "") or spoken(name),
        icon=own.icon or icon,
        colour=colour_named(own.colour or shared.colour) or colour,
        caption="",
        has_namesake=False,
        text="",
        data={},
        stripes=[],
        has_art=False,
        picture=None,
    )


def _borrow(look: Look, looks: dict[str, Look], model: Model, fields: dict[str, Field]) -> None:
    def named_by(key: str) -> list[str]:
        field = fields.get(key)
        value = look["data"][field.name] if field else []
        names = value if isinstance(value, list) else [value]
        return [i for n in names if field and (i := item_id(field.type.base, n)) in looks]

    hints = model.layout.kind(look["kind"])
    look["stripes"] = named_by(hints.stripes)[::-1]
    for other in (looks[each] for each in named_by(hints.look_of)):
        look["icon"] = look["icon"] or other["icon"]
        own = colour_named(model.layout.item(look["kind"], look["name"]).colour)
        look["colour"] = own or other["colour"] or look["colour"]


def _write_label(
    look: Look, looks: dict[str, Look], model: Model, fields: dict[str, Field]
) -> None:
    own, shared = model.layout.item(look["kind"], look["name"]), model.layout.kind(look["kind"])
    label = own.label if any(own.label) else shared.label
    look["label"] = _filled(label, look, looks, fields) or look["label"]


def _write_caption(
    look: Look, looks: dict[str, Look], model: Model, fields: dict[str, Field]
) -> None:
    kind, layout = look["kind"], model.layout
    given = layout.item(kind, look["name"]).caption or layout.kind(kind).caption
    facts = facts_of(look, looks, model, fields)
    look["caption"] = _filled(given, look, looks, fields) if given else " ".join(facts)


def facts_of(
    look: Look, looks: dict[str, Look], model: Model, fields: dict[str, Field]
) -> Iterator[str]:
    """An item's figures that are not blank, each with its label or icon."""
    for key, field in fields.items():
        hint, figure = model.layout.field(field), model.figure(field, look["name"])
        is_blank = not (any(figure.values()) if field.key else figure)
        is_position = model.kinds[look["kind"]].board and key in ("column", "row", "number")
        is_drawn = look["picture"] and field.type.order and _is_pictured(model, field)
        if not (is_blank or is_position or is_drawn) and hint.display != "hidden":
            value = "" if figure is True else _briefly(figure, field, looks)
            label = model.layout.label_of(field)
            yield f"{hint.icon}{value}" if hint.icon else f"{label} {value}".strip()


def _is_pictured(model: Model, field: Field) -> bool:
    boards = [kind.board for kind in model.kinds.values() if kind.board]
    is_edges = any(each.tiling and each.tiling.edges == field.name for each in boards)
    return is_edges or any((field.holder, field.name) in each.shapes for each in boards)


def _filled(
    template: Template, look: Look, looks: dict[str, Look], fields: dict[str, Field]
) -> str:
    values = {key: _briefly(look["data"][key], field, looks) for key, field in fields.items()}
    values["name"] = look["written"]
    return "".join(
        values.get(part, "") if n % 2 else part for n, part in enumerate(template)
    ).strip()


def _briefly(value: Any, field: Field, looks: dict[str, Look]) -> str:
    if isinstance(value, dict):
        given = ((looks[item_id(field.key, key)], each) for key, each in value.items() if each)
        return " ".join(f"{k['icon'] or k['label']} {_briefly(v, field, looks)}" for k, v in given)
    if isinstance(value, list):
        return " ".join(_briefly(each, field, looks) for each in value)
    if other := looks.get(item_id(field.type.base, value)):
        return other["icon"] or other["label"]
    return "" if value is None else str(value).lower()
