"""test."""

from __future__ import annotations

from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import GameOptions, Json, Watch
from playspec.cli.output import say_json, warn_of
from playspec.cli.watching import run_or_watch
from playspec.errors import UsageError


def test(
    chosen: GameOptions,
    scenarios: Annotated[
        list[Path] | None,
        typer.Argument(metavar="SCENARIO", help="Run just these files, with the flags added."),
    ] = None,
    with_coverage: Annotated[
        bool, typer.Option("--coverage", help="Name the rules, branches and items never reached.")
    ] = False,
    all_mods: Annotated[
        bool, typer.Option("--all-mods", help="Also play the combinations of the game's mods.")
    ] = False,
    games: Annotated[
        int,
        typer.Option(
            min=1, max=10**9, metavar="N", help="Random games for each number of players."
        ),
    ] = 200,
    seed: Annotated[
        int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Decides those games.")
    ] = 0,
    watch: Watch = False,
    as_json: Json = False,
) -> None:
    """Run a game's scenarios, and the checks that every game gets."""
    from playspec.authoring.testing.coverage import Coverage
    from playspec.authoring.testing.suite import Suite
    from playspec.cli.printing_verdicts import say_verdicts

    if scenarios and all_mods:
        raise UsageError("Give scenario files or --all-mods, but not both.")

    def run() -> None:
        coverage = Coverage() if with_coverage else None
        suite = Suite(chosen.game, chosen.mods or (), chosen.blueprint(), games, seed, coverage)
        warn_of([] if scenarios else suite.warnings())
        whole = chain(suite.own_scenarios(), suite.battery(), suite.all_mods() if all_mods else ())
        pending = suite.given_scenarios(scenarios) if scenarios else whole
        verdicts = list(pending) if as_json else say_verdicts(pending, coverage)
        failed = sum(each.failure is not None for each in verdicts)
        if as_json:
            report = {"passed": len(verdicts) - failed, "failed": failed}
            results = [asdict(each) for each in verdicts]
            say_json({**report, "results": results, "coverage": coverage and coverage.report()})
        if failed:
            raise typer.Exit(1)

    run_or_watch(chosen, run, scenarios or (), is_watching=watch, as_json=as_json)
