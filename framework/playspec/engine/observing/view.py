"""The only way that a state's contents leave the engine."""

from __future__ import annotations

import json
from typing import Any

from playspec.compiler.program import FieldInfo, TypeInfo
from playspec.engine.execution.catalog import Catalog, Raw, seats_in
from playspec.engine.execution.move_text import MoveText
from playspec.runtime import machine

UNSEEN = "?"
ALL_KNOWING = 0  # as a mask of viewers


def shown(catalog: Catalog, m: machine.Machine, type_: TypeInfo, raw: Raw, viewers: int) -> Any:
    """A value by name, with `?` for each piece that one of the viewers does not know."""
    kind = catalog.kinds.get(type_.base)
    if kind is None or not kind.is_secret:
        return catalog.plain(type_, raw)
    if isinstance(raw, int):
        is_known = catalog.witnesses(m, kind, raw) & viewers == viewers
        return catalog.plain(type_, raw) if is_known else UNSEEN
    names = [shown(catalog, m, type_, piece, viewers) for piece in raw]
    # In a zone, where an unseen piece sorts would say something about it.
    return sorted(names, key=lambda name: name == UNSEEN) if type_.order == "none" else names


def field_values(
    catalog: Catalog, m: machine.Machine, viewers: int, *, as_written: bool = False
) -> dict[str, Any]:
    """Every field that can change, by its label."""
    values: dict[str, Any] = {}
    for field in catalog.description.fields:
        if not field.is_constant:
            values |= _entries(catalog, m, field, viewers, as_written)
    return values


def _entries(
    catalog: Catalog, m: machine.Machine, field: FieldInfo, viewers: int, as_written: bool
) -> dict[str, Any]:
    kind = catalog.kinds[field.holder]

    def value(holder: int) -> Any:
        raw = catalog.read(m, field, holder)
        named = (
            catalog.shown(field.type, raw)
            if as_written
            else shown(catalog, m, field.type, raw, viewers)
        )
        return dict(zip(catalog.kinds[field.key].items, named, strict=True)) if field.key else named

    if kind.first_piece == 1:
        return {catalog.label(field, holder): value(holder) for holder in catalog.pieces(kind)}
    # Copies have no names of their own: list the known ones' values, in an order that says nothing.
    copies: dict[str, list[Any]] = {}
    for holder in catalog.pieces(kind):
        known = copies.setdefault(catalog.label(field, holder), [])
        if catalog.witnesses(m, kind, holder) & viewers == viewers:
            known.append(value(holder))
    return {label: sorted(known, key=json.dumps) for label, known in copies.items()}


def view_of(
    catalog: Catalog, moves: MoveText, m: machine.Machine, seat: int | None
) -> dict[str, Any]:
    description, is_over = catalog.description, not m.player
    player = 0 if seat is None else seat + 1
    pick = m.pick[player] if m.picked >> player & 1 else -1
    return {
        "game": description.name,
        "seat": seat,
        "over": is_over,
        "actors": seats_in(m.actors),
        "asking": None if is_over else description.sites[m.question].title,
        "prompt": None if seat is None else m.decisions[player] + m.timeouts,
        "picked": moves.describe(pick) if pick >= 0 else None,
        "time": m.time + m.paused,
        "deadline": None if m.deadline == machine.NEVER else m.deadline + m.paused,
        "lost": seats_in(m.lost),
        "scores": m.score[1 : description.seats + 1].tolist() if is_over else None,
        "winners": seats_in(m.winners) if is_over else None,
        "fields": field_values(catalog, m, m.everyone if seat is None else 1 << player),
    }
