"""validate."""

from __future__ import annotations

from dataclasses import replace

import typer

from playspec.cli.options import Choice, GameName, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import say, say_json
from playspec.engine.blueprint import Blueprint
from playspec.errors import Problem, SpecError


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
) -> None:
    """Report every schema and type error, at every number of players unless one is given."""
    problems: list[Problem] = []
    try:
        blueprint = Choice(game, players, mod, settings, plugin).blueprint()
        for each in at_each_count(blueprint):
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
