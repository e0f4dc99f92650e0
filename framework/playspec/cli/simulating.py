"""simulate."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from playspec.cli import options as o
from playspec.cli.output import say, say_json, say_table
from playspec.engine.game import fresh_seed
from playspec.files import written_whole
from playspec.lab.simulation import Simulation


def simulate(
    game: o.GameName,
    games: Annotated[int, typer.Option(min=1, max=10**15, help="How many games.")] = 1000,
    players: o.Players = None,
    mod: o.Mods = None,
    settings: o.Settings = None,
    plugin: o.PluginNames = None,
    seed: o.Seed = None,
    bot: o.Bots = None,
    reflex: o.Reflexes = None,
    jobs: Annotated[
        int, typer.Option(min=1, max=256, help="Threads. Results do not depend on it.")
    ] = 1,
    out: Annotated[Path | None, typer.Option(help="Write a CSV row for each game here.")] = None,
    as_json: o.Json = False,
) -> None:
    """Play many games, and report wins, scores and length for each seat."""
    choice = o.Choice(game, players, mod, settings, plugin)
    loaded, seed = choice.load(), fresh_seed() if seed is None else seed
    simulation = Simulation(loaded, seed, o.bot_for_each_seat(bot, loaded.players), reflex)
    with (
        choice.saying_how_to_repeat(bot, reflex),
        written_whole(out) if out else nullcontext() as file,
        _progress(games) as advance,
    ):
        summary = simulation.run(games, jobs, file, advance)
    if as_json:
        return say_json(summary)
    _print_summary(summary)


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield int
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        yield partial(progress.advance, progress.add_task("Playing", total=games))


def _figures(spread: dict[str, float], unit: float = 1) -> list[str]:
    low, high = (f"{spread[end] / unit:,.0f}" for end in ("min", "max"))
    return [f"{spread['mean'] / unit:,.2f}", f"{spread['sd'] / unit:,.2f}", f"{low} to {high}"]


def _print_summary(summary: dict[str, Any]) -> None:
    games, players = summary["games"], summary["players"]
    title = " + ".join([summary["game"], *summary["mods"]])
    say(
        f"{title}, {players} player{'s' * (players > 1)}, {games:,} games, seed {summary['seed']}\n"
    )
    rows = [
        [
            f"p{each['seat'] + 1}",
            f"{each['wins']:,}",
            f"{each['wins'] / games:.1%}",
            *_figures(each["score"]),
            f"{each['moves']['mean']:,.1f}",
        ]
        for each in summary["seats"]
    ]
    say_table(["Seat", "Wins", "Share", "Mean score", "SD", "Range", "Moves"], rows, numeric=True)
    say(f"Shared wins: {summary['shared']:,}. Games with no winner: {summary['no_winner']:,}.\n")
    rows = [["moves", *_figures(summary["moves"])]]
    rows += [["seconds", *_figures(summary["time_ms"], 1000)]] if summary["time_ms"] else []
    rows += [[name, *_figures(spread)] for name, spread in summary["metrics"].items()]
    say_table(["Each game", "Mean", "SD", "Range"], rows, numeric=True)
