"""new."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import GameOptions, PluginNames
from playspec.cli.output import say
from playspec.errors import UsageError

_MOST_LISTED = 12


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The name of the game or mod.")],
    original: Annotated[
        str | None, typer.Option("--from", metavar="GAME", help="Start from a copy of this game.")
    ] = None,
    base: Annotated[
        str | None, typer.Option("--mod-of", metavar="GAME", help="Make a mod of this game.")
    ] = None,
    plugin: PluginNames = None,
) -> None:
    """Make a working game or mod to edit. Nothing is ever overwritten."""
    from playspec.authoring.creating.starters import copy_game, new_game, new_mod

    if original is not None and base is not None:
        raise UsageError("Give --from for a game, or --mod-of for a mod, but not both.")
    if (game := base if original is None else original) is None:
        made = new_game(name)
    else:
        make = new_mod if original is None else copy_game
        made = make(name, game, GameOptions(game, plugins=plugin).blueprint())
    for path in made.files[:_MOST_LISTED]:
        say(f"Wrote {path}")
    if len(made.files) > _MOST_LISTED:
        say(f"and {len(made.files) - _MOST_LISTED} more files")
    arguments = shlex.join([*made.arguments, *(w for p in plugin or () for w in ("--plugin", p))])
    say(f"\nTry it:\n  playspec test {arguments}\n  playspec play {arguments}")
