"""Playspec behind the interfaces of other libraries. Only the names here are public."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playspec.engine.game import Game, checked_game
from playspec.engine.reflexes import Profile
from playspec.extras import require_extra

if TYPE_CHECKING:
    from playspec.adapters.environment import Environment

__all__ = ["openspiel_game", "pettingzoo_env"]


def openspiel_game(game: Game, *, reward: str | None = None, general_sum: bool = False) -> Any:
    """A `pyspiel.Game` for a loaded game that has no clock.

    `reward` is "score", the default for a game with score lines, or "win". If the rewards add up
    alike in 200 random games, the game is declared constant-sum, unless `general_sum` is given.
    """
    require_extra("openspiel", "An OpenSpiel game", "pyspiel")
    from playspec.adapters.openspiel import SpielGame

    return SpielGame(checked_game(game), reward, general_sum)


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
