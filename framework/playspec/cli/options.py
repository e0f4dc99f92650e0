"""The arguments and flags that several commands share."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

import typer

from playspec.cli.output import warn_of
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.errors import Fault, UsageError
from playspec.shell import as_typed

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's name, or its path.")]
Players = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="How many play. The default is the fewest, but validate and test try each number.",
    ),
]
Mods = Annotated[
    list[str] | None, typer.Option("--mod", metavar="MOD", help="A mod's name or path. Repeatable.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Changes a parameter, or an item.field. Repeatable."
    ),
]
Decks = Annotated[
    list[str] | None,
    typer.Option(
        "--deck",
        metavar="SEAT=FILE",
        help="A seat's deck list: a file, or the name of one of the game's. Repeatable.",
    ),
]
PluginNames = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin", metavar="PLUGIN", help="A .py file, or an installed name. Repeatable."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**63 - 1, metavar="N", help="Decides all chance. The default is new."),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="BOT",
        help="Who plays: random (the default), greedy, search, expert or a plugin's bot. "
        "Once for all seats, or once a seat.",
    ),
]
Reflexes = Annotated[
    list[str] | None,
    typer.Option(
        "--reflex",
        metavar="REFLEX",
        help="For real-time games: quick, average, slow, or figures such as "
        "median=600,spread=0.3,mistakes=0.05. Once for all seats, or once a seat.",
    ),
]
SeriesLength = Annotated[
    int | None,
    typer.Option("--series", metavar="N", help="Play N games, moving one seat on after each."),
]
SeriesTotal = Annotated[
    int | None,
    typer.Option("--until", metavar="TOTAL", help="Play a series until somebody has this total."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
Watch = Annotated[bool, typer.Option("--watch", help="Run again whenever a file is saved.")]


@dataclass(frozen=True)
class GameOptions:
    """A game as the command line gives it."""

    game: GameName
    players: Players = None
    mods: Mods = None
    settings: Settings = None
    plugins: PluginNames = None
    decks: Decks = None

    @property
    def parameters(self) -> dict[str, str]:
        parameters = {}
        for setting in self.settings or ():
            name, _, value = setting.partition("=")
            if not name.strip() or not value.strip():
                raise UsageError(f"--set takes NAME=VALUE, not '{setting}'.")
            parameters[name.strip()] = value
        return parameters

    @property
    def deck_lists(self) -> dict[str, str]:
        lists = {}
        for given in self.decks or ():
            seat, _, file = (part.strip() for part in given.partition("="))
            if not seat or not file:
                raise UsageError(f"--deck takes SEAT=FILE, as in p1=mine.txt, not '{given}'.")
            lists[seat] = os.path.expanduser(file)  # no shell does so after the '='
        return lists

    def blueprint(self) -> Blueprint:
        mods, plugins = self.mods or (), self.plugins or ()
        return Blueprint.find(
            self.game, self.players, mods, self.parameters, plugins, self.deck_lists
        )

    def load(self) -> Game:
        game = Game(blueprint := self.blueprint())
        warn_of(blueprint.warnings)
        return game


@dataclass(frozen=True)
class PlayOptions:
    """Who plays a game, and with what luck."""

    seed: Seed = None
    bots: Bots = None
    reflexes: Reflexes = None


@dataclass(frozen=True)
class SeriesOptions:
    series: SeriesLength = None
    until: SeriesTotal = None


def command_line(command: str, target: object, flags: Mapping[str, Sequence[object] | None]) -> str:
    """As it would be typed, with a flag for each of its values."""
    words = [word for flag, values in flags.items() for v in values or () for word in (flag, v)]
    return as_typed(["playspec", command, target, *words])


def how_to_repeat(game: GameOptions, play: PlayOptions, series: SeriesOptions | None = None) -> str:
    """The `run` command that plays this one game, or series, again."""
    flags: dict[str, Sequence[object] | None] = {
        "--players": [game.players] if game.players else None,
        "--mod": game.mods,
        "--set": game.settings,
        "--plugin": game.plugins,
        "--deck": game.decks,
        "--bot": play.bots,
        "--reflex": play.reflexes,
        "--series": [series.series] if series and series.series else None,
        "--until": [series.until] if series and series.until else None,
        "--seed": [play.seed],
    }
    return f"To see it happen: {command_line('run', game.game, flags)}"


@contextmanager
def saying_how_to_repeat(
    game: GameOptions, play: PlayOptions, series: SeriesOptions | None = None
) -> Iterator[None]:
    """For a series, or a fault that has no seed, `play` must have the game's."""
    try:
        yield
    except Fault as fault:
        again = play if series or fault.seed is None else replace(play, seed=fault.seed)
        raise Fault(f"{fault}\n{how_to_repeat(game, again, series)}", fault.seed) from None
