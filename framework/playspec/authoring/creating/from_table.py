"""`new --from-table`: a game round a copy of a designer's sheet, with a scenario that passes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from playspec.authoring.creating.column_guesses import Guess, SheetGuess
from playspec.authoring.creating.new_files import refuse_if_there
from playspec.authoring.creating.sheet_game import OWN_NAMES, SheetGame
from playspec.authoring.creating.starters import Starter, headed, name_of, template, write_starter
from playspec.authoring.creating.yaml_text import inline, scalar
from playspec.authoring.testing.scenario_reader import read_scenarios
from playspec.authoring.testing.scenario_runner import Setting, run_scenarios
from playspec.engine.blueprint import Blueprint
from playspec.errors import Problem, Source, SpecError, UsageError
from playspec.files import read_bytes
from playspec.spec.library import GAME_FILE
from playspec.spec.nodes import Text
from playspec.spec.sheets import doubt_about_quantity
from playspec.spec.sources import read_table_file
from playspec.spec.workbooks import split_table_name

_SCENARIO = "scenarios/rules.yaml"
_MOST_TRIED = 3  # cards, for one whose effect leaves the scenario true


@dataclass(frozen=True)
class Reading:
    """What was made of a sheet. `notes` are sentences, and `slips` the errors in its code."""

    starter: Starter
    cards: int
    different: int
    columns: list[Guess]
    notes: list[str]
    slips: list[Problem]
    warnings: list[Problem]


def new_from_table(folder: Path, table: str, encoding: str | None) -> Reading:
    name, (file, sheet) = name_of(folder), split_table_name(table)
    refuse_if_there(folder)
    path, given = Path(file), Text.given(encoding, "--encoding") if encoding else None
    if path.name.casefold() == GAME_FILE:
        raise UsageError(f"A game has its own {GAME_FILE}, so the sheet needs another name.")
    source = read_table_file(path, sheet, path.name, given, None)
    guess = SheetGuess(source, set(OWN_NAMES))
    game = SheetGame(name, path.name + f"#{source.sheet}" * bool(source.sheet), encoding, guess)
    files = {GAME_FILE: b"", path.name: read_bytes(path)}
    with TemporaryDirectory() as scratch:
        trial = _Trial(Path(scratch, name), files, game)
        blueprint, slips = trial.settle()
        kind = blueprint.model.kinds["Card"]
        pieces = [kind.item(piece).word for piece in kind.pieces]
        trial.add_scenario(pieces)
    notes = [
        f"Row {each.row.number}, '{guess.sheet.label_of(each.row)}', is left out as {each.what}."
        for each in guess.left_out
    ]
    notes += game.notes()
    starter = Starter(write_starter(folder, files), [folder.as_posix()])
    warnings = Blueprint.find(folder).warnings + [
        doubt_about_quantity(guess.sheet.header.cells[each.position], "Card", is_field=True)
        for each in guess.columns
        if each.role == "field" and guess.sheet.may_lack_quantity(each.position)
    ]
    return Reading(starter, len(pieces), len(set(pieces)), guess.columns, notes, slips, warnings)


def _in_original(problem: Problem, sheet: Source) -> Problem:
    """The scratch folder is gone by the time that anyone reads this."""
    where = problem.where
    is_copy = where is not None and where.source.text == sheet.text
    return replace(problem, where=replace(where, source=sheet) if where and is_copy else None)


class _Trial:
    """Tries the game in a scratch folder, so that only one that works is written."""

    def __init__(self, folder: Path, files: dict[str, bytes], game: SheetGame) -> None:
        self._folder, self._files, self._game = folder, files, game
        (folder / "scenarios").mkdir(parents=True)

    def _save(self) -> None:
        for name, data in self._files.items():
            (self._folder / name).write_bytes(data)

    def settle(self) -> tuple[Blueprint, list[Problem]]:
        """A column whose cells do not fit the game is kept as text, and its errors are told."""
        guess, slips = self._game.guess, list[Problem]()
        while True:
            self._files[GAME_FILE] = headed(self._game.text(template("sheet")), "game", 0)
            self._save()
            try:
                blueprint = Blueprint.find(self._folder)
                blueprint.description  # noqa: B018 - compiling is the check
                return blueprint, slips
            except SpecError as error:
                problems = [_in_original(each, guess.source) for each in error.problems]
            cells = {p.where.cell.position for p in problems if p.where and p.where.cell}
            if not guess.give_up(cells):
                raise SpecError(*problems)
            slips += problems

    def add_scenario(self, pieces: list[str]) -> None:
        for text in self._scenarios(pieces):
            self._files[_SCENARIO] = headed(text, "scenario", 1)
            self._save()
            scenarios = read_scenarios(self._folder / _SCENARIO)
            if not any(each.failure for each in run_scenarios(Setting(self._folder), scenarios)):
                return

    def _scenarios(self, pieces: list[str]) -> Iterator[str]:
        """The likeliest to teach something first. A card's own code may undo what one expects."""
        cards = list(dict.fromkeys(pieces))[:_MOST_TRIED]
        for action, place in ("play", "p1.played"), ("discard", "discards"):
            for card in cards:
                rival = " p2" * (action == "play" and self._game.aims_at_rival)
                yield Template(template("sheet_scenario")).substitute(
                    title=f"A card that you {action} leaves your hand",
                    hand=inline([card]),
                    move=scalar(f"p1 {self._game.action(action)} {card}{rival}"),
                    place=place,
                )
        yield "playspec: 1\nscenario: Random games come to an end\nsteps:\n  - playouts: 10\n"
