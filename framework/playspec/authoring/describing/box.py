"""The rulebook's last part: what is in the box, and who may look at what."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.authoring.describing import common
from playspec.authoring.describing.document import Entry
from playspec.engine.naming import seat_name
from playspec.model.components import Item, Kind
from playspec.model.game import Model
from playspec.model.prose import listed, sentences, spoken

SEEN = {
    "owner": "Only its owner sees this",
    "others": "Everyone but its owner sees this",
    "some": "Only some players see this",
    "top": "Only the top is seen",
    "nobody": "Nobody sees this",
}


def secrets(model: Model) -> Iterator[Entry]:
    by_sight: dict[str, list[str]] = {}
    for field in model.fields:
        if field.visible in SEEN and model.layout.field(field).display != "hidden":
            by_sight.setdefault(SEEN[field.visible], []).append(model.layout.label_of(field))
    yield from (Entry(sight, f"{listed(names)}.") for sight, names in by_sight.items())


def box_entries(model: Model) -> Iterator[Entry]:
    """Kinds that are only words, such as the suits, are left to the pieces that bear them."""
    held = {field.type.base for field in model.fields if field.place}
    for kind in model.kinds.values():
        items = kind.items[model.seats :] if kind.name == "Player" else kind.items
        texts = [model.item_text(kind.name, item) for item in items]
        if kind.name in held or any(texts):
            yield _kind(model, kind, list(zip(items, texts, strict=True)))
        elif model.prose(kind.text) and kind.name not in ("Player", "Table"):
            yield Entry(kind.name, model.prose(kind.text))
    for seat, deck in enumerate(model.decks):
        yield Entry(f"The deck of {seat_name(seat)}, {deck.name}", common.cards_of(deck))


def _kind(model: Model, kind: Kind, texts: list[tuple[Item, str]]) -> Entry:
    texts = [each for each in texts if each[1] or not kind.board]
    items = [item for item, _ in texts]
    names = [item.label if item.label != item.word else spoken(item.word) for item in items]
    columns = {"name": names, "copies": common.copies_column(items)}
    for field in model.figure_fields(kind.name).values():
        cells = common.data_column(model, field, items)
        is_shown = not field.is_built_in and model.layout.field(field).display != "hidden"
        if is_shown and cells != names and set(cells) != {"0"}:
            columns[model.layout.label_of(field)] = cells
    common.add_notes(columns, [item.notes_for_players for item in items])
    columns["text"] = [" ".join(text.split()) for _, text in texts]
    entry = Entry(f"{kind.name} ({sum(item.copies for item in items)})", model.prose(kind.text))
    if not common.add_table(entry, columns):
        entry.text = sentences(entry.text, f"{', '.join(names)}.")
    return entry
