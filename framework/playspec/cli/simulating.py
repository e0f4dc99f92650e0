"""simulate, and what it shares with the lab's other commands."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from playspec.cli.options import GameOptions, Json, PlayOptions, SeriesOptions, saying_how_to_repeat
from playspec.cli.output import complain, outlasting_the_reader, say_json
from playspec.cli.progress import progress_bar
from playspec.engine.naming import counted
from playspec.errors import UsageError

_WORTH_A_FORECAST = 20  # seconds

Jobs = Annotated[
    int, typer.Option(min=1, metavar="N", help="Threads. Results do not depend on it.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write an HTML page with charts here.")
]
Minutes = Annotated[float | None, typer.Option(metavar="N", help="Play for about this long.")]


@dataclass(frozen=True)
class RunOptions:
    """How many games, where they are played, and what is written. The lab takes the same names."""

    context: typer.Context
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 1000
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="POINTS",
            parser=lambda text: float(text.removesuffix("%")),
            help="Play until each share of wins is known to within so many percentage points.",
        ),
    ] = None
    minutes: Minutes = None
    jobs: Jobs = 1
    scheduler: Scheduler = None
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the results as rows to this .csv or .jsonl file."),
    ] = None
    report: Report = None

    @property
    def keywords(self) -> dict[str, Any]:
        """A number of games that was not given is the lab's to choose."""
        source = self.context.get_parameter_source("games")
        given = {name: each for name, each in vars(self).items() if name != "context"}
        return given | {"games": None if source and source.name == "DEFAULT" else self.games}


def simulate(
    chosen: GameOptions,
    play: PlayOptions,
    run: RunOptions,
    series: SeriesOptions,
    profile: Annotated[
        bool, typer.Option("--profile", help="Show which rules take the time, instead.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play many games, and report who wins, how, and what stands out."""
    from playspec import lab

    if profile and series != SeriesOptions():
        raise UsageError("--profile is of single games, so it takes no --series or --until.")
    if profile:
        return _profile(chosen, play, run, as_json)
    playtest = partial(lab.simulate, chosen.load(), **vars(series))
    carry_out(playtest, [chosen], play, run.keywords, as_json=as_json)


def _profile(chosen: GameOptions, play: PlayOptions, run: RunOptions, as_json: bool) -> None:
    from playspec.cli.printing_results import say_profile
    from playspec.lab.simulation.profiling import profile

    if play.bots or run != RunOptions(run.context, run.games):
        raise UsageError("--profile takes no --bot, and none of the flags of a run but --games.")
    with saying_how_to_repeat(chosen, play):
        found = profile(chosen.load(), run.games, seed=play.seed, reflexes=play.reflexes)
    (say_json if as_json else say_profile)(found)


@outlasting_the_reader()
def carry_out(
    playtest: Callable[..., dict[str, Any]],
    sides: list[GameOptions],
    play: PlayOptions,
    keywords: dict[str, Any],
    *,
    as_json: bool,
) -> None:
    """Whatever has finished is reported, also after a fault or Ctrl-C."""
    from playspec.cli.printing_results import complain_about, say_results
    from playspec.lab.runs import ClusterError, Interrupted, OutputError, Terminated

    def forecast(games: int, seconds: float) -> None:
        set_total(games)
        if keywords.get("precision") or keywords["minutes"] or seconds > _WORTH_A_FORECAST:
            complain(f"This should take about {counted(games, 'game')}, and {_roughly(seconds)}.")

    options = {"seed": play.seed, "reflexes": play.reflexes} | keywords
    options |= {"bots": play.bots} if play.bots else {}
    stop: ClusterError | Interrupted | OutputError | None = None
    try:
        with progress_bar(keywords["games"]) as (advance, set_total):
            results = playtest(**options, progress=advance, forecast=forecast)
    except (ClusterError, Interrupted, OutputError) as error:
        results, stop = error.results, error
    (say_json if as_json else say_results)(results)
    complain_about(results, sides, play)
    if stop:
        raise typer.Exit(128 + stop.by_signal) if isinstance(stop, Terminated) else stop
    if results["faulted"]:
        raise typer.Exit(1)


def _roughly(seconds: float) -> str:
    for unit, size in ("day", 86_400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * size:
            return counted(round(seconds / size), unit)
    return counted(math.ceil(seconds), "second")
