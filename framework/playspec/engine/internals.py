"""What the tools that test a game may know of it and of a state, with nothing hidden.

`Game`, `State` and `Seat` are public, so all else on them has an underscore, and outside `engine/`
ruff refuses such names. The tables, the lab, the bots and the adapters do not come here.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from playspec.compiler.program import Description
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.position import History, Origin
from playspec.engine.execution.runner import Build, Runner
from playspec.engine.game import Game
from playspec.engine.observing.events import Event
from playspec.engine.observing.moments import latest_moment
from playspec.engine.reflexes import Profile
from playspec.engine.sampling.samples import become_sample
from playspec.engine.state import State
from playspec.errors import Problem
from playspec.hooks.registry import Plugin
from playspec.model.series import Series
from playspec.runtime import machine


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
    game: Game,
    seed: int | None,
    reflexes: Profile | Sequence[Profile] | None = None,
    series: Series | None = None,
) -> Origin:
    """Checks both, and draws a seed if none is given."""
    return game._origin(seed, reflexes, series)


def start_on(game: Game, seed: int, build: Build) -> State:
    return State()._begin(game._origin(seed, None), game._runner_for(build))


def origin_of(state: State) -> Origin:
    return state._origin


def runner_of(state: State) -> Runner:
    return state._runner


def machine_of(state: State) -> machine.Machine:
    """The state's memory by name, with nothing hidden."""
    return state._machine()


def evaluate(state: State, export: int, seat: int) -> int | list[int]:
    return state._evaluate(export, seat + 1)


def located(game: Game, site: int, message: str) -> str:
    """The message, with the file and the line of that site."""
    return str(Problem(message, location_of(game._catalog, game._blueprint.files, site)))


def past_events(state: State) -> list[list[Event]]:
    """Of the start, and of each move."""
    return [each.step.events for each in latest_moment(state).lineage()]


def is_guess(sample: State) -> bool:
    """Whether no history was found for it. A game with no secrets needs none."""
    return sample._origin.past is None


def sample_ignoring_logs(state: State, seat: int, seed: int) -> State:
    """It need not fit the `log` lines, nor the seat's own options."""
    become_sample(sample := state.clone(), seat, seed, ignores_logs=True)
    return sample


class Snapshot(NamedTuple):
    """A state's contents and past. Equal bytes mean equal states."""

    data: bytes
    history: History


def snapshot(state: State) -> Snapshot:
    return Snapshot(bytes(state._data), state._history)


def restore(state: State, earlier: Snapshot) -> None:
    state._data, state._history = bytearray(earlier.data), earlier.history
