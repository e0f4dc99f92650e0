"""The markers that stand for fields on a board, such as whose space it is. A spec has no count of
them, so some random games show how many are wanted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from playspec.engine.game import Game, random_play
from playspec.engine.observation import Observation
from playspec.engine.state import State
from playspec.errors import Fault
from playspec.model.components import Field
from playspec.table.looks import colour_named, item_id
from playspec.table.paper.pieces import SIZES, Box, Face, Stack

_GAMES, _LOOKS, _LONGEST = 12, 4, 2000  # the looks at each game, and its moves
_SPARE, _MOST, _FOR_CARDS = 1.2, 200, 12


def markers(game: Game, box: Box) -> Stack:
    most = Counter[Face]()
    for state in _positions(game) if box.boards.empty else ():
        known = Observation.of_everything(state)
        most |= Counter(
            face
            for seen in known.fields
            if seen.field in box.boards.fields and not seen.field.place
            for value in seen.values
            for face in _markers_for(box, seen.field, seen.holder, value)
        )
    copies = {face: min(math.floor(count * _SPARE), _MOST) for face, count in most.items()}
    copies |= {
        _plain(box, f): _FOR_CARDS for f in box.boards.marks if f.type.base in ("int", "bool")
    }
    ordered = sorted(copies.items(), key=lambda each: (each[0].kind, each[0].word))
    return Stack("Markers", "token", SIZES["token"], dict(ordered))


def _positions(game: Game) -> Iterator[State]:
    for seed in range(_GAMES):
        passed = []
        with suppress(Fault):  # `test` is there to tell of it
            for state in islice(random_play(game, seed, Random(seed)), _LONGEST):
                passed.append(state.clone())
        yield from (passed[at * (len(passed) - 1) // _LOOKS] for at in range(_LOOKS + 1) if passed)


def _markers_for(box: Box, field: Field, holder: str, value: Any) -> list[Face]:
    boards, model = box.boards, box.model
    if field.holder in ("Table", "Player"):
        is_on_a_board = boards.is_position(field) or boards.is_region(field)
        count = len(value) if isinstance(value, list) else 1
        return (
            [_plain(box, field, holder if field.holder == "Player" else "")] * count * is_on_a_board
        )
    is_drawn = item_id(field.holder, holder) in boards.space_of
    if (
        not value
        or not is_drawn
        or boards.is_position(field)
        or model.layout.field(field).display == "faded"
    ):
        return []
    if isinstance(value, dict):
        return [_plain(box, field, key) for key, each in value.items() for _ in range(_count(each))]
    kind = model.kinds.get(field.type.base)
    if kind and not any(f.place and f.type.base == kind.name for f in model.fields):
        return [
            _plain(box, field, each) for each in (value if isinstance(value, list) else [value])
        ]
    return [] if kind else [_plain(box, field)] * _count(value)


def _count(value: Any) -> int:
    return min(abs(value), _MOST) if isinstance(value, int) else 1


def _plain(box: Box, field: Field, word: str = "") -> Face:
    """`word` is the player or the item that it stands for, if any."""
    hints, label = box.model.layout.field(field), box.model.layout.label_of(field)
    kinds = field.key, field.type.base, field.holder
    looks = (box.looks.get(item_id(kind, word)) for kind in kinds)
    if not (look := next(filter(None, looks), None)):
        return Face(field.label, "", label, hints.icon, colour_named(hints.colour))
    name = label if look["kind"] == "Player" else look["label"]
    return Face(field.label, word, name, hints.icon + look["icon"], look["colour"])
