"""Tells twins apart: by what is written on each, and by which of them `wolf@2` means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from playspec.engine.observation import UNSEEN, Observation, Seen, Twin
from playspec.model.components import Field
from playspec.model.game import Model
from playspec.table.looks import Look, item_id
from playspec.table.scene import Entry, Move, Word


def _named_in(place: Seen) -> list[str]:
    """The pieces that are known in a place, in order."""
    (value,) = place.values
    return [each for each in (value if isinstance(value, list) else [value]) if each != UNSEEN]


class Marks:
    """Writes each card's own `fields` on it, where they are not blank."""

    def __init__(self, model: Model, fields: list[Field], items: dict[str, Look]) -> None:
        self._layout, self._fields, self._items = model.layout, fields, items

    def in_place(self, known: Observation, place: Seen) -> list[str]:
        """For each piece that is known there; or nothing, if its kind has no such fields."""
        fields = [each for each in self._fields if each.holder == place.field.type.base]
        return [
            ", ".join(self._said(*pair) for pair in zip(fields, values, strict=True) if pair[1])
            for values in (known.of_copies(place, fields) if fields else ())
        ]

    def write_on(self, entry: Entry, seen: Seen, known: Observation) -> None:
        """The entry may be sorted, but twins keep their order."""
        if not seen.field.place or not any(written := self.in_place(known, seen)):
            return
        marks = defaultdict[str, list[str]](list)
        for name, mark in zip(_named_in(seen), written, strict=False):
            marks[item_id(seen.field.type.base, name)].append(mark)
        entry["marks"] = [marks[piece].pop(0) if marks[piece] else "" for piece in entry["pieces"]]

    def _said(self, field: Field, value: Any) -> str:
        label = self._layout.label_of(field)
        if isinstance(value, str):
            value = self._items[item_id(field.type.base, value)]["label"]
        return label if value is True else f"{label} {value}"


def tell_twins_apart(
    moves: Iterable[tuple[Move, list[Twin | None]]], marks_in: Callable[[Seen], list[str]]
) -> None:
    """Fills in the words. `marks_in` gives what is written on each known piece of a place."""
    rivals = defaultdict[tuple[str, str, str | None], list[tuple[Word, str]]](list)
    marks: dict[str, list[str]] = {}
    for move, twins in moves:
        for word, twin in zip(move["words"], twins, strict=False):
            if twin is None or word["space"] or word["text"].startswith(UNSEEN):
                continue
            names, label = _named_in(twin.place), twin.place.label
            word["places"], word["copy"] = [label], names[: twin.at + 1].count(names[twin.at])
            if label not in marks:
                marks[label] = marks_in(twin.place)
            mark = marks[label][twin.at] if marks[label] else ""
            rivals[move["name"], word["argument"], word["item"]].append((word, mark))
    for alike in rivals.values():
        places = {word["places"][0] for word, _ in alike}
        marks_differ = len({mark for _, mark in alike}) > 1
        for word, mark in alike:
            parts = [word["places"][0]] * (len(places) > 1) + [mark] * marks_differ
            if any(parts):
                word["mark"] = ", ".join(filter(None, parts))
