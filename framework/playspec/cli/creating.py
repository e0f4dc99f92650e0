"""new."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playspec.cli.options import GameOptions, PluginNames
from playspec.cli.output import say, say_table, warn_of
from playspec.engine.naming import counted
from playspec.errors import UsageError
from playspec.shell import as_typed

if TYPE_CHECKING:
    from playspec.authoring.creating.starters import Starter

_MOST_LISTED = 12


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The name of the game or mod.")],
    original: Annotated[
        str | None, typer.Option("--from", metavar="GAME", help="Start from a copy of this game.")
    ] = None,
    base: Annotated[
        str | None, typer.Option("--mod-of", metavar="GAME", help="Make a mod of this game.")
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            "--from-table",
            metavar="FILE",
            help="Start from your cards: a .csv or .xlsx file, or FILE#Sheet.",
        ),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="That table's encoding, such as big5.")
    ] = None,
    plugin: PluginNames = None,
) -> None:
    """Make a working game or mod to edit. Nothing is ever overwritten."""
    from playspec.authoring.creating.starters import copy_game, new_game, new_mod

    if original is not None and base is not None:
        raise UsageError("Give --from for a game, or --mod-of for a mod, but not both.")
    if table is not None and (original, base) != (None, None):
        raise UsageError("--from-table makes a game of its own, so it takes no --from or --mod-of.")
    if encoding and table is None:
        raise UsageError("--encoding goes with --from-table.")
    if table is not None:
        made = _from_table(name, table, encoding)
    elif (game := base if original is None else original) is None:
        made = new_game(name)
    else:
        make = new_mod if original is None else copy_game
        made = make(name, game, GameOptions(game, plugins=plugin).blueprint())
    for path in made.files[:_MOST_LISTED]:
        say(f"Wrote {path.as_posix()}")
    if len(made.files) > _MOST_LISTED:
        say(f"and {len(made.files) - _MOST_LISTED} more files")
    arguments = as_typed([*made.arguments, *(w for p in plugin or () for w in ("--plugin", p))])
    say(f"\nTry it:\n  playspec test {arguments}\n  playspec play {arguments}")


def _from_table(folder: Path, table: str, encoding: str | None) -> Starter:
    from playspec.authoring.creating.from_table import new_from_table

    reading = new_from_table(folder, table, encoding)
    different = f", {reading.different:,} of them different" * (reading.different < reading.cards)
    say(f"{table} has {counted(reading.cards, 'card')}{different}.\n")
    say_table(["Column", "Taken for"], [(each.heading, each.meaning) for each in reading.columns])
    say()
    for line in reading.notes:
        say(line)
    for problem in reading.slips[:_MOST_LISTED]:
        say(f"{problem}\n")
    if reading.slips:
        say(
            f"So far those columns are only text, and do nothing. Mend the cells in {table}, "
            f"delete the folder {folder.as_posix()}, and make the game again.\n"
        )
    warn_of(reading.warnings)
    return reading.starter
