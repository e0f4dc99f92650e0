"""What runs in a worker process. Arguments and results are pickled on the way."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cache, lru_cache

from playspec.bots.registry import make_bot
from playspec.compiler.program import description_as_json
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.engine.inside import runner_for
from playspec.engine.portable import PortableState
from playspec.hooks.registry import Plugins
from playspec.table.browser.spec_copy import SpecCopy
from playspec.table.hints import check_layout


@cache
def _plugins(given: tuple[str, ...]) -> Plugins:
    return Plugins(given)


@lru_cache(maxsize=8)
def _game(spec: SpecCopy, plugins: tuple[str, ...]) -> Game:
    return Game(Blueprint(*spec.parts(), _plugins(plugins)))


def compile_game(
    spec: SpecCopy, plugins: tuple[str, ...], write_rulebook: Callable[[Blueprint], object]
) -> tuple[str, bytes, object]:
    """The description, the checked build and the rulebook."""
    blueprint = Blueprint(*spec.parts(), _plugins(plugins))
    check_layout(blueprint)  # it may compile for more players, which then is in the cache
    described = json.dumps(description_as_json(blueprint.description))
    return described, blueprint.machine_code("checked"), write_rulebook(blueprint)


def warm_up(spec: SpecCopy, plugins: tuple[str, ...]) -> None:
    """Loads what search needs, and caches it, so that no bot spends its time on that."""
    game, bot = _game(spec, plugins), make_bot("search:iterations=1", 0, _plugins(plugins))
    runner_for(game, "fast")
    if (seat := (state := game.start(0)).player) is not None:
        bot.choose(state.seat(seat))


def think(
    spec: SpecCopy,
    plugins: tuple[str, ...],
    position: PortableState,
    seat: int,
    bot: str,
    seed: int,
) -> str:
    state = position.state(_game(spec, plugins))
    return state.describe(make_bot(bot, seed, _plugins(plugins)).choose(state.seat(seat)))
