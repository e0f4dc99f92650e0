"""The `serve` command."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from playspec.cli import options as o
from playspec.cli.output import say
from playspec.engine.blueprint import Blueprint
from playspec.engine.observing.events import Decision
from playspec.engine.series import check_series
from playspec.engine.state import State
from playspec.extras import require_extra
from playspec.model.game import Model


def _report(text: str) -> None:
    say(text)
    sys.stdout.flush()


def _rulebook(model: Model) -> object:
    from playspec.authoring.describing.reference import reference
    from playspec.authoring.describing.rulebook import rulebook

    return msgspec.to_builtins([rulebook(model, {}), reference(model, {})])


def _save_scenario(path: Path, state: State, moves: Sequence[Decision]) -> None:
    from playspec.authoring.creating.scenario_writer import save_position

    save_position(path, f"After {len(moves)} moves", state, moves)


def _changes(before: Blueprint, after: Blueprint) -> list[str]:
    from playspec.authoring.describing.changes import changes

    return changes(before.model, after.model)


def serve(
    series: o.SeriesOptions,
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="Offer only this game. A folder reloads when saved."),
    ] = None,
    mod: Annotated[
        list[str] | None,
        typer.Option("--mod", metavar="MOD", help="A mod to offer, ticked already. Repeatable."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")
    ] = 8000,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets other machines in."
        ),
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A host name that visitors may use. Repeatable."),
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve HTTPS, with this PEM certificate.")
    ] = None,
    private_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its key, if that is in another file.")
    ] = None,
    database: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where tables are kept, if not in your data folder."),
    ] = None,
    most_tables: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many tables may be kept.")
    ] = 500,
    think: Annotated[
        float,
        typer.Option(min=0.01, max=60, metavar="SECONDS", help="How long a bot takes over a move."),
    ] = 0.5,
    count_in: Annotated[
        float,
        typer.Option(min=0, max=60, metavar="SECONDS", help="The warning before a clock starts."),
    ] = 3,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="Another bot for the lobby. Repeatable.")
    ] = None,
    plugin: o.PluginNames = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, metavar="N", help="Deal every table from this seed."),
    ] = None,
) -> None:
    """Play in the browser, with friends and bots."""
    require_extra("serve", "The browser table", "starlette", "uvicorn", "websockets")
    from playspec.table.browser import server
    from playspec.table.browser.settings import Settings

    check_series(series.series, series.until)
    settings = Settings(
        game=game,
        mods=mod or (),
        **vars(series),
        host=host,
        port=port,
        allowed_hosts=allow_host or (),
        certificate=certificate,
        private_key=private_key,
        database=database,
        most_tables=most_tables,
        think=think,
        count_in=count_in,
        bots=bot or (),
        plugins=tuple(plugin or ()),
        seed=seed,
        write_rulebook=_rulebook,
        write_changes=_changes,
        save_scenario=_save_scenario,
        report=_report,
    )
    with suppress(KeyboardInterrupt):
        server.serve(settings)
