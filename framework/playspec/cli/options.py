"""The arguments and flags that several commands share."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer

from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.errors import Fault, UsageError

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's name, or its path.")]
Players = Annotated[int | None, typer.Option(help="How many play. The default is the fewest.")]
Mods = Annotated[list[str] | None, typer.Option("--mod", help="A mod's name or path. Repeatable.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Changes a parameter. Repeatable."),
]
PluginNames = Annotated[
    list[str] | None,
    typer.Option("--plugin", help="A plugin's .py file, or an installed one's name. Repeatable."),
]
Seed = Annotated[
    int | None, typer.Option(min=0, max=2**63 - 1, help="Decides all chance. The default is new.")
]
Bots = Annotated[
    list[str] | None, typer.Option("--bot", help="Who plays: once for all seats, or once a seat.")
]
Reflexes = Annotated[
    list[str] | None,
    typer.Option(
        "--reflex",
        help="For real-time games: quick, average, slow, or figures such as "
        "median=600,spread=0.3,mistakes=0.05. Once for all seats, or once a seat.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class GameOptions:
    """A game as the command line gives it."""

    game: str
    players: int | None
    mods: list[str] | None
    settings: list[str] | None
    plugins: list[str] | None

    @property
    def parameters(self) -> dict[str, str]:
        parameters = {}
        for setting in self.settings or ():
            name, _, value = setting.partition("=")
            if not name.strip() or not value.strip():
                raise UsageError(f"--set takes NAME=VALUE, not '{setting}'.")
            parameters[name.strip()] = value
        return parameters

    def blueprint(self) -> Blueprint:
        mods, plugins = self.mods or (), self.plugins or ()
        return Blueprint.find(self.game, self.players, mods, self.parameters, plugins)

    def load(self) -> Game:
        return Game(self.blueprint())

    @contextmanager
    def saying_how_to_repeat(
        self, bots: list[str] | None, reflexes: list[str] | None
    ) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            flags = {"players": [self.players] * bool(self.players), "mod": self.mods}
            flags |= {"set": self.settings, "plugin": self.plugins, "bot": bots, "reflex": reflexes}
            words = [
                w
                for key, values in flags.items()
                for v in values or ()
                for w in (f"--{key}", str(v))
            ]
            command = shlex.join(["playspec", "run", self.game, *words, "--seed", str(fault.seed)])
            raise Fault(f"{fault}\nTo see it happen: {command}", fault.seed) from None


def bot_for_each_seat(bots: list[str] | None, seats: int) -> list[str]:
    names = bots or ["random"]
    if len(names) not in (1, seats):
        raise UsageError(f"Give one --bot for all seats, or one for each of the {seats}.")
    return names * (seats // len(names))
