"""balance, tune, ladder and matchups."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.comparing import read_ranges
from playspec.cli.options import GameOptions, Json, PlayOptions
from playspec.cli.simulating import Jobs, Minutes, Report, RunOptions, Scheduler, carry_out


def balance(
    chosen: GameOptions,
    kind: Annotated[
        str, typer.Option("--kind", metavar="KIND", help="The kind of item, such as Card.")
    ],
    play: PlayOptions,
    run: RunOptions,
    item: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Price only this item. Repeatable.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="WAY", help="give, swap or withhold. The default is what suits."),
    ] = None,
    place: Annotated[
        str | None,
        typer.Option(metavar="FIELD", help="The players' place that it goes to, such as hand."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Find what each item is worth, by playing the same positions with it and without it."""
    from playspec import lab

    playtest = partial(lab.balance, chosen.load(), kind, items=item or None, by=by, place=place)
    carry_out(playtest, [chosen], play, run.keywords, as_json=as_json)


def tune(
    chosen: GameOptions,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="A parameter or an item.field, and values: 1..5, 10..50:10 or a,b,c. Repeatable.",
        ),
    ],
    play: PlayOptions,
    aim: Annotated[
        list[str] | None,
        typer.Option(
            "--aim",
            metavar="AIM",
            help="fair (the default), or as in moves=60, score=40..50, wins=55% or METRIC=3. "
            "Repeatable.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="For each try.")] = 1000,
    tries: Annotated[int, typer.Option(min=1, metavar="N", help="The most settings to try.")] = 30,
    minutes: Minutes = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the result as a mod to this file.")
    ] = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Search for the figures that meet your aims, and write them as a mod."""
    from playspec import lab

    ranges = read_ranges(vary)
    playtest = partial(lab.tune, chosen.load(), ranges, aim or ["fair"], tries=tries, out=out)
    keywords = {"games": games, "minutes": minutes, "jobs": jobs, "scheduler": scheduler}
    carry_out(playtest, [chosen], play, keywords | {"report": report}, as_json=as_json)


def ladder(chosen: GameOptions, play: PlayOptions, run: RunOptions, as_json: Json = False) -> None:
    """Rate any number of bots, to see how much skill matters. Give --bot for each.

    Unless --games is given, each pair plays 50 deals from both sides.
    """
    from playspec import lab

    carry_out(partial(lab.ladder, chosen.load()), [chosen], play, run.keywords, as_json=as_json)


def matchups(
    chosen: GameOptions,
    play: PlayOptions,
    run: RunOptions,
    lists: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DECK]...", help="Files or names. The default is the game's own."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Play each deck against each other one.

    Unless --games is given, each pair plays 500 deals from both sides.
    """
    from playspec import lab

    playtest = partial(lab.matchups, chosen.load(), lists or None)
    carry_out(playtest, [chosen], play, run.keywords, as_json=as_json)
