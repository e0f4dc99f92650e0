"""A game or a state on its way to another process. Neither is ever stored."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.blueprint import Blueprint, Compiled
from playspec.engine.execution.position import History, calls_in
from playspec.engine.game import Game, compile_now
from playspec.engine.spec_copy import SpecCopy
from playspec.engine.state import State
from playspec.hooks.registry import Plugins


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
        state._data, state._history, state._moment = bytearray(self.data), history, None
        state._origin, state._runner = game._origin(self.seed, None), game._runner_for("checked")
        return state


@dataclass(frozen=True)
class PortableGame:
    """A game's model and checked build, on their way from the process that compiled them."""

    compiled: bytes
    code: bytes

    @classmethod
    def of(cls, blueprint: Blueprint) -> PortableGame:
        return cls(blueprint.compiled.as_bytes(), blueprint.machine_code("checked"))

    def game(self, spec: SpecCopy, plugins: Plugins) -> Game:
        blueprint = spec.blueprint(plugins)
        blueprint.compiled = Compiled.from_bytes(self.compiled)
        blueprint.given_code["checked"] = self.code
        compile_now(game := Game(blueprint), "checked")
        return game
