"""What `validate` finds in a game without playing it."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from playspec.authoring.testing.scenario_reader import scenario_files
from playspec.compiler.program import secrets_shown
from playspec.engine.artwork import artwork_warnings, folders_of
from playspec.engine.blueprint import Blueprint
from playspec.errors import Problem, Source, SpecError
from playspec.files import read_source
from playspec.model.game import Model
from playspec.spec.idle import stray_parts
from playspec.spec.library import Library


def at_each_count(blueprint: Blueprint) -> list[Blueprint]:
    """For every number of players, unless one was asked for."""
    if blueprint.players is not None:
        return [blueprint]
    return [replace(blueprint, players=seats) for seats in blueprint.spec.seats]


def warnings_for(
    game: str | Path, blueprint: Blueprint, model: Model | None = None
) -> list[Problem]:
    """Given the blueprint's `model`, for any number of players, it compiles nothing."""
    from playspec.dsl.warnings import find_warnings

    library = Library(blueprint.available)
    mods = _readable(library.mods(game).values())
    folder = library.game_file(game).parent
    scenarios = _readable(scenario_files(folder / "scenarios"))
    nearby = _readable(sorted(folder.glob("[!.]*.yaml")))
    found = find_warnings(blueprint.spec, blueprint.plugins, mods, scenarios, secrets_shown)
    model = model or at_each_count(blueprint)[0].model
    of_art = artwork_warnings(model, folders_of(blueprint.sources), blueprint.files)
    return [*blueprint.warnings_of(model), *stray_parts(blueprint.sources, nearby), *found, *of_art]


def _readable(paths: Iterable[Path]) -> list[Source]:
    sources = []
    for path in filter(Path.is_file, paths):
        with suppress(SpecError):  # it is reported when it is used
            sources.append(read_source(path))
    return sources
