"""What is to be seen in each field. Nothing else decides which of them are concealed."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count, zip_longest
from typing import Any, NamedTuple

from playspec.engine.execution.catalog import Catalog, Holding, Raw
from playspec.model.components import Field, Type
from playspec.runtime import machine

UNSEEN = "?"
ALL_KNOWING = 0  # as a mask of viewers


class Seen(NamedTuple):
    """One item's field. Items go by their words, and a piece that is not known is `UNSEEN`.

    `values` has the value of each copy that is known, in an order that says nothing.
    """

    field: Field
    holder: str
    label: str
    values: list[Any]
    is_concealed: bool  # a secret value or another's countable field: `UNSEEN`, or pieces' backs


@dataclass(frozen=True)
class Viewpoint:
    viewers: int  # a mask of players, all of whom must know a piece for it to be named
    seat: int | None = None
    keeps_count: bool = True  # and so knows what others' countable fields hold
    as_written: bool = False  # with items by their labels, which is only for the all-knowing


def shown(
    catalog: Catalog,
    m: machine.Machine,
    type_: Type,
    raw: Raw,
    viewers: int,
    remembering: Sequence[int] = (),
) -> Any:
    """A value by name, with `?` for each piece that one of the viewers does not know."""
    kind = catalog.kinds.get(type_.base)
    if kind is None or not kind.is_secret:
        return catalog.plain(type_, raw)
    pieces = [raw] if isinstance(raw, int) else raw
    names = [
        catalog.plain(type_, piece)
        if (catalog.witnesses(m, kind, piece) | memory) & viewers == viewers
        else UNSEEN
        for piece, memory in zip_longest(pieces, remembering, fillvalue=0)
    ]
    if isinstance(raw, int):
        return names[0]
    # In a zone, where an unseen piece sorts would say something about it.
    return sorted(names, key=lambda name: name == UNSEEN) if type_.order == "none" else names


def seen_fields(catalog: Catalog, m: machine.Machine, eyes: Viewpoint) -> Iterator[Seen]:
    """Every field that can change."""
    in_pools = {
        name: catalog.in_pools(m, kind) for name, kind in catalog.kinds.items() if kind.spares
    }
    for holdings in filter(None, catalog.holdings):
        if _is_plain_on_a_board(catalog, holdings[0].field):
            yield from _on_a_board(catalog, m, holdings, eyes)
        else:
            yield from _of_each_item(catalog, m, holdings, eyes, in_pools)


def _is_plain_on_a_board(catalog: Catalog, field: Field) -> bool:
    """Whether a blank one is alike for all viewers, and has nothing that a caller could change."""
    kind = catalog.kinds[field.holder]
    is_single = field.place == "slot" or not (field.place or field.type.order or field.key)
    return bool(kind.board) and kind.first_piece == 1 and is_single and not field.is_concealed


def _on_a_board(
    catalog: Catalog, m: machine.Machine, holdings: list[Holding], eyes: Viewpoint
) -> list[Seen]:
    """Most spaces of a large board are blank, so those are made once for the whole game."""
    field = holdings[0].field
    if field.label not in catalog.blanks:
        blank = catalog.plain(field.type, 0)
        catalog.blanks[field.label] = [
            Seen(field, h.word, h.label, [blank], False) for h in holdings
        ]
    seen = catalog.blanks[field.label].copy()
    for at in compress(count(), catalog.read_all(m, field)):
        value = _value(catalog, m, field, holdings[at].holders[0], eyes, is_concealed=False)
        seen[at] = seen[at]._replace(values=[value])
    return seen


def _of_each_item(
    catalog: Catalog,
    m: machine.Machine,
    holdings: list[Holding],
    eyes: Viewpoint,
    in_pools: Mapping[str, set[int]],
) -> Iterator[Seen]:
    for field, word, label, holders in holdings:
        is_own = field.holder == "Player" and holders[0] - 1 == eyes.seat
        is_concealed = field.countable and not (eyes.keeps_count or is_own or not m.player)
        kind, absent = catalog.kinds[field.holder], in_pools.get(field.holder, ())
        values = [
            _value(catalog, m, field, holder, eyes, is_concealed)
            for holder in holders
            if holder not in absent
            if not kind.is_secret
            or catalog.witnesses(m, kind, holder) & eyes.viewers == eyes.viewers
        ]
        values = sorted(values, key=json.dumps) if values[1:] else values
        if field.is_secret_value:
            is_concealed = UNSEEN in values and not all(
                _can_see(catalog, m, field, each, eyes) for each in holders
            )
        yield Seen(field, word, label, values, is_concealed)


def _can_see(
    catalog: Catalog, m: machine.Machine, field: Field, holder: int, eyes: Viewpoint
) -> bool:
    return catalog.viewers(m, field, holder) & eyes.viewers == eyes.viewers


def _value(
    catalog: Catalog,
    m: machine.Machine,
    field: Field,
    holder: int,
    eyes: Viewpoint,
    is_concealed: bool,
) -> Any:
    if field.is_secret_value and not _can_see(catalog, m, field, holder, eyes):
        return UNSEEN
    raw = catalog.read(m, field, holder)
    if is_concealed and field.place:
        return [UNSEEN] * len(raw) if isinstance(raw, list) else UNSEEN if raw else None
    if is_concealed:
        return None
    if eyes.as_written:
        named = catalog.model.plain(field.type, raw, as_written=True)
    else:
        named = shown(
            catalog, m, field.type, raw, eyes.viewers, catalog.remembering(m, field, holder)
        )
    return dict(zip(catalog.kinds[field.key].words, named, strict=True)) if field.key else named
