"""Playspec behind the interfaces of other libraries. Only the names here are public."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from playspec.engine.game import Game, checked_game
from playspec.engine.reflexes import Profile
from playspec.extras import require_extra

if TYPE_CHECKING:
    from playspec.adapters.environment import Environment

__all__ = ["pettingzoo_env"]


def pettingzoo_env(
    game: Game,
    *,
    reward: str | None = None,
    spelled: bool | None = None,
    reflexes: Profile | Sequence[Profile] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """A PettingZoo AEC environment for a loaded game.

    `reward` is "win" or "score". With `spelled`, an action is one word of a move, which is the
    default for a game with over 10,000 actions.
    """
    require_extra("learning", "A PettingZoo environment", "gymnasium", "numpy", "pettingzoo")
    from playspec.adapters.environment import Environment

    return Environment(
        checked_game(game),
        reward=reward,
        spelled=spelled,
        reflexes=reflexes,
        render_mode=render_mode,
    )
