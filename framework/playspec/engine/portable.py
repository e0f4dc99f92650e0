"""A game or a state on its way to another process. Neither is ever stored."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.blueprint import Blueprint, Compiled
from playspec.engine.execution.native_trial import has_native_code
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
        code = blueprint.machine_code("checked") if has_native_code() else b""
        return cls(blueprint.compiled.as_bytes(), code)

    def game(self, spec: SpecCopy, plugins: Plugins) -> Game:
        blueprint = spec.blueprint(plugins)
        blueprint.compiled = Compiled.from_bytes(self.compiled)
        blueprint.given_code["checked"] = self.code
        compile_now(game := Game(blueprint), "checked")
        return game
