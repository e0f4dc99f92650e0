"""Gathers the commands, and turns errors into messages and exit codes."""

from __future__ import annotations

import io
import sys

import typer

from playspec.cli import (
    comparing,
    creating,
    inspecting,
    playing,
    running,
    serving,
    simulating,
    testing,
    validating,
)
from playspec.cli.output import complain
from playspec.errors import PlayspecError, UsageError

app = typer.Typer(
    help="Tabletop games as data: write, test, simulate and play them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(inspecting.list_games)
app.command()(inspecting.show)
app.command()(inspecting.plugins)
app.command()(creating.new)
app.command()(validating.validate)
app.command()(testing.test)
app.command()(running.run)
app.command()(running.replay)
app.command()(simulating.simulate)
app.command()(comparing.compare)
app.command()(comparing.sweep)
app.command()(playing.play)
app.command()(serving.serve)


def main(arguments: list[str] | None = None) -> None:
    """Exits with 1 for a fault in the user's files, 2 for a wrong call, and 130 after Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="playspec")
    except PlayspecError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
