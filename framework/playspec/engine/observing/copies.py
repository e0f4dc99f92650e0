"""What each copy's own fields hold, in the order in which its place shows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from playspec.engine.execution.catalog import Catalog
from playspec.engine.observing.fields import UNSEEN, Seen, Viewpoint, shown
from playspec.model.components import Field
from playspec.runtime import machine


def values_of_copies(
    catalog: Catalog, m: machine.Machine, eyes: Viewpoint, place: Seen, fields: Sequence[Field]
) -> list[list[Any]]:
    """For each piece that `place` names, its value of each of these public fields."""
    holders = catalog.kinds[place.field.holder]
    if place.is_concealed:
        return []
    raw = catalog.read(m, place.field, catalog.pieces(holders, holders.face_of[place.holder])[0])
    return [
        [
            shown(catalog, m, each.type, catalog.read(m, each, piece), eyes.viewers)
            for each in fields
        ]
        for piece in (raw if isinstance(raw, list) else [raw] * bool(raw))
        if shown(catalog, m, place.field.type, piece, eyes.viewers) != UNSEEN
    ]
