"""A table's rules as plain data, and the jobs that workers do with them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from playspec.bots.registry import make_bot
from playspec.compiler.program import description_from_json
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.engine.state import History, State
from playspec.errors import Source
from playspec.hooks.registry import Plugins
from playspec.spec.sources import Sources
from playspec.table.hints import check_layout

WriteRulebook = Callable[[Blueprint], Any]


@dataclass(frozen=True)
class Rules:
    """The files, players and parameters, as JSON. A table keeps its own, as a record does."""

    json: str

    @classmethod
    def of(cls, sources: Sources, players: int, parameters: dict[str, str]) -> Rules:
        groups = sources.games, sources.mods, sources.attachments
        files = [[(file.name, file.text) for file in group] for group in groups]
        return cls(json.dumps([files, players, parameters], sort_keys=True))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.json.encode()).hexdigest()

    @property
    def parameters(self) -> dict[str, str]:
        return dict(json.loads(self.json)[2])

    def parts(self) -> tuple[Sources, int, dict[str, str]]:
        files, players, parameters = json.loads(self.json)
        groups = (tuple(Source(name, _shown(name), text) for name, text in each) for each in files)
        return Sources(*groups), players, parameters


def _shown(name: str) -> str:
    """Where a file is within its game. Errors reach visitors, so they hold no full path."""
    owner, _, attachment = name.partition(":")
    return f"{owner.partition('/')[0]}/{attachment}" if attachment else name


class Compiled(Blueprint):
    """Takes its checked build from another process. A copy made by `replace` starts afresh."""

    _code = b""

    def take(self, described: str, code: bytes) -> None:
        self.description, self._code = description_from_json(json.loads(described)), code

    def machine_code(self, build: str) -> bytes:
        return self._code if self._code and build == "checked" else super().machine_code(build)


@cache
def _plugins(given: tuple[str, ...]) -> Plugins:
    return Plugins(given)


@lru_cache(maxsize=8)
def _game(rules: Rules, plugins: tuple[str, ...]) -> Game:
    return Game(Blueprint(*rules.parts(), _plugins(plugins)))


def compile_rules(
    rules: Rules, plugins: tuple[str, ...], write_rulebook: WriteRulebook
) -> tuple[str, bytes, Any]:
    """The description, the checked build and the rulebook."""
    blueprint = Blueprint(*rules.parts(), _plugins(plugins))
    check_layout(blueprint)  # it may compile for more players, which then is in the cache
    described = json.dumps(blueprint.description)
    return described, blueprint.machine_code("checked"), write_rulebook(blueprint)


def warm_up(rules: Rules, plugins: tuple[str, ...]) -> None:
    """Loads what search needs, and caches it, so that no bot spends its time on that."""
    game, bot = _game(rules, plugins), make_bot("search:iterations=1", 0, _plugins(plugins))
    game._runner_for("fast")
    if (seat := (state := game.start(0)).player) is not None:
        bot.choose(state.seat(seat))


@dataclass(frozen=True)
class Position:
    """A state on its way to a worker. Its history is flat, since pickle cannot nest that deep."""

    seed: int | None
    data: bytes
    calls: list[tuple[int | None, int, int]]

    @classmethod
    def of(cls, state: State) -> Position:
        calls, history = [], state._history
        while history:
            calls.append(history[1:])
            history = history[0]
        return cls(state._origin.seed, bytes(state._data), calls[::-1])

    def state(self, game: Game) -> State:
        history: History = None
        for call in self.calls:
            history = (history, *call)
        state = object.__new__(State)
        state._data, state._history = bytearray(self.data), history
        state._origin, state._runner = game._origin(self.seed, None), game._runner_for("checked")
        return state


def think(
    rules: Rules, plugins: tuple[str, ...], position: Position, seat: int, bot: str, seed: int
) -> str:
    state = position.state(_game(rules, plugins))
    return state.describe(make_bot(bot, seed, _plugins(plugins)).choose(state.seat(seat)))
