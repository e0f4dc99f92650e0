"""All that `test` does to a game: scenarios, the battery, its mods, and keeping what is found."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from playspec.authoring.creating.new_files import is_installed, write_new
from playspec.authoring.creating.scenario_writer import scenario_text
from playspec.authoring.testing.battery import Battery
from playspec.authoring.testing.coverage import Coverage
from playspec.authoring.testing.mod_combinations import mod_combinations
from playspec.authoring.testing.scenario_reader import Scenario, read_scenarios, scenario_files
from playspec.authoring.testing.scenario_runner import Setting, run_scenarios
from playspec.authoring.testing.shrinking import ShortGame, shrink_fault
from playspec.authoring.testing.validation import at_each_count
from playspec.authoring.testing.verdict import Verdict
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game, blueprint_of
from playspec.engine.naming import counted
from playspec.errors import PlayspecError, Problem, SpecError, UsageError
from playspec.files import shown_path
from playspec.spec.library import Library

_TITLES = {
    "stuck-player": "Nobody is left without a move",
    "broken-invariant": "The invariants hold",
    "endless-game": "The game ends",
    "fault": "No rule goes wrong",
}


@dataclass
class Suite:
    """`game` and `mods` are as the user named them, and `blueprint` is what they make."""

    game: str
    mods: Sequence[str]
    blueprint: Blueprint
    games: int = 200
    seed: int = 0
    coverage: Coverage | None = None
    _kept: list[tuple[str, str]] = field(default_factory=list)  # failures, and their scenarios

    def __post_init__(self) -> None:
        self._library = Library(self.blueprint.available)
        self._folder = self._library.game_file(self.game).parent

    @cached_property
    def _counts(self) -> list[Blueprint]:
        return at_each_count(self.blueprint)

    def _check_game(self) -> object:
        """Raises an error that is the game's own, so it is said once and not for each scenario."""
        return self._counts[0].description

    def warnings(self) -> list[Problem]:
        return self._counts[0].warnings

    def given_scenarios(self, files: Sequence[Path]) -> Iterator[Verdict]:
        """With the players, mods and parameters added to them."""
        asked = self.blueprint
        if self.coverage:
            self.coverage.require(Game(asked))
        # The game is compiled with the scenarios' expressions, and on its own only if that fails.
        added = asked.players, (*self.mods,), {**asked.parameters}
        setting = Setting(self.game, asked.available, *added, self._check_game, asked.sources.decks)
        scenarios: list[Scenario] = []
        yield from _read(files, scenarios)
        yield from run_scenarios(setting, scenarios, self.coverage)

    def own_scenarios(self) -> Iterator[Verdict]:
        """The game's, and those beside a mod from elsewhere that name it."""
        self._check_game()  # the battery needs this build anyway
        own = self._folder / "scenarios"
        scenarios: list[Scenario] = []
        yield from _read(scenario_files(own), scenarios)
        mods = {Path(mod).resolve() for mod in self.mods if Path(mod).is_file()}
        for folder in sorted({mod.parent / "scenarios" for mod in mods} - {own.resolve()}):
            beside: list[Scenario] = []
            yield from _read(scenario_files(folder), beside)
            scenarios += [s for s in beside if mods & {Path(mod).resolve() for mod in s.mods}]
        setting = Setting(self.game, self.blueprint.available)
        for verdict in run_scenarios(setting, scenarios, self.coverage):
            if verdict.failure and verdict.file:
                self._kept.append((_unnumbered(verdict.failure), verdict.file))
            yield verdict

    def battery(self) -> Iterator[Verdict]:
        """Each check at every number of players, and then the next."""
        games = [Game(each) for each in self._counts]
        runs = [Battery(game, self.games, seed=self.seed).run() for game in games]
        for verdicts in itertools.zip_longest(*runs):
            pairs = zip(games, verdicts, strict=True)
            yield from (self._with_scenario(game, verdict) for game, verdict in pairs if verdict)
        if self.coverage:
            for game in games:
                self.coverage.play(game, self.games, self.seed)

    def all_mods(self) -> Iterator[Verdict]:
        for mods in mod_combinations(self._library, self.game, self.mods):
            name = f"random games finish with {' + '.join(Path(mod).stem for mod in mods)}"
            try:
                sources = self._library.gather(self.game, mods)
                sources = sources.with_decks(self.blueprint.sources.decks)
                blueprint = replace(self.blueprint, sources=sources)
                for each in at_each_count(blueprint):
                    if each.players in blueprint.spec.seats:  # a mod may change who can play
                        yield self._random_games(name, Game(each))
            except PlayspecError as error:
                yield Verdict(name, str(error))

    def _random_games(self, name: str, game: Game) -> Verdict:
        verdict = next(Battery(game, self.games, seed=self.seed).run())
        if self.coverage:
            self.coverage.play(game, self.games, self.seed)
        return self._with_scenario(game, replace(verdict, name=name))

    def _with_scenario(self, game: Game, verdict: Verdict) -> Verdict:
        """One scenario for each fault, however often it is met."""
        if verdict.seed is None or verdict.failure is None:
            return verdict
        headline = _unnumbered(verdict.failure.partition("\n")[0])
        file = next((file for failure, file in self._kept if headline in failure), None)
        if file:
            return replace(verdict, failure=f"{verdict.failure}\nA scenario shows this: {file}")
        if (shrunk := shrink_fault(game, verdict.seed)) is None:
            return verdict
        try:
            file = shown_path(self._keep(game, shrunk))
        except PlayspecError as error:
            return replace(verdict, failure=f"{verdict.failure}\n{error}")
        self._kept.append((headline, file))
        moves = counted(len(shrunk.decisions), "move")
        note = f"Shrunk to {moves}, and written as a scenario: {file}"
        return replace(verdict, failure=f"{shrunk.fault}\n{note}", scenario=file)

    def _keep(self, game: Game, shrunk: ShortGame) -> Path:
        """With the game's scenarios, unless the game is an installed one."""
        folder = Path() if is_installed(self._library, self.game) else self._folder / "scenarios"
        named = {name: path.resolve() for name, path in self._library.mods(self.game).items()}
        files = (Path(mod.path) for mod in blueprint_of(game).sources.mods)
        mods = [file.stem if named.get(file.stem) == file.resolve() else file for file in files]
        checks: dict[str, object] = {
            "text": "Random play met a fault here. Add what should follow."
        }
        if shrunk.play_outs:
            checks = {"playouts": shrunk.play_outs}
        for number in itertools.count(1):
            path = folder / f"{shrunk.about}{f'-{number}' * (number > 1)}.yaml"
            title, decisions = _TITLES[shrunk.about], shrunk.decisions
            text = scenario_text(path, title, game, shrunk.seed, decisions, checks, mods).encode()
            if not path.exists():
                write_new({path: text})
            if path.is_file() and path.read_bytes() == text:
                break
        return path


def _read(files: Sequence[Path], scenarios: list[Scenario]) -> Iterator[Verdict]:
    """Adds to `scenarios`, and gives a verdict for each file that cannot be read."""
    for path in files:
        try:
            scenarios += list(read_scenarios(path))
        except (SpecError, UsageError) as error:
            yield Verdict("the file reads", str(error), shown_path(path))


def _unnumbered(failure: str) -> str:
    """The same fault may befall any seat."""
    return re.sub(r"\bp\d+\b", "p", failure)
