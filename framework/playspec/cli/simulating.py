"""simulate, and what it shares with compare and sweep."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from playspec.cli.options import GameOptions, Json, PlayOptions, saying_how_to_repeat
from playspec.cli.output import say_json
from playspec.cli.progress import progress_bar
from playspec.errors import UsageError


@dataclass(frozen=True)
class RunOptions:
    """How many games, where they are played, and what is written. The lab takes the same names."""

    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 1000
    jobs: Annotated[
        int, typer.Option(min=1, metavar="N", help="Threads. Results do not depend on it.")
    ] = 1
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a row for each game to this .csv or .jsonl file."),
    ] = None
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML page with charts here.")
    ] = None


def simulate(
    chosen: GameOptions,
    play: PlayOptions,
    run: RunOptions,
    profile: Annotated[
        bool, typer.Option("--profile", help="Show which rules take the time, instead.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play many games, and report who wins, how, and what stands out."""
    from playspec import lab

    if profile:
        return _profile(chosen, play, run, as_json)
    carry_out(partial(lab.simulate, chosen.load()), [chosen], play, run, as_json=as_json)


def _profile(chosen: GameOptions, play: PlayOptions, run: RunOptions, as_json: bool) -> None:
    from playspec.cli.printing_results import say_profile
    from playspec.lab.simulation.profiling import profile

    if play.bots or run != RunOptions(run.games):
        raise UsageError("--profile takes no --bot, --jobs, --scheduler, --out or --report.")
    with saying_how_to_repeat(chosen, play):
        found = profile(chosen.load(), run.games, seed=play.seed, reflexes=play.reflexes)
    (say_json if as_json else say_profile)(found)


def carry_out(
    playtest: Callable[..., dict[str, Any]],
    sides: list[GameOptions],
    play: PlayOptions,
    run: RunOptions,
    *,
    as_json: bool,
) -> None:
    """Whatever has finished is reported, also after a fault or Ctrl-C."""
    from playspec.cli.printing_results import complain_about, say_results
    from playspec.lab import ClusterError, Interrupted

    options = asdict(play) | asdict(run) | {"bots": play.bots or "random"}
    stop: ClusterError | Interrupted | None = None
    try:
        with progress_bar(run.games) as advance:
            results = playtest(**options, progress=advance)
    except (ClusterError, Interrupted) as error:
        results, stop = error.results, error
    (say_json if as_json else say_results)(results)
    complain_about(results, sides, play)
    if stop:
        raise stop
    if results["faulted"]:
        raise typer.Exit(1)
