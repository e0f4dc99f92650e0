"""One player's side of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playspec.engine.state import State


class Seat:
    """All that a bot is given. Nothing that it returns depends on what this seat cannot know."""

    __slots__ = ("_state", "index")

    def __init__(self, state: State, index: int) -> None:
        self._state = state
        self.index = index

    def view(self) -> dict[str, Any]:
        return self._state.view(self.index)

    def log(self) -> list[str]:
        return self._state.log(self.index)

    def legal_actions(self) -> list[int]:
        """The right moves, or mistakes if there are no others. Empty if it is not being asked."""
        return self._state._actions_of(self.index, with_mistakes=False)

    def describe(self, action: int) -> str:
        return self._state.describe(action)

    def sample(self, seed: int) -> State:
        """A full state that fits this seat's view, to search in."""
        return self._state.sample(self.index, seed)
