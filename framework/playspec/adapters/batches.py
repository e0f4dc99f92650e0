"""Many games that are stepped together, with NumPy arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playspec.adapters.compact import compact_actions
from playspec.adapters.planes import Numbers, Planes
from playspec.adapters.rewards import reward_for
from playspec.adapters.steps import MOST_WHOLE_MOVES
from playspec.engine.action_space import ActionSpace
from playspec.engine.game import Game
from playspec.engine.integers import integer_or
from playspec.engine.numbers import lanes_of, names_of
from playspec.engine.reflexes import Profile
from playspec.errors import IllegalMove, UsageError

_MOST_BYTES = 2**32


class Batch:
    """`step` overwrites `observations`, `masks` and `players`. `columns` names an observation's."""

    def __init__(
        self,
        game: Game,
        n: int,
        seed: int | None,
        reward: str | None,
        compact: bool | None,
        reflexes: Profile | Sequence[Profile] | None,
    ) -> None:
        if integer_or(n, 0) < 1:
            raise UsageError(f"A batch has a whole number of games from 1, not {n!r}.")
        self._game, self._actions, pays_score = game, ActionSpace(game), reward_for(game, reward)
        is_compact = self._actions.size > MOST_WHOLE_MOVES if compact is None else compact
        listed, size = compact_actions(game) if is_compact else (None, self._actions.size)
        self.columns = [*names_of(game)]
        if int(n) * (size + 4 * len(self.columns) + 2 * self._actions.state_bytes) > _MOST_BYTES:
            raise UsageError(f"{n:,} games with {size:,} actions each would take over 4 GB.")
        self._observations = np.zeros((n, len(self.columns)), np.float32)
        self._masks = np.zeros((n, max(size, 1)), np.bool_)
        arrays = self._observations, self._masks
        self._lanes = lanes_of(
            game, seed, reflexes, arrays, listed, pays_score=pays_score == "score"
        )
        self._rows = np.arange(n)
        self._given, self._done = map(np.asarray, (self._lanes.actions, self._lanes.are_done))
        self._rewards = np.asarray(self._lanes.rewards).reshape(n, game.players)
        # Machine code trusts the masks, so the caller cannot change them.
        self.observations, self.masks = self._observations.view(), self._masks.view()
        self.players = np.asarray(self._lanes.players)
        self.masks.flags.writeable = self.players.flags.writeable = False

    @property
    def planes(self) -> Numbers:
        return self._planes.of(self._observations)

    @property
    def plane_names(self) -> list[str]:
        return self._planes.names

    @cached_property
    def _planes(self) -> Planes:
        return Planes(self._game)

    def step(self, actions: Any) -> tuple[Numbers, NDArray[np.bool_]]:
        """Gives each seat's reward in each game, and which games ended and were dealt afresh.

        An action that its mask rules out raises `IllegalMove`, and then no game has changed.
        """
        given = np.asarray(actions)
        if given.shape != self._rows.shape or given.dtype.kind not in "iu":
            raise UsageError(f"Give a whole number for each of the {len(self._rows)} games.")
        places = given.clip(0, self._masks.shape[1] - 1)
        if not (is_legal := self._masks[self._rows, places] & (places == given)).all():
            wrong = int(is_legal.argmin())
            raise IllegalMove("not-legal", f"{given[wrong]} is not in the mask of game {wrong}.")
        self._given[:] = given
        self._lanes.step()
        return self._rewards.astype(np.float32), self._done.astype(bool)

    def describe(self, action: int, game: int = 0) -> str:
        """An action as text. In a compact space that may depend on the game."""
        sizes = zip((game, action), self._masks.shape, strict=True)
        if not all(0 <= integer_or(each, -1) < size for each, size in sizes):
            raise IllegalMove("not-legal", f"Game {game!r} of this batch has no action {action!r}.")
        return self._actions.describe(self._lanes.action_at(int(game), int(action)))

    def __reduce__(self) -> Any:
        raise UsageError("A batch cannot be pickled or copied. Make one in each process.")
