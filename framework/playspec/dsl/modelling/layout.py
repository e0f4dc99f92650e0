"""Reads a spec's `layout`, and finds the hints that name nothing or could do nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from playspec.errors import Problem, suggest
from playspec.model.components import POINTED, Field
from playspec.model.game import Model
from playspec.model.layout import FieldHints, ItemHints, KindHints, Layout, Template
from playspec.model.prose import PLACEHOLDER
from playspec.spec.merge import MOST_SEATS
from playspec.spec.nodes import Map, Text
from playspec.spelling import Spellings

_PARTS = "sides", "corners"  # shapes that are drawn on another kind's board
_SEATS = [f"p{number}" for number in range(1, MOST_SEATS + 1)]
_TEMPLATES = "label", "caption", "art"
_NAMING_FIELDS = "look_of", "stripes", "drawn_on", "placed_by", "split_by", "sorted_by"


class NoSuchItem(Problem):
    """A hint for an item that the game lacks."""


def _texts(node: Map, *keys: str) -> dict[str, str]:
    return {key: str(node.text(key) or "") for key in keys}


def _template(node: Map, key: str) -> Template:
    return tuple(part for text in node.texts(key) for part in PLACEHOLDER.split(str(text)))


def _colour(node: Map) -> str:
    return (node.text("colour") or "").strip()  # a block of YAML ends in a newline


def _word(model: Model, kind: str, name: str) -> str:
    """A hint may name an item as its author wrote it."""
    items = model.kinds[kind].items if kind in model.kinds else ()
    if any(item.word == name for item in items):
        return str(name)
    found = Spellings((i.word, i.label) for i in items if i.word != i.label).find(name)
    return found[0] if len(found) == 1 else str(name)


def modelled_layout(node: Map, model: Model) -> Layout:
    def item(part: Map) -> ItemHints:
        at = tuple(map(int, part.texts("at")))
        label, caption = _template(part, "label"), _template(part, "caption")
        return ItemHints(
            label,
            caption,
            colour=_colour(part),
            art=_template(part, "art"),
            at=at,
            **_texts(part, "icon", "text"),
        )

    def kind(name: str, part: Map) -> KindHints:
        return KindHints(
            label=_template(part, "label"),
            caption=_template(part, "caption"),
            art=_template(part, "art"),
            colour=_colour(part),
            columns=int(part.text("columns") or 0),
            items={_word(model, name, word): item(each) for word, each in part.entries("items")},
            **_texts(part, "title", "backdrop", "print", *_NAMING_FIELDS),
        )

    def field(part: Map) -> FieldHints:
        texts = _texts(part, "label", "icon", "display")
        is_logged = part.flag("logged") if "logged" in part else None
        return FieldHints(
            colour=_colour(part), only_if_any=part.flag("only_if_any"), logged=is_logged, **texts
        )

    totals = node.section("totals")
    return Layout(
        str(node.text("title") or ""),
        {str(name): kind(name, part) for name, part in node.entries("components")},
        {str(label): field(part) for label, part in node.entries("fields")},
        {str(name): tuple(map(str, totals.texts(name))) for name in totals},
        tuple(map(str, node.texts("passes"))),
        {str(name): str(part.text("label") or "") for name, part in node.entries("actions")},
    )


def layout_problems(node: Map, model: Model) -> Iterator[Problem]:
    fields = {field.label: field for field in (*model.fields, *model.computed)}
    for label, part in node.entries("fields"):
        yield from () if "is" in part else _missing(label, fields, "There is no field")
        if label in fields and (display := part.text("display")):
            yield from _needing(display, _lack_for_display(model, display, fields[label]))
    moves = ["pass", *(each.name for rule in model.rules for each in rule.footprint.asks)]
    for name in (*node.texts("passes"), *(key for key, _ in node.section("actions").pairs())):
        yield from _missing(name, moves, "There is no action")
    held = {field.name: field.type.base for field in model.fields if field.holder == "Player"}
    for total, _ in (totals := node.section("totals")).pairs():
        for name in totals.texts(total):
            yield from _missing(name, held, "Player has no field")
            data = model.data_fields(held.get(name, ""))
            numbers = [key for key, f in data.items() if f.type.base == "int" and not f.type.order]
            if name in held:
                yield from _missing(total, numbers, f"What '{name}' holds has no number")
    for kind, part in node.entries("components"):
        yield from _missing(kind, model.kinds, "There is no component")
        if kind in model.kinds:
            yield from _problems_of_kind(model, kind, part)


def _problems_of_kind(model: Model, kind: str, node: Map) -> Iterator[Problem]:
    data, shape, parts = model.data_fields(kind), model.kinds[kind].shape, [node]
    items = [*model.kinds[kind].words, *_SEATS * (kind == "Player")]
    if "columns" in node and shape not in ("", "track", "ring"):
        yield from _needing(node.key("columns"), "a track, a ring or a component that is no board")
    if "backdrop" in node and shape in ("", *_PARTS):
        yield from _needing(node.key("backdrop"), "a board")
    for name, item in node.entries("items"):
        word = Text(_word(model, kind, name), name.where)
        yield from (NoSuchItem(**vars(p)) for p in _missing(word, items, f"{kind} has no item"))
        if "at" in item and shape in ("grid", "hex", *POINTED, *_PARTS):
            yield from _needing(item.key("at"), "a space that has no position of its own")
        parts.append(item)
    for template in (t for part in parts for key in _TEMPLATES for t in part.texts(key)):
        for found in PLACEHOLDER.finditer(template):
            name = Text(found[1], template.locate(*found.span(1)))
            yield from _missing(name, ["name", *data], f"{kind} has no data field")
    for key in _NAMING_FIELDS:
        for name in node.texts(key):
            yield from _missing(name, data, f"{kind} has no data field")
            if name in data and (wanted := _misfit(model, key, data[name])):
                yield from _needing(Text(key, name.where), f"a field that holds {wanted}")


def _misfit(model: Model, key: str, field: Field) -> str:
    """What the key needs, if this field is not that."""
    kind, is_list = model.kinds.get(field.type.base), bool(field.type.order)
    if key == "stripes":
        return "" if is_list and kind else "a list of items"
    if key == "look_of":
        return "" if not is_list and kind else "one item"
    if key in ("split_by", "sorted_by"):
        return "one value" * is_list
    is_space = kind and kind.shape not in ("", *_PARTS)
    return "" if is_space and not is_list else "one space of a board"


def _lack_for_display(model: Model, display: str, field: Field) -> str:
    if display == "hidden":
        return ""
    if display == "faded":
        is_truth = field.type.base == "bool" and not (field.type.order or field.is_constant)
        return "a truth that changes" * (not is_truth or field.holder == "Table")
    if field.is_constant or (field.key or field.type.base) not in model.kinds:
        return "a field that changes, and holds items"
    return "a field of a space" * (display == "ground" and field.holder in ("Table", "Player"))


def _needing(hint: Text, lack: str) -> Iterator[Problem]:
    """A hint that would do nothing is refused, so that a later release can give it a meaning."""
    if lack:
        yield Problem(f"'{hint}' needs {lack}.", hint.where, "wrong-type")


def _missing(name: Text, known: Collection[str], lack: str) -> Iterator[Problem]:
    if name not in known:
        yield Problem(f"{lack} '{name}'.{suggest(name, known)}", name.where, "unknown-name")
