"""Runs scenarios. Those that share a game and its settings are compiled together."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from playspec.authoring.testing.coverage import Coverage
from playspec.authoring.testing.playthrough import Playthrough
from playspec.authoring.testing.scenario_reader import Scenario, whole_number
from playspec.authoring.testing.verdict import Verdict
from playspec.engine.blueprint import Blueprint, as_code
from playspec.engine.game import Game
from playspec.engine.internals import (
    description_of,
)
from playspec.engine.naming import place_of
from playspec.errors import (
    Location,
    PlayspecError,
)
from playspec.hooks.registry import Plugins
from playspec.spec.given_decks import read_given_decks
from playspec.spec.library import Library
from playspec.spec.nodes import Text
from playspec.spec.sources import GivenDeck

_HINT = re.compile(r"'([^'\n]+)'[^'\n]*?\.( Did you mean .*| Choose from: .*|$)", re.MULTILINE)


@dataclass(frozen=True)
class Setting:
    """The game to run scenarios on, and what to add to each scenario's own settings.

    `check_game` is called when a scenario's game does not load, and may raise to end the run.
    """

    game: str | Path
    plugins: Plugins = field(default_factory=Plugins)
    players: int | None = None
    mods: tuple[str | Path, ...] = ()
    parameters: dict[str, str] = field(default_factory=dict)
    check_game: Callable[[], object] = lambda: None
    decks: Mapping[int, GivenDeck] = field(default_factory=dict)


def run_scenarios(
    setting: Setting, scenarios: Iterable[Scenario], coverage: Coverage | None = None
) -> Iterator[Verdict]:
    """In the order given."""
    groups: dict[object, list[Scenario]] = defaultdict(list)
    in_order = []
    for each in scenarios:
        mods = tuple(sorted(map(str, each.mods)))
        group = groups[each.node.text("players"), mods, repr((each.parameters, each.decks))]
        group.append(each)
        in_order.append((each, group))
    failures: dict[int, str | None] = {}
    for each, group in in_order:
        if id(each) not in failures:
            failures |= {id(s): failure for s, failure in _run_group(setting, group, coverage)}
        failure = failures[id(each)]
        failure = failure and f"{failure}\n{each.case}".rstrip()
        yield Verdict(each.title, failure, **place_of(each.node.where))


def _run_group(
    setting: Setting, group: list[Scenario], coverage: Coverage | None
) -> Iterator[tuple[Scenario, str | None]]:
    first, probes = group[0], [probe for each in group for probe in each.probes]
    try:
        sources = Library(setting.plugins).gather(setting.game, [*first.mods, *setting.mods])
        sources = sources.with_decks(read_given_decks(first.decks)).with_decks(setting.decks)
        parameters = {name: as_code(value) for name, value in first.parameters.items()}
        own_players = whole_number(first.node, "players")
        players = setting.players if own_players is None else own_players
        parameters |= setting.parameters
        game = Game(Blueprint(sources, players, parameters, setting.plugins, probes))
    except PlayspecError as error:
        setting.check_game()
        blamed = {problem.where for problem in getattr(error, "problems", ()) if problem.where}
        broken = [each for each in group if any(_holds(p, w) for p in each.probes for w in blamed)]
        if 0 < len(broken) < len(group) or len(broken) > 1:
            sound = [each for each in group if all(each is not other for other in broken)]
            for part in filter(None, [sound, *([each] for each in broken)]):
                yield from _run_group(setting, part, coverage)
        else:
            yield from ((each, _told(error, setting, each)) for each in group)
        return
    exports = description_of(game).exports
    numbers = iter(n for n, export in enumerate(exports) if export.role == "expectation")
    onlooker = coverage.listener(game) if coverage else None
    for scenario in group:
        compiled = {id(probe): next(numbers) for probe in scenario.probes}
        try:
            with coverage.counting(game) if coverage else nullcontext():
                Playthrough(game, scenario, compiled, onlooker).run()
            yield scenario, None
        except PlayspecError as error:
            yield scenario, _told(error, setting, scenario)


def _told(error: PlayspecError, setting: Setting, scenario: Scenario) -> str:
    """A name that only another mod has is no misspelling, so it is offered no other."""
    message, library = str(error), Library(setting.plugins)
    if not (hint := _HINT.search(message)):
        return message
    with suppress(PlayspecError):
        files = library.gather(setting.game, [*scenario.mods, *setting.mods]).files
        unknown = _words(hint[1]) - _words(" ".join(each.text for each in files))
        for name in library.mods(setting.game) if unknown else ():
            others = library.gather(setting.game, [name]).files
            if found := unknown & _words(" ".join(each.text for each in others)):
                advice = f" '{min(found)}' is in the mod {name}. Add that to the scenario's 'mods'."
                return message[: hint.start(2)] + advice + message[hint.end(2) :]
    return message


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _holds(probe: Text, where: Location) -> bool:
    own = probe.where
    return where.source is own.source and own.start <= where.start <= own.start + own.length
