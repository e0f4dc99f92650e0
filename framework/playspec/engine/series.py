"""Plays a series: each game's seed, and what goes round the table with its player."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.naming import seat_name
from playspec.engine.playouts import game_seed
from playspec.errors import UsageError
from playspec.model.components import LARGEST
from playspec.model.series import MOST_GAMES, Series
from playspec.spec.given_decks import typed_deck

_T = TypeVar("_T")


def check_series(length: int | None, until: int | None) -> None:
    if length is not None and not (type(length) is int and 1 <= length <= MOST_GAMES):
        raise UsageError(f"A series has from 1 to {MOST_GAMES:,} games, not {length!r}.")
    if until is not None and not (type(until) is int and 0 < abs(until) <= LARGEST):
        raise UsageError(f"A series goes on until a total above or below 0, not {until!r}.")


def new_series(game: Game, length: int | None, until: int | None) -> Series | None:
    """None if neither is given."""
    check_series(length, until)
    if length is None and until is None:
        return None
    teams = {frozenset(each) for each in model_of(game).scoring.fixed_teams}
    if teams != {frozenset((seat + 1) % game.players for seat in each) for each in teams}:
        raise UsageError(
            "In a series everyone moves one seat on, which would part this game's teams. "
            "Seat them in turn, as 'teams: 2' does."
        )
    return Series(game.players, length, until, bool(until) or model_of(game).is_won_on_points)


def seed_of_next(seed: int, series: Series) -> int:
    """From the last game's, so that a saved game goes on to the same series."""
    return game_seed(seed, len(series.results))


def moved_on(by_seat: Sequence[_T]) -> list[_T]:
    """As they sit in the next game."""
    return [*by_seat[1:], *by_seat[:1]]


def next_blueprint(game: Game) -> Blueprint | None:
    """Players keep their decks, and a mod for any game keeps to the player that it names.

    None if the same rules will do.
    """
    blueprint, model, seats = blueprint_of(game), model_of(game), game.players
    own = blueprint.sources.decks
    decks = [
        own.get(n) or typed_deck(n, deck.name, deck.name) for n, deck in enumerate(model.decks)
    ]
    settings = {}
    for name, (type_, value, *_) in model.parameters.items():
        if type_.base == "Player" and _is_for_any_game(blueprint, name):
            settings[name] = _seats_moved_on(value, seats)
    if seats == 1 or not (decks or settings):
        return None
    sources = blueprint.sources.with_decks(dict(enumerate(moved_on(decks))))
    return replace(blueprint, sources=sources, parameters={**blueprint.parameters, **settings})


def _is_for_any_game(blueprint: Blueprint, parameter: str) -> bool:
    spec = blueprint.spec
    return spec.root.section("parameters").key(parameter).where.source in spec.for_any_game


def _seats_moved_on(value: int | Sequence[int], seats: int) -> str:
    if isinstance(value, int):
        return seat_name((value - 2) % seats) if value else "none"
    return f"[{', '.join(_seats_moved_on(each, seats) for each in value)}]"


def next_game(game: Game) -> Game:
    return Game(blueprint) if (blueprint := next_blueprint(game)) else game


def numbered(path: Path, series: Series | None) -> Path:
    """Each game of a series has a record of its own: `night-1.json`, `night-2.json`."""
    if not series or not path.name:  # a folder is refused as it is written to
        return path
    return path.with_stem(f"{path.stem}-{len(series.results) + 1}")
