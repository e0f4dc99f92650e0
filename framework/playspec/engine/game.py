"""A loaded game."""

from __future__ import annotations

import os
import secrets
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any, get_args
from weakref import WeakValueDictionary

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.builds import Builds
from playspec.engine.execution.native_state import state_class
from playspec.engine.execution.position import Origin
from playspec.engine.execution.runner import Build, PublicBuild, Runner
from playspec.engine.explicit_chance.states import ExplicitState
from playspec.engine.explicit_chance.tree import GameTree
from playspec.engine.integers import integer_or
from playspec.engine.parcels import packed, unpacked
from playspec.engine.playouts import Playouts, count_playouts
from playspec.engine.reflexes import Profile, in_series, read_reflexes
from playspec.engine.scenarios.givens import arrange
from playspec.engine.state import Seat, State, checked_seed
from playspec.engine.watched_state import WatchedState
from playspec.errors import UsageError, suggest
from playspec.model.game import Model
from playspec.model.series import Series
from playspec.spec.given_decks import DeckLists, read_given_decks


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


class Game(Builds):
    """A game's rules, for one number of players, set of mods and parameters. Get one from `load`.

    It is safe to share between threads. Each build is compiled when it is first needed.
    """

    def __init__(self, blueprint: Blueprint, build: PublicBuild = "checked") -> None:
        if build not in (builds := get_args(PublicBuild)):
            raise UsageError(f"There is no build '{build}'.{suggest(str(build), builds)}")
        super().__init__(blueprint, build, partial(state_class, base=State))
        self.name: str = blueprint.model.name
        self.players: int = blueprint.model.seats
        self.mods: list[str] = list(blueprint.model.mods)

    def start(
        self,
        seed: int | None = None,
        *,
        reflexes: Profile | Sequence[Profile] | None = None,
        explicit_chance: bool = False,
        given: Mapping[str, object] | None = None,
    ) -> State:
        """A new game at its first decision. The same seed and moves always give the same game.

        `reflexes` matter only against a clock: one profile for all seats, or one for each.
        With `explicit_chance`, the game stops at each roll, draw and step of a shuffle, for the
        caller to decide. The seed then matters only to the reflexes. `given` sets fields as a
        scenario does, once the seed has dealt the rest.
        """
        origin = self._origin(seed, reflexes)
        if given is not None:
            arrange(state := _begun(origin, self._runner_for(self._build)), given)
            return (
                ExplicitState.going_on_from(self._tree_for(origin), state)
                if explicit_chance
                else state
            )
        if explicit_chance:
            return ExplicitState(self._tree_for(origin))
        if self._observers:
            return WatchedState(origin, self._observers)
        return _begun(origin, self._runner_for(self._build))

    def playouts(
        self,
        games: int,
        seed: int | None = None,
        *,
        reflexes: Profile | Sequence[Profile] | None = None,
    ) -> Playouts:
        """Plays uniformly random games natively, on this thread and without the GIL."""
        if not 0 <= integer_or(games, -1) < 2**62:
            raise UsageError(f"The number of games must be a whole number from 0, not {games!r}.")
        origin = self._origin(seed, reflexes)
        runner = self._runner_for("python" if self._build == "python" else "fast")
        return count_playouts(runner, int(games), origin.seed or 0, origin.reflexes)

    def __repr__(self) -> str:
        return f"<Game {' + '.join([self.name, *self.mods])} for {self.players}>"

    def __copy__(self) -> Game:
        return self  # it never changes

    def __deepcopy__(self, _: object) -> Game:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self._parcel, self._build)

    @cached_property
    def _parcel(self) -> bytes:
        _by_parcel[parcel := packed(self._blueprint), self._build] = self
        return parcel

    def _tree_for(self, origin: Origin) -> GameTree:
        return GameTree(origin) if model_of(self).is_timed else self._tree

    @cached_property
    def _tree(self) -> GameTree:
        """Off the clock, all games of explicit chance begin alike."""
        return GameTree(self._origin(0, None))

    def _origin(
        self,
        seed: int | None,
        reflexes: Profile | Sequence[Profile] | None,
        series: Series | None = None,
    ) -> Origin:
        seed, read = (
            fresh_seed() if seed is None else checked_seed(seed),
            read_reflexes(reflexes, self.players),
        )
        return Origin(self, seed, in_series(read, series) if series else read, series=series)


