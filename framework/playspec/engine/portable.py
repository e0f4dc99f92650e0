"""A game or a state on its way to another process. Neither is ever stored."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.blueprint import Blueprint, Compiled
from playspec.engine.game import Game, compile_now
from playspec.engine.pickling import Flat, flattened, restored
from playspec.engine.spec_copy import SpecCopy
from playspec.hooks.registry import Plugins

__all__ = ["Flat", "PortableGame", "flattened", "restored"]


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
