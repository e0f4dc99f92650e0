"""test."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import Choice, GameName, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import say, say_json
from playspec.cli.validating import at_each_count
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.errors import SpecError, UsageError
from playspec.files import shown_path
from playspec.lab.battery import Battery
from playspec.lab.scenario_files import read_scenarios
from playspec.lab.scenarios import Setting, run_scenarios
from playspec.lab.verdict import Verdict
from playspec.spec.library import Library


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
    for each in at_each_count(battery) if battery else ():
        yield from Battery(Game(each)).run()
