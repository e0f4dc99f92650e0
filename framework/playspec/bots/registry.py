"""Makes a bot from its name and options."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from playspec.bots.choosing import choices_of
from playspec.bots.expert.bot import ExpertBot
from playspec.bots.greedy import GreedyBot
from playspec.bots.search import SearchBot
from playspec.bots.uniform import RandomBot
from playspec.engine.dice import Dice
from playspec.engine.execution.native_trial import has_native_code, require_native_code
from playspec.engine.game import fresh_seed
from playspec.engine.integers import integer_or
from playspec.engine.search.evaluation import Evaluator
from playspec.engine.search.lookahead import ImaginedFaults, has_guessed, uncounted
from playspec.engine.state import Seat, checked_seed
from playspec.errors import Fault, PluginError, UsageError, suggest
from playspec.hooks.registry import Plugins, blamed_on

__all__ = [
    "Bot",
    "ImaginedFaults",
    "bot",
    "imagined_faults",
    "lineup_of",
    "make_bot",
    "make_lineup",
    "table_bot",
]


class Bot(Protocol):
    def choose(self, seat: Seat) -> int:
        """One of the seat's legal actions."""


_BUILT_IN: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
    "expert": ExpertBot,
}
_NATIVE = "search", "expert"


def bot(
    name: str,
    *,
    seed: int | None = None,
    plugins: Iterable[str | Path] = (),
    evaluator: Evaluator | None = None,
) -> Bot:
    """A bot, written as `name` or `name:option=value,option=value`.

    `search` takes an `evaluator`: a function of observations and their seats, which gives a value
    from -1 to 1 for each of those and each seat.
    """
    available = Plugins([plugins] if isinstance(plugins, str | Path) else plugins)
    made = make_bot(name, fresh_seed() if seed is None else checked_seed(seed), available)
    if evaluator is not None:
        if not isinstance(made, SearchBot):
            raise UsageError(f"Only the bot search takes an evaluator, and not {name}.")
        made.use(evaluator)
    return made


def table_bot(written: str, seed: int, plugins: Plugins, *, seat: int | None = None) -> Bot:
    """One that never keeps people waiting for its training, and plays on any computer."""
    if written.partition(":")[0] in _NATIVE and not has_native_code():
        return GreedyBot(seed)
    made = make_bot(written, seed, plugins, seat=seat)
    if isinstance(made, ExpertBot):
        made.waits = False
    return made


def lineup_of(bots: str | Sequence[str], players: int) -> list[str]:
    """A bot for each seat, from one for all seats or one for each."""
    names = [bots] if isinstance(bots, str) else list(bots)
    if len(names) not in (1, players):
        raise UsageError(f"Give one bot for all seats, or one for each of the {players}.")
    return names * (players // len(names))


def make_lineup(lineup: Sequence[str], seed: int, plugins: Plugins) -> list[Bot]:
    """The bots of the game that has this seed."""
    return [make_bot(written, seed, plugins, seat=seat) for seat, written in enumerate(lineup)]


def make_bot(written: str, seed: int, plugins: Plugins, *, seat: int | None = None) -> Bot:
    """Give the `seat` if `seed` is the game's. A plugin's bot then gets a seed of its own.

    With the game's it could foresee the dice, and would pick just as its twin in the next seat.
    """
    name, _, rest = str(written).partition(":")
    options: dict[str, object] = {}
    for key, _, value in (part.partition("=") for part in rest.split(",") if part):
        if key.strip() in options:
            raise UsageError(f"The bot {name} was given '{key.strip()}' twice.")
        is_path = (name, key.strip()) == ("expert", "file")
        options[key.strip()] = value if is_path else _option(value)
    # A plugin may have had a bot of that name before Playspec did.
    offered = _offered_by(plugins) if name not in _BUILT_IN or name == "expert" else {}
    if name in _BUILT_IN and name not in offered:
        _check_options(name, _BUILT_IN[name], options)
        if name in _NATIVE:
            require_native_code(f"The bot {name}")
        return _BUILT_IN[name](seed, **options)
    if name not in offered:
        raise UsageError(f"There is no bot '{name}'.{suggest(name, [*_BUILT_IN, *offered])}")
    owner, make = offered[name]
    _check_options(name, make, options)
    own_seed = seed if seat is None else Dice.of_bot(seed, seat).seed()
    with blamed_on(owner, f"to make the bot {name}"):
        return _PluginBot(owner, name, make(seed=own_seed, **options), own_seed)


def _offered_by(plugins: Plugins) -> dict[str, tuple[str, Callable[..., Bot]]]:
    offered: dict[str, tuple[str, Callable[..., Bot]]] = {}
    for plugin in plugins.everything():
        found = plugin.call("playspec_bots")
        with blamed_on(plugin.name, "in playspec_bots"):
            offered |= {key: (plugin.name, make) for key, make in found}
    return offered


def imagined_faults(bots: Iterable[Bot]) -> ImaginedFaults:
    """All that these bots have met so far."""
    total = ImaginedFaults()
    for each in bots:
        if isinstance(each, GreedyBot | SearchBot | ExpertBot | _PluginBot):
            total.add(each.imagined)
    return total


def _option(text: str) -> object:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return text


def _check_options(name: str, make: Callable[..., Any], options: dict[str, object]) -> None:
    if not options:
        return
    declared = inspect.signature(make).parameters.values() if callable(make) else ()
    known = [each.name for each in declared if each.name != "seed"]
    for key in options if all(each.kind is not each.VAR_KEYWORD for each in declared) else ():
        if key not in known:
            hint = suggest(key, known) or " It takes none."
            raise UsageError(f"The bot {name} has no option '{key}'.{hint}")


class _PluginBot:
    def __init__(self, plugin: str, name: str, inner: Bot, seed: int) -> None:
        self._plugin, self._name, self._inner = plugin, name, inner
        self._stand_in, self.imagined = RandomBot(seed), ImaginedFaults()

    def choose(self, seat: Seat) -> int:
        actions = choices_of(seat)
        with uncounted(seat), blamed_on(self._plugin, f"in the bot {self._name}"):
            try:
                action = self._inner.choose(seat)
            except Fault as fault:  # in one of its samples, since it cannot play the real game
                self.imagined.note(fault)
                action = self._stand_in.choose(seat)
            self.imagined.guesses += has_guessed(seat)
            is_legal = integer_or(action, -1) in actions
        if not is_legal:
            who = f"The bot {self._name} of the plugin '{self._plugin}'"
            raise PluginError(f"{who} chose {action!r}, which is not one of its legal actions.")
        return int(action)
