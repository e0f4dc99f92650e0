"""The fields that a layout works out, as far as a seat may know them."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.engine.execution.position import Position
from playspec.engine.observing.fields import UNSEEN, Seen, Viewpoint, shown
from playspec.engine.observing.guesses import Guesses


def computed_fields(position: Position, guesses: Guesses, eyes: Viewpoint) -> Iterator[Seen]:
    """`me` is the holder if that is a player, and otherwise whoever is looking."""
    catalog = position._runner.catalog
    model, exports = catalog.model, catalog.description.exports
    numbers = {each.name: n for n, each in enumerate(exports) if each.role == "computed"}
    viewer = position._machine().player or 1 if eyes.seat is None else eyes.seat + 1
    for field in model.computed:
        kind, is_private = model.kinds[field.holder], field.label in model.private_results
        for piece in kind.pieces:
            me, word = piece if field.holder == "Player" else viewer, kind.item(piece).word
            raw = guesses.agreed(numbers[field.label], me, [piece], is_private=is_private)
            label = model.field_label(field, word)
            if raw is not None:
                value = shown(catalog, guesses.machine, field.type, raw, eyes.viewers)
                yield Seen(field, word, label, [value], False)
            elif is_private and field.holder == "Player":
                yield Seen(field, word, label, [UNSEEN], True)
