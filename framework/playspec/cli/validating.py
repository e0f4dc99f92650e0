"""validate."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import GameName, GameOptions, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import say, say_json
from playspec.engine.blueprint import Blueprint
from playspec.errors import PluginError, Problem, Source, SpecError
from playspec.files import read_source
from playspec.spec.idle import stray_parts
from playspec.spec.library import Library

Watch = Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")]


def at_each_count(blueprint: Blueprint) -> list[Blueprint]:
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
    watch: Watch = False,
) -> None:
    """Report every error and warning, at every number of players unless one is given."""
    choice = GameOptions(game, players, mod, settings, plugin)
    report = partial(_report_json if as_json else _report, choice)
    if watch:
        from playspec.cli import watching

        watching.watch(choice, report)
    else:
        report()


def _report(choice: GameOptions) -> None:
    blueprint, warnings = _check(choice)
    for each in warnings:
        say(f"{replace(each, message=f'Warning: {each.message}')}\n")
    name = " + ".join([blueprint.spec.name, *blueprint.spec.mods])
    count = f", with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else ""
    say(f"{name} is valid{count}.")


def _report_json(choice: GameOptions) -> None:
    problems: Iterable[Problem] = ()
    warnings: list[Problem] = []
    try:
        _, warnings = _check(choice)
    except SpecError as error:
        problems = error.problems
    except PluginError as error:
        problems = [Problem(str(error), None, "plugin")]
    found = {"problems": [*map(_as_data, problems)], "warnings": [*map(_as_data, warnings)]}
    say_json({"valid": not problems} | found)
    if problems:
        raise typer.Exit(1)


def _check(choice: GameOptions) -> tuple[Blueprint, list[Problem]]:
    from playspec.table.hints import check_layout

    blueprint = choice.blueprint()
    for each in (counts := at_each_count(blueprint)):
        each.description  # noqa: B018 - compiling is the check
    check_layout(counts[-1])
    return blueprint, warnings_for(choice.game, blueprint)


def warnings_for(game: str, blueprint: Blueprint) -> list[Problem]:
    from playspec.dsl.warnings import find_warnings

    library = Library(blueprint.available)
    mods = _readable(library.mods(game).values())
    folder = library.game_file(game).parent
    scenarios, nearby = (
        _readable(sorted(folder.glob(each))) for each in ("scenarios/*.yaml", "*.yaml")
    )
    found = find_warnings(blueprint.spec, blueprint.plugins, mods, scenarios)
    return [*stray_parts(blueprint.sources, nearby), *found]


def _readable(paths: Iterable[Path]) -> list[Source]:
    sources = []
    for path in filter(Path.is_file, paths):
        with suppress(SpecError):  # it is reported when it is used
            sources.append(read_source(path))
    return sources


def _as_data(problem: Problem) -> dict[str, object]:
    where = problem.where
    file, line, column = (where.source.path, where.line, where.column) if where else (None,) * 3
    place = {"file": file, "line": line, "column": column}
    return {"code": problem.code, **place, "message": problem.message}
