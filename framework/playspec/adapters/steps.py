"""How a learning agent names a move: in one step, or word by word where moves are too many."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

import numpy as np

from playspec.adapters.compact import Compact
from playspec.adapters.planes import Numbers
from playspec.engine.action_space import ActionSpace
from playspec.engine.numbers import NO_PLACE_FOR_A_MOVE
from playspec.errors import UsageError

END = "(end)"
MOST_WHOLE_MOVES = 10_000  # past which a smaller space is the default


class WholeMoves:
    """A step is the game's own action."""

    def __init__(self, actions: ActionSpace) -> None:
        self._text, self.size = actions, actions.size
        self.columns: list[str] = []
        self._actions: list[int] = []

    def describe(self, step: int) -> str:
        return self._text.describe(step)

    def begin(self, actions: list[int]) -> None:
        self._actions = actions

    def legal(self) -> Iterable[int]:
        return self._actions

    def take(self, step: int) -> int | None:
        """The action, once the steps so far leave only one."""
        return step

    def towards(self, action: int) -> int | None:
        """The next step to this action, unless the steps so far have ruled it out."""
        return action

    def said(self) -> Numbers:
        return np.zeros(0, np.float32)


class CompactMoves(WholeMoves):
    """A step is a move's place in the compact space."""

    def __init__(self, actions: ActionSpace, compact: Compact) -> None:
        super().__init__(actions)
        self._listed, self.size = compact
        self._places = {action: place for place, action in enumerate(self._listed)}
        self._moves: dict[int, int] = {}

    def describe(self, step: int) -> str:
        action = self._listed[step] if step < len(self._listed) else self._moves.get(step)
        return "(spare)" if action is None else self._text.describe(action)

    def begin(self, actions: list[int]) -> None:
        spare = count(len(self._listed))
        self._moves = {self._places[a] if a in self._places else next(spare): a for a in actions}
        if next(spare) > self.size:
            raise UsageError(NO_PLACE_FOR_A_MOVE)

    def legal(self) -> Iterable[int]:
        return self._moves

    def take(self, step: int) -> int | None:
        return self._moves[step]

    def towards(self, action: int) -> int | None:
        return next(step for step, each in self._moves.items() if each == action)


class SpelledMoves:
    """A step is the next word of a move's text, or END if a longer move begins the same way."""

    def __init__(self, actions: ActionSpace) -> None:
        self._moves = actions
        self._words = [END, *self._moves.vocabulary()]
        self._steps = {word: step for step, word in enumerate(self._words)}
        self.size, self.columns = len(self._words), [f"said={word}" for word in self._words]
        self._said: list[int] = []
        self._spellings: dict[int, list[int]] = {}

    def describe(self, step: int) -> str:
        return self._words[step]

    def begin(self, actions: list[int]) -> None:
        self._said, self._spellings = [], {action: self._spell(action) for action in actions}

    def legal(self) -> Iterable[int]:
        return {steps[len(self._said)] for steps in self._spellings.values()}

    def take(self, step: int) -> int | None:
        left = {a: steps for a, steps in self._spellings.items() if steps[len(self._said)] == step}
        if len(left) == 1 or self._words[step] == END:
            return next(iter(left))
        self._said, self._spellings = [*self._said, step], left
        return None

    def towards(self, action: int) -> int | None:
        return self._spellings[action][len(self._said)] if action in self._spellings else None

    def said(self) -> Numbers:
        """1 for the latest word, a half for the one before, and so on."""
        row = np.zeros(self.size, np.float32)
        for age, step in enumerate(reversed(self._said)):
            row[step] += 0.5**age
        return row

    def _spell(self, action: int) -> list[int]:
        words = [*self._moves.spell(*self._moves.split(action)), END]
        return [self._steps[word] for word in words]
