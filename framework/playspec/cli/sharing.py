"""pack, install and uninstall."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import PluginNames, command_line
from playspec.cli.output import say
from playspec.engine.naming import counted
from playspec.errors import PlayspecError, UsageError
from playspec.files import written_whole
from playspec.packs import store
from playspec.packs.label import is_pack


def pack(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A game's folder, or a mod's file.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The .zip to write. The default is NAME.zip."),
    ] = None,
    plugin: PluginNames = None,
) -> None:
    """Put a game or a mod in one file, with its tables and pictures."""
    from playspec.authoring.packing import make_pack

    if out and not is_pack(out):
        raise UsageError(f"The name of a pack ends in .zip, unlike {out}.")
    made = make_pack(path, plugin or ())
    with written_whole(out := out or Path(f"{made.label.name}.zip"), binary=True) as file:
        file.write(made.as_bytes())
    say(f"Wrote {out}: {made.label}, in {counted(len(made.files), 'file')}.")
    if books := [name for name in made.files if name.lower().endswith(".xlsx")]:
        say(f"These go in whole, with every sheet, hidden ones too: {', '.join(books)}")
    if made.plugins:
        say(f"It has Python, which whoever installs it must agree to: {', '.join(made.plugins)}")


def install(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .zip from playspec pack.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace an earlier version without asking.")
    ] = False,
    trust: Annotated[
        bool, typer.Option("--trust", help="Let its Python run, if it has any, without asking.")
    ] = False,
) -> None:
    """Install a pack, for every command and the lobby."""
    from playspec.authoring import installing
    from playspec.packs.archive import opened

    if file.is_file() and not is_pack(file):
        raise UsageError(
            f"The name of a pack ends in .zip, unlike {file}. `playspec pack` makes one."
        )
    given, _ = opened(file)
    label = given.label
    installing.refuse_taken_names(given)
    if installing.is_installed_as_it_is(given):
        return say(f"This version of {label} is installed already.")
    if store.folder_for(label).exists() and not replace:
        _confirm(f"Another version of {label} is installed.", "Replace it?", "--replace")
    if given.plugins and not trust:
        warning = (
            "This pack has Python in it, which could do anything on this computer: "
            f"{', '.join(given.plugins)}."
        )
        _confirm(warning, "Do you trust its author, and let it run?", "--trust")
    has_its_game = installing.install(file)
    game = {"": label.name, "any": "GAME"}.get(label.extends, label.extends)
    line = command_line("play", game, {"--mod": [label.name] * (label.kind == "mod")})
    say(f"Installed {label}. Find it in `playspec serve`, or try: {line}")
    if not has_its_game:
        say(f"Its rules were not checked, since the game {game} is not installed.")


def _confirm(fact: str, question: str, flag: str) -> None:
    """Only a person's answer counts, and not whatever a script has on its input."""
    if not sys.stdin.isatty():
        raise PlayspecError(f"{fact} Nothing was installed. To go ahead, add {flag}.")
    say(fact)
    if not typer.confirm(question):
        raise PlayspecError("Nothing was installed.")


def uninstall(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An installed game or mod.")],
) -> None:
    """Remove an installed pack. Records and tables keep their own copy of its rules."""
    from playspec.authoring.installing import installed_as

    store.remove(label := installed_as(name))
    say(f"Removed {label}.")
