"""A loaded game."""

from __future__ import annotations

import secrets
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn, get_args

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.native_state import state_class
from playspec.engine.execution.runner import Build, PublicBuild, Runner
from playspec.engine.playouts import Playouts, count_playouts
from playspec.engine.reflexes import Profile, read_reflexes
from playspec.engine.state import Origin, State, checked_seed
from playspec.engine.watched_state import WatchedState, begin
from playspec.errors import UsageError, suggest


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


class Game:
    """A game's rules, for one number of players, set of mods and parameters. Get one from `load`.

    It is safe to share between threads. Each build is compiled when it is first needed.
    """

    def __init__(self, blueprint: Blueprint, build: PublicBuild = "checked") -> None:
        if build not in (builds := get_args(PublicBuild)):
            raise UsageError(f"There is no build '{build}'.{suggest(str(build), builds)}")
        self._blueprint, self._build = blueprint, build
        self._catalog = Catalog(blueprint.description)
        self._runners: dict[Build, Runner] = {}
        self._lock = threading.Lock()
        hooks = {"playspec_move", "playspec_result"}
        self._observers = [each for each in blueprint.plugins if not hooks.isdisjoint(each.hooks)]
        self.name: str = blueprint.description.name
        self.players: int = blueprint.description.seats
        self.mods: list[str] = list(blueprint.description.mods)

    def start(
        self, seed: int | None = None, *, reflexes: Profile | Sequence[Profile] | None = None
    ) -> State:
        """A new game at its first decision. The same seed and moves always give the same game.

        `reflexes` matter only against a clock: one profile for all seats, or one for each.
        """
        origin = self._origin(seed, reflexes)
        if self._observers:
            return WatchedState(origin, self._observers)
        runner = self._runner_for(self._build)
        begin(state := runner.state_class(), origin, runner)
        return state

    def playouts(
        self,
        games: int,
        seed: int | None = None,
        *,
        reflexes: Profile | Sequence[Profile] | None = None,
    ) -> Playouts:
        """Plays uniformly random games natively, on this thread and without the GIL."""
        if not hasattr(games, "__index__") or not 0 <= games < 2**62:
            raise UsageError(f"The number of games must be a whole number from 0, not {games!r}.")
        origin = self._origin(seed, reflexes)
        runner = self._runner_for("python" if self._build == "python" else "fast")
        return count_playouts(runner, int(games), origin.seed or 0, origin.reflexes)

    def __repr__(self) -> str:
        return f"<Game {' + '.join([self.name, *self.mods])} for {self.players}>"

    def __reduce__(self) -> NoReturn:
        raise UsageError("A game cannot be pickled. Load it in each process: the cache is shared.")

    def _origin(self, seed: int | None, reflexes: Profile | Sequence[Profile] | None) -> Origin:
        seed = fresh_seed() if seed is None else checked_seed(seed)
        return Origin(self, seed, read_reflexes(reflexes, self.players))

    def _runner_for(self, build: Build) -> Runner:
        if build not in self._runners:  # a build that is ready never waits for another to compile
            with self._lock:
                if build not in self._runners:
                    runner = Runner(self._blueprint, self._catalog, build)
                    runner.state_class = state_class(runner, State)
                    self._runners[build] = runner
        return self._runners[build]


def load(
    game: str | Path,
    players: int | None = None,
    mods: Iterable[str | Path] = (),
    parameters: Mapping[str, object] | None = None,
    *,
    plugins: Iterable[str | Path] = (),
    build: PublicBuild = "checked",
) -> Game:
    """Loads and checks a game, by its name or its path. `players` defaults to the fewest.

    Mods and plugins are names or paths. `build` is what states run on: "checked" compiles quickly
    and tests the invariants, "fast" is optimised, and "python" is the same program as Python.
    """
    mods, plugins = ([each] if isinstance(each, str | Path) else each for each in (mods, plugins))
    loaded = Game(Blueprint.find(game, players, mods, parameters, plugins), build)
    for problem in loaded._blueprint.warnings:
        warnings.warn(str(problem), stacklevel=2)
    return loaded
