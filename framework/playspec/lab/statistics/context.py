"""The game, the change and the bots in words, for a reader who has not seen the spec."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from playspec.engine.game import blueprint_of, model_of
from playspec.engine.naming import identity_of, mods_in_words
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics.formatting import in_words
from playspec.model.prose import sentences, spoken

_BOTS = {
    "random": "which has no skill",
    "greedy": "a beginner that looks one move ahead",
    "search": "which is strong in short games and a beginner in long ones",
    "expert": "which has learned the game by playing itself",
}
_BLIND_SPOTS = (
    "Random play shows what the rules hand out. It cannot show what a good player would choose or "
    "avoid, nor any plan or combination: for those, use the bot expert."
)


def context_of(
    setup: Setup, base: Setup | None = None, leaving_out: Collection[str] = ()
) -> dict[str, Any]:
    """`changes` are from the `base`, or else from the plain game."""
    model = model_of(setup.game)
    return {
        "text": model.prose(model.text),
        "changes": [*_changes(setup, base, leaving_out)],
    }


def _changes(setup: Setup, base: Setup | None, leaving_out: Collection[str]) -> Iterator[str]:
    blueprint, model = blueprint_of(setup.game), model_of(setup.game)
    before: dict[str, Any] = {"mods": [], "parameters": {}, "decks": {}}
    before |= identity_of(blueprint_of(base.game)) if base else {}
    for name, text in mods_in_words(blueprint).items():
        if name not in before["mods"]:
            told = model.prose(text)
            yield sentences(f"With the mod {name}{':' if told else '.'}", told)
    yield from (f"Without the mod {name}." for name in before["mods"] if name not in model.mods)
    for name, code in blueprint.parameters.items():
        if code != before["parameters"].get(name) and name not in leaving_out:
            old = before["parameters"].get(name)
            if base and name in model_of(base.game).parameters:
                old = model_of(base.game).value_of(name)
            text = model.prose(model.parameters[name].text) if name in model.parameters else ""
            instead = "" if old is None else f" instead of {old}"
            yield sentences(f"{in_words(name)} is {code}{instead}.", text)
    for seat, deck in identity_of(blueprint)["decks"].items():
        if deck != before["decks"].get(seat):
            yield f"Seat {seat} plays the deck {deck}."


def played_by(setups: Sequence[Setup]) -> str:
    """Which bots played, and how far to trust them."""
    described = {}
    for setup, name in ((each, name) for each in setups for name in each.lineup):
        known = setup.experts[name].knowledge(setup.game) if name in setup.experts else None
        what = _BOTS.get(name.partition(":")[0], "whose strength a ladder would measure")
        described[name] = sentences(f"Played by {name}, {what}.", known.strength if known else "")
    is_random = {name.partition(":")[0] for name in described} == {"random"}
    return sentences(*described.values(), _BLIND_SPOTS * is_random)


def endings_in_words(setup: Setup) -> dict[str, str]:
    """By their names, which are code. Those that would read alike are numbered."""
    found: dict[str, str] = {}
    for site, rule in setup.ending_rules():
        if (name := setup.ending(site)) not in found:
            reason = re.search(r'"([^"{}]+)"', name)
            outcome = {"w": "A win", "l": "A loss"}.get(name[0], "The end")
            text = f"{outcome}: {reason[1]}" if reason else f"{outcome} by {spoken(rule)}"
            alike = sum(each.startswith(text) for each in found.values())
            found[name] = text + f" ({alike + 1})" * bool(alike)
    return found | {setup.ending(0): "Played to the end"}
