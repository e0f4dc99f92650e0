"""Playspec behind the interfaces of other libraries. Only the names here are public."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playspec.engine.game import Game, checked_game
from playspec.engine.reflexes import Profile
from playspec.extras import require_extra

if TYPE_CHECKING:
    from playspec.adapters.batches import Batch
    from playspec.adapters.environment import Environment

__all__ = ["batch", "openspiel_game", "pettingzoo_env"]


def batch(
    game: Game,
    n: int,
    seed: int | None = None,
    *,
    reward: str | None = None,
    compact: bool | None = None,
    reflexes: Profile | Sequence[Profile] | None = None,
) -> Batch:
    """`n` games that are stepped in one native call, with NumPy arrays.

    `compact` keeps only the actions that can be met, and is the default past 10,000.
    """
    require_extra("learning", "A batch", "numpy")
    from playspec.adapters.batches import Batch

    return Batch(checked_game(game), n, seed, reward, compact, reflexes)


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
    compact: bool = False,
    planes: bool = False,
) -> Environment:
    """A PettingZoo AEC environment for a loaded game.

    `reward` is "win" or "score". With `spelled`, an action is one word of a move, which is the
    default for a game with over 10,000 actions. `compact` keeps only the actions that can be met.
    With `planes`, an observation also has the board as a stack of pictures.
    """
    require_extra("learning", "A PettingZoo environment", "gymnasium", "numpy", "pettingzoo")
    from playspec.adapters.environment import Environment

    return Environment(
        checked_game(game),
        reward=reward,
        spelled=spelled,
        reflexes=reflexes,
        render_mode=render_mode,
        compact=compact,
        planes=planes,
    )
