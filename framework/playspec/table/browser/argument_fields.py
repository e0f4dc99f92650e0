"""Where the pieces that a move names are likely to lie, so that only those light up."""

from __future__ import annotations

import re
from collections import defaultdict

from playspec.engine.game import Game
from playspec.engine.inside import blueprint_of, catalog_of


def argument_fields(game: Game) -> dict[str, dict[str, list[str]]]:
    """For each action and argument, the fields that its code takes its options from."""
    root = blueprint_of(game).spec.root
    fields, values = {name for _, name in catalog_of(game).fields}, root.section("values")
    kinds = [kind for _, kind in root.entries("components")]
    owners = [root, *kinds, *(item for kind in kinds for _, item in kind.entries("items"))]

    def named_in(code: str, followed: frozenset[str]) -> set[str]:
        words = set(re.findall(r"\w+", code.partition(" where ")[0]))
        found = words & fields
        for word in (words & values.keys()) - followed:
            found |= named_in(values.section(word).text("is") or "", followed | words)
        return found

    by_action = defaultdict[str, dict[str, list[str]]](dict)
    for name, action in (pair for owner in owners for pair in owner.entries("actions")):
        for argument in (arguments := action.section("args")):
            found = named_in(arguments.text(argument) or "", frozenset())
            by_action[name][argument] = sorted({*by_action[name].get(argument, ()), *found})
    return by_action