_by_parcel: WeakValueDictionary[tuple[bytes, str], Game] = WeakValueDictionary()


@lru_cache(maxsize=4)  # so that a worker need not load a game again for each task
def _unpickled(parcel: bytes, build: PublicBuild) -> Game:
    if (game := _by_parcel.get((parcel, build))) is None:
        game = _by_parcel[parcel, build] = Game(unpacked(parcel), build)
        game._parcel = parcel
    return game


def _begun(origin: Origin, runner: Runner) -> State:
    state: State = runner.state_class()
    return state._begin(origin, runner)


def start_unobserved(game: Game, seed: int, build: Build = "learning") -> State:
    """No plugin hears of it. The default build is the expert's."""
    return _begun(game._origin(seed, None), game._runner_for(build))


def random_play(game: Game, seed: int, dice: Random) -> Iterator[State]:
    """One state, at its start and again after each random move. No plugin hears of it."""
    yield (state := start_unobserved(game, seed, game._build))
    while not state.is_over:
        state.apply(dice.choice(state.legal_actions()))
        yield state


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise UsageError(f"Give a game from playspec.load, not {game!r}.")
    return game


def game_of(state: State) -> Game:
    return checked_game(state._origin.game)


def with_decks(game: Game, decks: DeckLists) -> Game:
    blueprint = game._blueprint
    return Game(replace(blueprint, sources=blueprint.sources.with_decks(read_given_decks(decks))))


def game_at(seat: Seat) -> Game:
    return game_of(seat._state)


def kept_with(game: Game) -> dict[type, Any]:
    """For what is made once for a game, by a class of the caller's."""
    return game._catalog.kept


def model_of(game: Game) -> Model:
    return game._catalog.model


def blueprint_of(game: Game) -> Blueprint:
    return game._blueprint


def compile_now(game: Game, build: PublicBuild) -> None:
    """So that no later call waits for the compiler."""
    game._runner_for(build)


def _names(argument: str, given: object) -> list[str | Path]:
    found: list[Any] = (
        [*given] if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    )
    if not all(isinstance(each, str | os.PathLike) for each in found):
        raise UsageError(f"'{argument}' is a list of names or paths, and not {given!r}.")
    return [each if isinstance(each, str) else Path(each) for each in found]


def load(
    game: str | Path,
    players: int | None = None,
    mods: Iterable[str | Path] = (),
    parameters: Mapping[str, object] | None = None,
    *,
    plugins: Iterable[str | Path] = (),
    build: PublicBuild = "checked",
    decks: DeckLists | None = None,
) -> Game:
    """Loads and checks a game, by its name or its path. `players` defaults to the fewest.

    Mods and plugins are names or paths. `build` is what states run on: "checked" compiles quickly
    and tests the invariants, "fast" is optimised, and "python" is the same program as Python.
    `decks` gives seats their lists, as in {"p1": "mine.txt"}.
    """
    if not isinstance(game, str | os.PathLike):
        raise UsageError(f"A game is given by its name or its path, and not as {game!r}.")
    if not isinstance(parameters, Mapping | None):
        raise UsageError(f"'parameters' maps names to values, and is not {parameters!r}.")
    mods, plugins = _names("mods", mods), _names("plugins", plugins)
    loaded = Game(Blueprint.find(game, players, mods, parameters, plugins, decks), build)
    for problem in loaded._blueprint.warnings:
        warnings.warn(str(problem), stacklevel=2)
    return loaded
