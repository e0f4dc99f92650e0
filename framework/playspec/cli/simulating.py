"""simulate, and what it shares with compare and sweep."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Annotated, Any

import typer

from playspec.cli import options as o
from playspec.cli.output import complain, say, say_json, say_table, say_wrapped
from playspec.errors import Fault, UsageError
from playspec.extras import require_extra

Games = Annotated[int, typer.Option(min=1, max=10**15, help="How many games.")]
Jobs = Annotated[int, typer.Option(min=1, max=256, help="Threads. Results do not depend on it.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Out = Annotated[
    Path | None, typer.Option(help="Write a row for each game here: CSV, or JSON Lines for .jsonl.")
]
Report = Annotated[Path | None, typer.Option(help="Write an HTML page with charts here.")]

_FAULTS_SHOWN = 5
_LINES_SHOWN = 15
_ROOMY_COLUMNS = 100


def simulate(
    game: o.GameName,
    games: Games = 1000,
    players: o.Players = None,
    mod: o.Mods = None,
    settings: o.Settings = None,
    plugin: o.PluginNames = None,
    seed: o.Seed = None,
    bot: o.Bots = None,
    reflex: o.Reflexes = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: Out = None,
    report: Report = None,
    profile: Annotated[
        bool, typer.Option("--profile", help="Show which rules take the time, instead.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Play many games, and report who wins, how, and what stands out."""
    from playspec import lab

    choice = o.GameOptions(game, players, mod, settings, plugin)
    if profile and (set(bot or ()) - {"random"} or scheduler or out or report):
        raise UsageError("--profile takes no --bot, --scheduler, --out or --report.")
    loaded = choice.load()
    if profile:
        with choice.saying_how_to_repeat(None, reflex):
            timings = lab.profile(loaded, games, seed=seed, reflexes=reflex)
        return say_json(timings) if as_json else _print_profile(timings)
    bots = o.bot_for_each_seat(bot, loaded.players)
    run = partial(lab.simulate, loaded, games, seed=seed, bots=bots, reflexes=reflex, jobs=jobs)
    run = partial(run, scheduler=scheduler, out=out, report=report)
    run_and_tell(run, games, lambda *_: choice, reflex, as_json=as_json)


def run_and_tell(
    run: Callable[..., dict[str, Any]],
    games: int,
    choice_of: Callable[[int, dict[str, Any]], o.GameOptions],
    reflexes: list[str] | None,
    *,
    as_json: bool,
) -> None:
    """`choice_of` gives the command line's words for a setup, from its number and figures."""
    from playspec.lab import BrokenOff, Interrupted
    from playspec.lab.reporting.sentences import summaries, warnings

    stop: BrokenOff | Interrupted | None = None
    try:
        with _progress(games) as advance:
            results = run(progress=advance)
    except (BrokenOff, Interrupted) as error:
        results, stop = error.results, error
    if as_json:
        say_json(results)
    else:
        _print_results(results)
    try:
        require_extra("lab", "Working out intervals and findings", "numpy", "scipy")
    except UsageError as hint:
        complain(str(hint))
    for warning in warnings(results):
        complain(f"\n{warning}")
    faults = [
        (choice_of(n, each), f) for n, each in enumerate(summaries(results)) for f in each["faults"]
    ]
    for choice, fault in faults[:_FAULTS_SHOWN]:
        _complain_of(fault, choice, reflexes)
    if len(faults) > _FAULTS_SHOWN:
        complain(f"\n--json lists the other faults: {len(faults) - _FAULTS_SHOWN} more.")
    if stop:
        raise stop
    if faults:
        raise typer.Exit(1)


def _complain_of(fault: dict[str, Any], choice: o.GameOptions, reflexes: list[str] | None) -> None:
    from playspec.lab.statistics import formatting

    first, games = fault["first"][0], formatting.counted(fault["count"], "game")
    bots = None if set(first["bots"]) == {"random"} else first["bots"]
    try:
        with choice.saying_how_to_repeat(bots, reflexes):
            raise Fault(
                f"\n{fault['message']}\nIn {games}. {formatting.seeds(fault)}", first["seed"]
            )
    except Fault as explained:
        complain(str(explained))


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        yield partial(progress.advance, progress.add_task("Playing", total=games))


def _fitted(row: list[str]) -> list[str]:
    """In a narrow terminal, figures are written tighter so that each stays on one line."""
    if not sys.stdout.isatty() or shutil.get_terminal_size().columns >= _ROOMY_COLUMNS:
        return row
    figures = (cell.replace(" ± ", "±") for cell in row[1:])
    return [row[0], *(cell.replace(" to ", "-") if "% (" in cell else cell for cell in figures)]


def _print_results(results: dict[str, Any]) -> None:
    from playspec.lab.reporting.sentences import heading, verdicts
    from playspec.lab.reporting.tables import sections

    say(", ".join(heading(results)))
    if "findings" in results:
        say("Brackets and ± are 95% confidence intervals.")
    for section in sections(results):
        say()
        say_table(section.header, [*map(_fitted, section.rows)], numeric=True)
        if section.note:
            say_wrapped(section.note, 0)
    if "findings" in results and results["games"]:
        lines, note = verdicts(results)
        say("\nFindings")
        for line in lines:
            say_wrapped(f"- {line}", 0)
        say_wrapped(note, 0)


def _print_profile(timings: dict[str, Any]) -> None:
    title = " + ".join([timings["game"], *timings["mods"]])
    say(f"{title}, {timings['games']:,} random games, {timings['samples']:,} samples\n")
    rows = [
        [
            f"{each['share']:6.1%}",
            f"{'/'.join(PurePath(each['file']).parts[-2:])}:{each['line']}",
            each["rule"],
            each["text"],
        ]
        for each in timings["lines"][:_LINES_SHOWN]
    ]
    say_table(["  Time", "Line", "Rule", "Text"], rows)
