"""Gathers the commands, and turns errors into messages and exit codes."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from playspec import progress
from playspec.cli import (
    balancing,
    comparing,
    creating,
    editing,
    listing,
    playing,
    printing,
    running,
    serving,
    sharing,
    showing,
    simulating,
    testing,
    training,
    validating,
)
from playspec.cli.output import complain, say
from playspec.cli.progress import spinner
from playspec.cli.registering import as_command
from playspec.errors import PlayspecError, UsageError

app = typer.Typer(
    help="Tabletop games as data: write, test, simulate and play them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _say_version(is_asked: bool) -> None:
    if is_asked:
        from importlib import metadata  # slow to import

        say(f"playspec {metadata.version('playspec')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_say_version, is_eager=True, help="Say the version."),
    ] = False,
) -> None:
    pass


_COMMANDS: dict[str, Callable[..., None]] = {
    "list": listing.list_games,
    "plugins": listing.list_plugins,
    "show": showing.show,
    "new": creating.new,
    "validate": validating.validate,
    "test": testing.test,
    "run": running.run,
    "replay": running.replay,
    "simulate": simulating.simulate,
    "compare": comparing.compare,
    "sweep": comparing.sweep,
    "balance": balancing.balance,
    "tune": balancing.tune,
    "ladder": balancing.ladder,
    "matchups": balancing.matchups,
    "train": training.train,
    "play": playing.play,
    "serve": serving.serve,
    "print": printing.print_game,
    "lsp": editing.lsp,
    "pack": sharing.pack,
    "install": sharing.install,
    "uninstall": sharing.uninstall,
}
for name, function in _COMMANDS.items():
    app.command(name)(as_command(function))


def main(arguments: list[str] | None = None) -> None:
    """Exits with 1 for a fault in the user's files, 2 for a wrong call, and 130 after Ctrl-C."""
    if arguments is None:  # a process of its own, in which all that is imported stays to the end
        gc.freeze()
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed, as by `>&-`
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe would get the system's code page, which few programs now expect.
            keeps_its_own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(
                encoding=None if keeps_its_own else "utf-8", errors="backslashreplace"
            )
    progress.display.set(spinner)
    try:
        try:
            app(arguments, prog_name="playspec")
        finally:
            sys.stdout.flush()
    except PlayspecError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:  # such as a full disk behind stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the next flush would fail as well
        if not isinstance(error, BrokenPipeError):  # whose reader has had enough
            complain(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
        sys.exit(1)
