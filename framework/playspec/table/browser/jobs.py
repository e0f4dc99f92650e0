"""What runs in a worker process. Arguments and results are pickled on the way."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache

from playspec.bots.expert.bot import learn_quietly
from playspec.bots.registry import table_bot
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game, compile_now
from playspec.engine.portable import Flat, PortableGame, restored
from playspec.engine.spec_copy import SpecCopy
from playspec.hooks.registry import Plugins
from playspec.model.game import Model


@cache
def _plugins(given: tuple[str, ...]) -> Plugins:
    return Plugins(given)


@lru_cache(maxsize=8)
def _game(spec: SpecCopy, plugins: tuple[str, ...]) -> Game:
    return Game(spec.blueprint(_plugins(plugins)))


def compile_game(
    spec: SpecCopy, plugins: tuple[str, ...], write_rulebook: Callable[[Model], object]
) -> tuple[PortableGame, object]:
    """With its rulebook."""
    blueprint = spec.blueprint(_plugins(plugins))
    blueprint.check_layout()  # it may compile for more players, which then is in the cache
    return PortableGame.of(blueprint), write_rulebook(blueprint.model)


def describe_changes(
    with_mod: SpecCopy,
    without: SpecCopy,
    plugins: tuple[str, ...],
    write_changes: Callable[[Blueprint, Blueprint], list[str]],
) -> list[str]:
    return write_changes(*(each.blueprint(_plugins(plugins)) for each in (without, with_mod)))


def warm_up(spec: SpecCopy, plugins: tuple[str, ...]) -> None:
    """Loads what search needs, and caches it, so that no bot spends its time on that."""
    game, bot = _game(spec, plugins), table_bot("search:iterations=1", 0, _plugins(plugins))
    compile_now(game, "fast")
    if (seat := (state := game.start(0)).player) is not None:
        bot.choose(state.seat(seat))


def learn(spec: SpecCopy, plugins: tuple[str, ...]) -> None:
    learn_quietly(_game(spec, plugins))


def think(
    spec: SpecCopy,
    plugins: tuple[str, ...],
    position: Flat,
    seat: int,
    bot: str,
    seed: int,
) -> str:
    state = restored(_game(spec, plugins), position)
    return str(state.describe(table_bot(bot, seed, _plugins(plugins)).choose(state.seat(seat))))
