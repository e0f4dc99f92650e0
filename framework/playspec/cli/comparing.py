"""compare and sweep."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from playspec.cli import options as o
from playspec.cli.simulating import Games, Jobs, Out, Report, Scheduler, run_and_tell
from playspec.errors import UsageError

_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})(?:\s*:\s*(-?[0-9]{1,18}))?")
_VARY_FORMS = "--vary takes NAME=1..5, NAME=10..50:10 or NAME=a,b,c"


def compare(
    game: o.GameName,
    mod: Annotated[
        list[str] | None, typer.Option("--mod", help="A mod for the changed side. Repeatable.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="A parameter for the changed side. Repeatable."
        ),
    ] = None,
    base_mod: Annotated[
        list[str] | None, typer.Option(help="A mod for both sides. Repeatable.")
    ] = None,
    base_set: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter for both sides. Repeatable."),
    ] = None,
    games: Games = 1000,
    players: o.Players = None,
    plugin: o.PluginNames = None,
    seed: o.Seed = None,
    bot: o.Bots = None,
    reflex: o.Reflexes = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: Out = None,
    report: Report = None,
    as_json: o.Json = False,
) -> None:
    """Play the same deals with and without a change, and report the differences."""
    from playspec import lab

    mods, values = [*(base_mod or ()), *(mod or ())], [*(base_set or ()), *(settings or ())]
    after = o.GameOptions(game, players, mods, values, plugin)
    changed = after.load()
    before = o.GameOptions(game, changed.players, base_mod, base_set, plugin)
    bots = o.bot_for_each_seat(bot, changed.players)
    run = partial(lab.compare, before.load(), changed, games, seed=seed, bots=bots, reflexes=reflex)
    run = partial(run, jobs=jobs, scheduler=scheduler, out=out, report=report)
    run_and_tell(run, games, lambda n, _: after if n else before, reflex, as_json=as_json)


def sweep(
    game: o.GameName,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="A parameter or players, and values: 1..5, 10..50:10 or a,b,c. Once or twice.",
        ),
    ],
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
    as_json: o.Json = False,
) -> None:
    """Play the same deals for each value of a parameter, or of two."""
    from playspec import lab

    varied = dict(map(_read_vary, vary))
    if len(varied) < len(vary):
        raise UsageError("Give --vary once for each parameter, with all of its values.")
    choice = o.GameOptions(game, players, mod, settings, plugin)

    def choice_of(_: int, summary: dict[str, Any]) -> o.GameOptions:
        values = [f"{name}={value}" for name, value in summary["parameters"].items()]
        return replace(choice, players=summary["players"], settings=values)

    run = partial(lab.sweep, choice.load(), varied, games, seed=seed, bots=bot or "random")
    run = partial(run, reflexes=reflex, jobs=jobs, scheduler=scheduler, out=out, report=report)
    run_and_tell(run, games, choice_of, reflex, as_json=as_json)


def _read_vary(written: str) -> tuple[str, Iterable[object]]:
    name, _, rest = written.partition("=")
    parts = [part.strip() for part in _split_outside_brackets(rest)]
    if not name.strip() or not all(parts):
        raise UsageError(f"{_VARY_FORMS}, not '{written}'.")
    return name.strip(), itertools.chain(*map(_spelt_out, parts))


def _spelt_out(part: str) -> Iterable[object]:
    if not (found := _RANGE.fullmatch(part)):
        if re.match(r"[-0-9.]*\.\.", part):
            raise UsageError(f"'{part}' is not a range of whole numbers. {_VARY_FORMS}.")
        return [part]
    first, last, step = (int(each or 1) for each in found.groups())
    if last < first or step < 1:
        raise UsageError(f"The range {part} must run upwards, in steps of 1 or more.")
    return range(first, last + 1, step)


def _split_outside_brackets(text: str) -> Iterator[str]:
    start = depth = 0
    for index, letter in enumerate(text):
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and not depth:
            yield text[start:index]
            start = index + 1
    yield text[start:]
