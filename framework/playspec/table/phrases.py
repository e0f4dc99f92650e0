"""What a page needs to put a move into words."""

from __future__ import annotations

from collections import defaultdict
from typing import TypedDict

from playspec.model.game import Model
from playspec.model.prose import spoken


class Phrase(TypedDict):
    verb: str
    arguments: list[str]  # empty unless every move of that name has the same


def phrases_of(model: Model) -> dict[str, Phrase]:
    """By the move's name."""
    shapes = defaultdict[str, set[tuple[str, ...]]](set)
    for question in (each for rule in model.rules for each in rule.footprint.asks):
        shapes[question.name].add(tuple(question.origins))
    shapes["pass"].add(())
    actions = {rule.own_name for rule in model.with_role("action", "trigger")}

    def phrase(name: str) -> Phrase:
        arguments, *others = shapes[name]
        is_choice = arguments == (name,) and name not in actions
        verb = model.layout.verbs.get(name) or "choose " * is_choice + spoken(name)
        return Phrase(verb=verb, arguments=[] if others or is_choice else [*arguments])

    return {name: phrase(name) for name in shapes}
