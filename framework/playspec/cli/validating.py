"""validate."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import typer

from playspec.cli.options import GameOptions, Json, Watch
from playspec.cli.output import say, say_json
from playspec.cli.watching import run_or_watch
from playspec.engine.blueprint import Blueprint
from playspec.errors import PluginError, Problem, SpecError


def validate(chosen: GameOptions, watch: Watch = False, as_json: Json = False) -> None:
    """Report every error and warning."""
    report = partial(_report_json if as_json else _report, chosen)
    run_or_watch(chosen, report, is_watching=watch, as_json=as_json)


def _report(chosen: GameOptions) -> None:
    from playspec.engine.naming import counted, title_of

    blueprint, warnings = _check(chosen)
    for each in warnings:
        say(f"{each.as_warning()}\n")
    count = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    say(f"{title_of(blueprint.spec.name, blueprint.spec.mods)} is valid{count}.")


def _report_json(chosen: GameOptions) -> None:
    problems: Iterable[Problem] = ()
    warnings: list[Problem] = []
    try:
        _, warnings = _check(chosen)
    except SpecError as error:
        problems = error.problems
    except PluginError as error:
        problems = [Problem(str(error), None, "plugin")]
    found = {"problems": [*map(_as_data, problems)], "warnings": [*map(_as_data, warnings)]}
    say_json({"valid": not problems} | found)
    if problems:
        raise typer.Exit(1)


def _check(chosen: GameOptions) -> tuple[Blueprint, list[Problem]]:
    from playspec.authoring.testing.validation import at_each_count, warnings_for

    blueprint = chosen.blueprint()
    for each in (counts := at_each_count(blueprint)):
        each.model  # noqa: B018 - compiling is the check
    counts[-1].check_layout()
    return blueprint, warnings_for(chosen.game, blueprint)


def _as_data(problem: Problem) -> dict[str, object]:
    where = problem.where
    file, line, column = (where.source.path, where.line, where.column) if where else (None,) * 3
    place = {"file": file, "line": line, "column": column}
    return {"code": problem.code, **place, "message": problem.message}
