"""A state on its way to another process that has loaded the same game. It is never stored."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.game import Game
from playspec.engine.state import History, State, calls_in


@dataclass(frozen=True)
class PortableState:
    """Its history is flat, since pickle cannot nest as deep as a game is long."""

    seed: int | None
    data: bytes
    calls: list[tuple[int | None, int, int]]

    @classmethod
    def of(cls, state: State) -> PortableState:
        return cls(state._origin.seed, bytes(state._data), calls_in(state._history))

    def state(self, game: Game) -> State:
        history: History = None
        for call in self.calls:
            history = (history, *call)
        state = object.__new__(State)
        state._data, state._history = bytearray(self.data), history
        state._origin, state._runner = game._origin(self.seed, None), game._runner_for("checked")
        return state
