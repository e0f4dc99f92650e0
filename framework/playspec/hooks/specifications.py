"""The hooks that a plugin may implement. Mark each implementation with `@playspec.hookimpl`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pluggy

hookspec = pluggy.HookspecMarker("playspec")
hookimpl = pluggy.HookimplMarker("playspec")

_Function = TypeVar("_Function", bound=Callable[..., Any])


def writes(*fields: str) -> Callable[[_Function], _Function]:
    """Declares the fields that an effect changes, as `Kind.field` or a Table field's name."""

    def mark(effect: _Function) -> _Function:
        effect.__dict__["playspec_writes"] = fields
        return effect

    return mark


@dataclass(frozen=True)
class Move:
    """A move that was made. A deadline that passed has no seat, and the text `timeout`."""

    game: str
    seed: int
    number: int
    seat: int | None
    text: str
    time: int


@dataclass(frozen=True)
class Result:
    """How a game ended."""

    game: str
    seed: int
    scores: list[int]
    winners: list[int]


@hookspec
def playspec_functions() -> Iterable[Callable[..., Any]]:
    """Typed, pure functions that specs call like values."""
    return ()


@hookspec
def playspec_effects() -> Iterable[Callable[..., None]]:
    """Typed procedures that specs call like effects. Each declares what it `writes`."""
    return ()


@hookspec
def playspec_generators() -> Iterable[Callable[..., Iterable[Mapping[str, Any]]]]:
    """Functions that make items, for a row with `generate`."""
    return ()


@hookspec
def playspec_check(spec: Mapping[str, Any]) -> Iterable[tuple[str, str]]:
    """Problems in the merged spec, each as a dotted path of keys and a message."""
    return ()


@hookspec
def playspec_move(move: Move) -> None:
    """Called after each move of a real game, never of a clone, a sample or a bare playout."""


@hookspec
def playspec_result(result: Result) -> None:
    """Called when a real game ends."""


@hookspec
def playspec_bots() -> Mapping[str, Callable[..., Any]]:
    """Bots by name. Each is called with `seed` and its options, and gives `choose(seat)`."""
    return {}


@hookspec
def playspec_games() -> Iterable[Path]:
    """Folders that each hold a game.yaml. The folder's name is the game's."""
    return ()


@hookspec
def playspec_mods() -> Iterable[Path]:
    """Mod files, for any game. The file's name is the mod's."""
    return ()
