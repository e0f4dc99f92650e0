"""Which piece a move means by `wolf@2`.

That is the second wolf among the move's options, which may come from several places, or be only
some of those in one. So only the code that lists the moves can say.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from playspec.engine.execution.catalog import Catalog, Raw
from playspec.engine.execution.position import Position
from playspec.engine.observing.fields import Seen
from playspec.model.components import Kind
from playspec.runtime import machine


class Twin(NamedTuple):
    place: Seen
    at: int  # from 0, among the pieces that the place names


def twins_of(position: Position, seat: int, fields: Sequence[Seen]) -> dict[int, list[Twin | None]]:
    """By action, for each of its words: where the piece is seen to lie, if it could have a twin."""
    catalog, m = position._runner.catalog, position._machine()
    if not any(note.about == "option" for note in catalog.description.notes):
        return {}
    places = {each.label: each for each in fields if each.field.place and not each.is_concealed}
    lying: dict[str, dict[int, Twin]] = {}

    def find(base: str, piece: int) -> Twin | None:
        if base not in lying and (kind := catalog.kinds.get(base)):
            lying[base] = _lying(catalog, m, kind, places, 1 << seat + 1)
        return lying.get(base, {}).get(piece)

    return {
        action: [
            find(base, piece)
            for base, raw in values
            for piece in (raw if isinstance(raw, list) else [raw])
        ]
        for action, values in _arguments(position, seat).items()
    }


def _arguments(position: Position, seat: int) -> dict[int, list[tuple[str, Raw]]]:
    runner = position._origin.game._runner_for("checked")
    catalog, cells, found = runner.catalog, runner.local.context.cells, {}

    def hear(m: machine.Machine, event: int, note: int, at: int, _: int, action: int) -> int:
        if event == machine.EXPLAINED and action not in found:
            types = catalog.description.notes[note].types
            found[action] = [
                *zip((t.base for t in types), catalog.unpack(m, types, at), strict=True)
            ]
        return 0

    try:
        cells.explained = machine.EVERY_OPTION
        with runner.heard_by(hear):
            runner.legal(position._data.copy(), runner.local.buffer, seat + 1, 1)
    finally:
        cells.explained = -1
    return found


def _lying(
    catalog: Catalog, m: machine.Machine, kind: Kind, places: dict[str, Seen], viewers: int
) -> dict[int, Twin]:
    """Each piece of this kind that the viewers know in one of the places."""
    found: dict[int, Twin] = {}
    for place in places.values():
        holders = catalog.kinds[place.field.holder]
        if place.field.type.base == kind.name and holders.first_piece == 1 and any(place.values):
            raw = catalog.read(m, place.field, holders.face_of[place.holder])
            pieces = raw if isinstance(raw, list) else [raw]
            known = (each for each in pieces if catalog.witnesses(m, kind, each) & viewers)
            found |= {piece: Twin(place, index) for index, piece in enumerate(known)}
    return found
