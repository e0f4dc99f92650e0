"""compare and sweep."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from playspec.cli.options import GameOptions, Json, PlayOptions
from playspec.cli.simulating import RunOptions, carry_out
from playspec.errors import UsageError

_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})(?:\s*:\s*(-?[0-9]{1,18}))?")
_VARY_FORMS = "--vary takes NAME=1..5, NAME=10..50:10 or NAME=a,b,c"


def compare(
    chosen: GameOptions,
    play: PlayOptions,
    run: RunOptions,
    base_mod: Annotated[
        list[str] | None, typer.Option(metavar="MOD", help="A mod for both sides. Repeatable.")
    ] = None,
    base_set: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter for both sides. Repeatable."),
    ] = None,
    base_deck: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=FILE", help="A deck list for both sides. Repeatable."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Play the same deals with and without the --mod, --set and --deck."""
    from playspec import lab

    mods = [*(base_mod or ()), *(chosen.mods or ())]
    after = replace(chosen, mods=mods, settings=[*(base_set or ()), *(chosen.settings or ())])
    after = replace(after, decks=[*(base_deck or ()), *(chosen.decks or ())])
    changed = after.load()
    before = replace(
        chosen, players=changed.players, mods=base_mod, settings=base_set, decks=base_deck
    )
    playtest = partial(lab.compare, before.load(), changed)
    carry_out(playtest, [before, after], play, run.keywords, as_json=as_json)


def sweep(
    chosen: GameOptions,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="A parameter, an item.field or players, and values: 1..5, 10..50:10 or a,b,c. "
            "Once or twice.",
        ),
    ],
    play: PlayOptions,
    run: RunOptions,
    as_json: Json = False,
) -> None:
    """Play the same deals for each value of a parameter, or of two."""
    from playspec import lab

    varied = read_ranges(vary)
    playtest = partial(lab.sweep, chosen.load(), varied)
    carry_out(playtest, [chosen], play, run.keywords, as_json=as_json)


def read_ranges(written: list[str]) -> dict[str, Iterable[object]]:
    if len(varied := dict(map(_read_vary, written))) < len(written):
        raise UsageError("Give --vary once for each parameter, with all of its values.")
    return varied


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
