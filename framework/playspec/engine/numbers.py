"""A game as numbers, for the adapters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from playspec.engine.features.bench import address_of
from playspec.engine.features.lanes import NO_PLACE_FOR_A_MOVE, Lanes
from playspec.engine.features.observer import observer_of
from playspec.engine.game import Game
from playspec.engine.reflexes import Profile
from playspec.engine.state import State

__all__ = [
    "NO_PLACE_FOR_A_MOVE",
    "Lanes",
    "Square",
    "lanes_of",
    "names_of",
    "observe",
    "squares_of",
]


class Square(NamedTuple):
    """A column that belongs to one space of a board of squares or hexes."""

    board: str
    plane: str
    row: int
    across: int
    column: int


def names_of(game: Game) -> list[str]:
    return observer_of(game._catalog).names


def observe(state: State, seat: int, row: Any) -> None:
    """Into the start of an array of 32-bit floats, which has room for every column."""
    observer_of(state._runner.catalog).write(state, seat, address_of(row))


def squares_of(game: Game) -> Iterator[Square]:
    columns = observer_of(game._catalog).columns
    for number, column in enumerate(columns.columns):
        kind = columns.model.kinds[column.field.holder] if column.field else None
        if column.field and kind and kind.board and kind.board.cells:
            across, row = kind.board.cells[column.holder - 1]
            label = columns.model.field_label(column.field, kind.words[column.holder - 1])
            plane = column.field.label + columns.name_of(column).removeprefix(label)
            yield Square(kind.name, plane, row, across, number)


def lanes_of(
    game: Game,
    seed: int | None,
    reflexes: Profile | Sequence[Profile] | None,
    arrays: tuple[Any, Any],
    listed: Sequence[int] | None,
    *,
    pays_score: bool,
) -> Lanes:
    return Lanes(game._origin(seed, reflexes), *arrays, listed, pays_score=pays_score)
