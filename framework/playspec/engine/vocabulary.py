"""The words that a game's moves are made of."""

from __future__ import annotations

from playspec.engine.state import State


def move_words(state: State) -> list[str]:
    """Each move's name, and then every word that an argument can be. None comes twice."""
    text, moves = state._runner.moves, state._runner.catalog.description.moves
    arguments = {argument for move in moves for argument in move.arguments}
    values = {text._word(each, each.low + n) for each in arguments for n in range(each.labels)}
    return list(dict.fromkeys([*(move.name for move in moves), *sorted(values)]))
