"""The rulebook's last part: what is in the box, and who may look at what."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.authoring.describing.document import Entry
from playspec.authoring.describing.reference import cell_of
from playspec.engine.naming import seat_name
from playspec.model.components import Field, Item, Kind
from playspec.model.game import Model
from playspec.model.prose import listed, prose, spoken

_MOST_ROWS = 120  # of a table of items
_SEEN = {
    "owner": "Only its owner sees this",
    "others": "Everyone but its owner sees this",
    "some": "Only some players see this",
    "top": "Only the top is seen",
    "nobody": "Nobody sees this",
}


def secrets(model: Model) -> Iterator[Entry]:
    by_sight: dict[str, list[str]] = {}
    for field in model.fields:
        if field.visible in _SEEN and model.layout.field(field).display != "hidden":
            by_sight.setdefault(_SEEN[field.visible], []).append(_called(model, field))
    yield from (Entry(sight, f"{listed(names)}.") for sight, names in by_sight.items())


def box_entries(model: Model) -> Iterator[Entry]:
    """Kinds that are only words, such as the suits, are left to the pieces that bear them."""
    held = {field.type.base for field in model.fields if field.place}
    for kind in model.kinds.values():
        items = kind.items[model.seats :] if kind.name == "Player" else kind.items
        texts = [_text_of(model, kind, item) for item in items]
        if kind.name in held or any(texts):
            yield _kind(model, kind, list(zip(items, texts, strict=True)))
        elif prose(kind.text) and kind.name not in ("Player", "Table"):
            yield Entry(kind.name, prose(kind.text))
    for seat, deck in enumerate(model.decks):
        cards = "; ".join(f"{count} {label}" for label, count in deck.cards)
        yield Entry(f"The deck of {seat_name(seat)}, {deck.name}", f"{cards}.")


def _called(model: Model, field: Field) -> str:
    return model.layout.field(field).label or spoken(field.name.removeprefix("is_"))


def _text_of(model: Model, kind: Kind, item: Item) -> str:
    """A card that has only its script shows that, as it does at the table."""
    own = model.layout.item(kind.name, item.word).text or item.text
    if text := prose(own):
        return text
    rules = (r for r in model.rules if r.item and (r.kind, r.item) == (kind.name, item.word))
    carried = " ".join(filter(None, (prose(rule.text) for rule in rules)))
    return carried or "; ".join(" / ".join(code.splitlines()) for code in item.code.values())


def _kind(model: Model, kind: Kind, items: list[tuple[Item, str]]) -> Entry:
    items = [each for each in items if each[1] or not kind.board]
    columns = {
        "name": [item.label if item.label != item.word else spoken(item.word) for item, _ in items]
    }
    if any(item.copies != 1 for item, _ in items):
        columns["copies"] = [str(item.copies) for item, _ in items]
    for field in model.data_fields(kind.name).values():
        values = (field.data[kind.face_of[item.word] - 1] for item, _ in items)
        cells = [cell_of(model.plain(field.type, each, as_written=True)) for each in values]
        is_shown = not field.is_built_in and model.layout.field(field).display != "hidden"
        if is_shown and cells != columns["name"] and set(cells) != {"0"}:
            columns[_called(model, field)] = cells
    for heading in dict.fromkeys(heading for item, _ in items for heading in item.notes):
        cells = [" ".join(item.notes.get(heading, "").split()) for item, _ in items]
        columns[heading + " " * (heading in (*columns, "text"))] = cells
    columns["text"] = [text for _, text in items]
    kept = [[name, *cells] for name, cells in columns.items() if any(cells)]
    title = f"{kind.name} ({sum(item.copies for item, _ in items)})"
    if len(kept) < 2:
        return Entry(title, f"{prose(kind.text)} {', '.join(columns['name'])}.".strip())
    rows = [list(row) for row in zip(*kept, strict=True)][: _MOST_ROWS + 1]
    cut = f" These are the first {_MOST_ROWS}." * (len(items) > _MOST_ROWS)
    return Entry(title, (prose(kind.text) + cut).strip(), rows=rows)
