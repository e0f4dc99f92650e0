"""validate and test."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import Choice, GameName, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import say, say_json
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.errors import Problem, SpecError, UsageError
from playspec.files import shown_path
from playspec.lab.battery import Battery
from playspec.lab.scenario_files import read_scenarios
from playspec.lab.scenarios import Setting, run_scenarios
from playspec.lab.verdict import Verdict
from playspec.spec.library import Library


def _at_each_count(blueprint: Blueprint) -> list[Blueprint]:
    if blueprint.players is not None:
        return [blueprint]
    return [replace(blueprint, players=seats) for seats in blueprint.spec.seats]


def validate(
    game: GameName,
    players: Players = None,
    mod: Mods = None,
    settings: Settings = None,
    plugin: PluginNames = None,
    as_json: Json = False,
) -> None:
    """Report every schema and type error, at every number of players unless one is given."""
    problems: list[Problem] = []
    try:
        blueprint = Choice(game, players, mod, settings, plugin).blueprint()
        for each in _at_each_count(blueprint):
            each.description  # noqa: B018 - compiling is the check
    except SpecError as error:
        if not as_json:
            raise
        problems += error.problems
    if not as_json:
        return say(f"{' + '.join([blueprint.spec.name, *blueprint.spec.mods])} is valid.")
    say_json({"valid": not problems, "problems": [_as_data(problem) for problem in problems]})
    raise typer.Exit(bool(problems))


def _as_data(problem: Problem) -> dict[str, object]:
    where = problem.where
    file, line, column = (where.source.path, where.line, where.column) if where else (None,) * 3
    return {"file": file, "line": line, "column": column, "message": problem.message}


def test(
    game: GameName,
    players: Players = None,
    mod: Mods = None,
    settings: Settings = None,
    plugin: PluginNames = None,
    scenario: Annotated[
        list[Path] | None,
        typer.Option(help="Run just this scenario file, with the flags added to it. Repeatable."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Run a game's scenarios as written, then the checks that every game must pass."""
    choice = Choice(game, players, mod, settings, plugin)
    blueprint = choice.blueprint()
    blueprint.description  # noqa: B018 - an error in the game is said once, not for each scenario
    setting = Setting(game, blueprint.available)
    if scenario:
        setting = Setting(game, blueprint.available, players, (*(mod or ()),), choice.parameters)
    folder = Library(blueprint.available).game_file(game).parent / "scenarios"
    verdicts = []
    for verdict in _verdicts(
        setting, scenario or sorted(folder.glob("*.yaml")), None if scenario else blueprint
    ):
        verdicts.append(verdict)
        if not as_json:
            say(f"{'FAIL' if verdict.failure else 'ok  '}  {verdict.name}  ({verdict.where})")
            if verdict.failure:
                say(textwrap.indent(verdict.failure, "      "))
    failed = sum(each.failure is not None for each in verdicts)
    if as_json:
        results = [asdict(each) for each in verdicts]
        say_json({"passed": len(verdicts) - failed, "failed": failed, "results": results})
    else:
        say(f"\n{len(verdicts) - failed} passed, {failed} failed")
    raise typer.Exit(bool(failed))


def _verdicts(setting: Setting, files: list[Path], battery: Blueprint | None) -> Iterator[Verdict]:
    scenarios = []
    for path in files:
        try:
            scenarios += list(read_scenarios(path))
        except (SpecError, UsageError) as error:
            yield Verdict("the file reads", shown_path(path), str(error))
    yield from run_scenarios(setting, scenarios)
    for each in _at_each_count(battery) if battery else ():
        yield from Battery(Game(each)).run()
