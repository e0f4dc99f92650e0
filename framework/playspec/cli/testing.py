"""test."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from playspec.cli.options import GameName, GameOptions, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import say, say_json, say_wrapped
from playspec.cli.watching import watch
from playspec.errors import UsageError
from playspec.lab.testing.verdict import Verdict

if TYPE_CHECKING:
    from playspec.lab.testing.coverage import Coverage


def test(
    game: GameName,
    scenario: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SCENARIO]...", help="Run just these files, with the flags added."),
    ] = None,
    players: Players = None,
    mod: Mods = None,
    settings: Settings = None,
    plugin: PluginNames = None,
    with_coverage: Annotated[
        bool, typer.Option("--coverage", help="Name the rules, branches and cards never reached.")
    ] = False,
    all_mods: Annotated[
        bool, typer.Option("--all-mods", help="Also play the combinations of the game's mods.")
    ] = False,
    games: Annotated[
        int, typer.Option(min=1, max=10**9, help="Random games for each number of players.")
    ] = 200,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Decides those games.")] = 0,
    is_watching: Annotated[
        bool, typer.Option("--watch", help="Run again whenever a file is saved.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Run a game's scenarios as written, then the checks that every game must pass."""
    from playspec.lab.testing.coverage import Coverage
    from playspec.lab.testing.suite import Examination

    if scenario and all_mods:
        raise UsageError("Give scenario files or --all-mods, but not both.")
    choice = GameOptions(game, players, mod, settings, plugin)

    def run() -> None:
        blueprint, coverage = choice.blueprint(), Coverage() if with_coverage else None
        blueprint.description  # noqa: B018 - an error in the game is said once, not for each scenario
        tests = Examination(game, mod or (), blueprint, games, seed, coverage)
        verdicts = chain(
            tests.own_scenarios(), tests.battery(), tests.all_mods() if all_mods else ()
        )
        _report(tests.given_scenarios(scenario) if scenario else verdicts, coverage, as_json)

    if is_watching:
        return watch(choice, run, scenario or ())
    run()


def _line_of(verdict: Verdict) -> tuple[str, bool, str]:
    """A check has one line for all the numbers of players at which it went the same way."""
    is_check = re.fullmatch(r"\d+ players?", verdict.where)
    return verdict.name, verdict.failure is not None, "" if is_check else verdict.where


def _report(verdicts: Iterable[Verdict], coverage: Coverage | None, as_json: bool) -> None:
    results = []
    for (name, has_failed, _), run in groupby(verdicts, _line_of):
        alike = [asdict(verdict) for verdict in run]
        results += alike
        if not as_json:
            where = re.sub(r" players?(?=, \d)", "", ", ".join(each["where"] for each in alike))
            say(f"{'FAIL' if has_failed else 'ok  '}  {name}  ({where})")
    failed = sum(each["failure"] is not None for each in results)
    report: dict[str, Any] = {"passed": len(results) - failed, "failed": failed, "results": results}
    if coverage:
        report["coverage"] = coverage.report()
    if as_json:
        say_json(report)
    else:
        if coverage:
            _say_coverage(report["coverage"])
        _say_failures([each for each in results if each["failure"]])
        say(f"\n{len(results) - failed} passed, {failed} failed")
    raise typer.Exit(bool(failed))


def _say_failures(failures: list[dict[str, Any]]) -> None:
    """Last, so that they stay on the screen; and once, if several numbers of players met one."""
    for _, alike in groupby(failures, lambda f: (f["name"], f["failure"].split("\n")[0])):
        each = next(alike)
        say(f"\nFAIL  {each['name']}  ({each['where']})")
        say(textwrap.indent(each["failure"], "      "))


def _say_coverage(report: dict[str, Any]) -> None:
    for group in ("rules", "branches", "cards"):
        total, missed = report[group]["total"], report[group]["missed"]
        say(f"\n{group.capitalize()}: {total - len(missed)} of {total} reached.")
        if missed:
            say("  Never reached:")
        if group == "cards":
            for kind, cards in groupby(missed, lambda card: card["about"]):
                say_wrapped(f"{kind}: {', '.join(card['name'] for card in cards)}", 4)
        for part in missed if group != "cards" else ():
            what = f"{part['about']} {part['name']}"
            if group == "branches":
                what = f"{part['about']} in {part['name']}: {textwrap.shorten(part['text'], 60)}"
            say(f"    {what}  ({part['file']}:{part['line']})")
        if group == "rules" and report["uncounted"]:
            say_wrapped(f"Values that cannot be counted: {', '.join(report['uncounted'])}", 2)
