"""The deck lists that a user gives for seats: by a list's name, as a file, or as counts."""

from __future__ import annotations

import os
from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from typing import TypeAlias

from playspec.errors import Source, UsageError
from playspec.spec.merge import MOST_SEATS
from playspec.spec.sources import GivenDeck, read_table_file
from playspec.spec.workbooks import split_table_name

DeckList: TypeAlias = str | Path | Mapping[str, int]
# Two kinds of mapping, since a mapping's type of key must match exactly.
DeckLists: TypeAlias = Mapping[str, DeckList] | Mapping[int, DeckList]

_SEATS = {f"p{seat + 1}": seat for seat in range(MOST_SEATS)}


def read_given_decks(decks: DeckLists) -> dict[int, GivenDeck]:
    """A seat is `p1`, or in Python also 0."""
    if not isinstance(decks, Mapping):
        raise UsageError(f"Give the decks by seat, as in {{'p1': 'mine.txt'}}, not {decks!r}.")
    found = {}
    for name, deck in decks.items():
        seat = name if type(name) is int else _SEATS.get(str(name).lower())
        if seat is None or not 0 <= seat < MOST_SEATS:
            raise UsageError(f"A deck is for a seat, such as p1, and not for '{name}'.")
        found[seat] = _read(seat, deck)
    return found


def typed_deck(seat: int, text: str, label: str = "own list") -> GivenDeck:
    """Text that is never taken for a path."""
    origin = f"the deck of p{seat + 1}"
    return GivenDeck(label, Source(origin, origin, "\n".join(text.splitlines())))


def _read(seat: int, deck: DeckList) -> GivenDeck:
    if isinstance(deck, Mapping):
        for name, count in deck.items():
            if not isinstance(count, Integral) or int(count) < 0:
                raise UsageError(f"A deck has a whole number of '{name}', not {count!r}.")
        return typed_deck(seat, "\n".join(f"{count} x {name}" for name, count in deck.items()))
    if not isinstance(deck, str | Path):
        raise UsageError(f"A deck is a list's name, a path or a mapping, not {deck!r}.")
    if isinstance(deck, str) and "\n" in deck:
        return typed_deck(seat, deck)
    file, sheet = split_table_name(str(deck))
    path = Path(file)
    if isinstance(deck, str) and path.stem == deck and not os.path.isfile(path):
        return typed_deck(seat, deck, label=deck)
    return GivenDeck(path.name, read_table_file(path, sheet, path.name, None, None))
