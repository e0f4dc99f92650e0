"""Where the pieces that a move names are likely to lie, so that only those light up."""

from __future__ import annotations

import re
from collections import defaultdict

from playspec.engine.game import Game


def sources_of_words(game: Game) -> dict[str, dict[str, list[str]]]:
    """For each action and argument, the fields that its code takes its options from."""
    root = game._blueprint.spec.root
    fields, values = {each.name for each in game._catalog.fields.values()}, root.section("values")
    kinds = [kind for _, kind in root.entries("components")]
    owners = [root, *kinds, *(item for kind in kinds for _, item in kind.entries("items"))]

    def named_in(code: str, followed: frozenset[str]) -> set[str]:
        words = set(re.findall(r"\w+", code.partition(" where ")[0]))
        found = words & fields
        for word in (words & values.keys()) - followed:
            found |= named_in(values.section(word).text("is") or "", followed | words)
        return found

    sources = defaultdict[str, dict[str, list[str]]](dict)
    for name, action in (pair for owner in owners for pair in owner.entries("actions")):
        for argument in (arguments := action.section("args")):
            found = named_in(arguments.text(argument) or "", frozenset())
            sources[name][argument] = sorted({*sources[name].get(argument, ()), *found})
    return sources
