"""What Playspec's upper layers may know of a game or a state, and its users may not.

`Game`, `State` and `Seat` are public, so all else on them has an underscore. Outside `engine/`,
ruff refuses such names, and these functions are the way in.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from playspec.compiler.program import Description
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.runner import Build, Runner
from playspec.engine.game import Game
from playspec.engine.reflexes import Profile
from playspec.engine.state import History, Origin, State
from playspec.hooks.registry import Plugin
from playspec.runtime import machine


def blueprint_of(game: Game) -> Blueprint:
    return game._blueprint


def catalog_of(game: Game) -> Catalog:
    return game._catalog


def description_of(game: Game) -> Description:
    return game._catalog.description


def observers_of(game: Game) -> list[Plugin]:
    return game._observers


def runner_for(game: Game, build: Build) -> Runner:
    """Compiles that build, unless it is ready."""
    return game._runner_for(build)


def new_origin(
    game: Game, seed: int | None, reflexes: Profile | Sequence[Profile] | None = None
) -> Origin:
    """Checks both, and draws a seed if none is given."""
    return game._origin(seed, reflexes)


def origin_of(state: State) -> Origin:
    return state._origin


def runner_of(state: State) -> Runner:
    return state._runner


def machine_of(state: State) -> machine.Machine:
    """The state's memory by name, with nothing hidden."""
    return state._machine()


class Snapshot(NamedTuple):
    """A state's contents and past. Equal bytes mean equal states."""

    data: bytes
    history: History


def snapshot(state: State) -> Snapshot:
    return Snapshot(bytes(state._data), state._history)


def restore(state: State, earlier: Snapshot) -> None:
    state._data, state._history = bytearray(earlier.data), earlier.history
