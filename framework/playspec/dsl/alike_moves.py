"""Warns of two actions of one name whose moves could have the same text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from playspec.dsl.rulebook import Action, Rulebook
from playspec.dsl.tree import Rule
from playspec.errors import Problem


def alike_moves(book: Rulebook) -> Iterator[Problem]:
    """An item's action names the item first, as another's first argument may."""
    namesakes: dict[tuple[Rule, str], list[Action]] = defaultdict(list)
    for action in book.actions:
        for phase in action.phases:
            namesakes[phase, action.move.name].append(action)
    clashes: dict[Action, Action] = {}
    for actions in (each for each in namesakes.values() if each[1:]):
        openers: dict[tuple[str, int], Action] = {}
        for action in actions:
            for opening in _openings(action):
                if (other := openers.setdefault(opening, action)) is not action:
                    clashes[action] = other
    for action, other in clashes.items():
        message = (
            f"A move of this action may read the same as one of the action at {other.rule.where}, "
            "and its text would then name only one of them. Give one of the two another name."
        )
        yield Problem(message, action.rule.where, "alike-moves")


def _openings(action: Action) -> list[tuple[str, int]]:
    """Each word that may follow its name, with the number of arguments after that."""
    arguments = action.move.arguments
    if action.carrier:
        return [(item.name, len(arguments)) for item in action.carrier.items]
    kind = arguments[0].var.type.item_kind if arguments else None
    return [(item.name, len(arguments) - 1) for item in kind.items] if kind else []
