"""A small action space: the moves that random play meets, and places for any that it has missed."""

from __future__ import annotations

import random
from contextlib import suppress
from typing import NamedTuple

from playspec.engine.game import Game, random_play
from playspec.errors import Fault

_DECISIONS, _MOST_OPTIONS = 40_000, 3_000_000
_LAST_NEWS = 0.25  # of the decisions; if a new move is met any later, there may well be more


class Compact(NamedTuple):
    listed: list[int]  # in order
    size: int


def compact_actions(game: Game) -> Compact:
    """It depends on the rules alone."""
    met, dice = set[int](), random.Random(0)
    decisions = options = longest = last_news = 0
    for seed in range(_DECISIONS):
        if decisions > _DECISIONS or options > _MOST_OPTIONS:
            break
        with suppress(Fault):
            for state in random_play(game, seed, dice):
                if state.is_over or decisions > _DECISIONS:
                    break
                actions = state.legal_actions()
                if not met.issuperset(actions):
                    met.update(actions)
                    last_news = decisions
                decisions, options = decisions + 1, options + len(actions)
                longest = max(longest, len(actions))
    return Compact(sorted(met), len(met) + 2 * longest * (last_news > _LAST_NEWS * decisions))
