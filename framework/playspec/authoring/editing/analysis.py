"""Checks a game as an editor has it, and reads on past the lines that are broken."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from playspec.authoring.editing import mending
from playspec.authoring.editing.places import Place, place_of
from playspec.authoring.editing.subjects import Subject
from playspec.authoring.editing.symbols import Symbol, symbols_of
from playspec.authoring.testing.scenario_reader import Scenario, read_scenarios, whole_number
from playspec.authoring.testing.validation import warnings_for
from playspec.dsl.checker import survey
from playspec.dsl.modelling.game import build_model
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.engine.blueprint import Blueprint, as_code
from playspec.errors import PlayspecError, Problem, SpecError
from playspec.files import UNSAVED
from playspec.hooks.registry import Plugins
from playspec.spec.library import Library

Texts = Mapping[Path, str]

_MOST_ROUNDS = 12
_OF_AN_ENTRY = ("unknown-key", "bad-value", "duplicate", "missing-file", "encoding")
_OF_A_LOSS = ("missing-key", "wrong-arguments", "not-allowed-here")


@contextmanager
def reading(texts: Texts) -> Iterator[None]:
    token = UNSAVED.set(texts)
    try:
        yield
    finally:
        UNSAVED.reset(token)


class Analysis:
    def __init__(self, subject: Subject, texts: Texts, plugins: Plugins) -> None:
        self.subject, self._texts, self._plugins = subject, dict(texts), plugins
        self.blueprint: Blueprint | None = None
        self.errors: list[Problem] = []
        self._read: tuple[Names, Rulebook] | None = None
        self._lost: dict[tuple[Path, int], str] = {}  # the lines that were taken out
        for _ in range(_MOST_ROUNDS):
            with reading(self._texts):
                found = self._check()
            self._note(found)
            if not self._mend(found):
                break

    def _check(self) -> list[Problem]:
        _, mod, scenario, company = self.subject
        try:
            groups: dict[object, list[Scenario]] = defaultdict(list)
            for each in read_scenarios(scenario) if scenario else ():
                groups[*each.mods, each.node.text("players"), repr(each.parameters)].append(each)
            if not groups:
                return self._survey([*filter(None, [mod]), *company], [])
            return [p for group in groups.values() for p in self._survey(group[0].mods, group)]
        except SpecError as error:
            return [*error.problems]
        except PlayspecError as error:
            return [Problem(str(error))]

    def _survey(self, mods: list[str | Path], scenarios: list[Scenario]) -> list[Problem]:
        sources = Library(self._plugins).gather(self.subject.game, mods)
        given = {k: as_code(v) for each in scenarios[:1] for k, v in each.parameters.items()}
        made = Blueprint(sources, None, given, self._plugins)
        seats = made.spec.seats
        count = whole_number(scenarios[0].node, "players") or seats[0] if scenarios else seats[-1]
        probes = [probe for each in scenarios for probe in each.probes]
        count = count if count in seats else seats[0]
        self._read = survey(made.spec, count, made.settings, made.plugins, probes)
        self.blueprint = made
        return self._read[0].problems

    def _note(self, problems: Iterable[Problem]) -> None:
        """But for those that only follow from a line's having been taken out."""
        lost = set(re.findall(r"\w+", " ".join(self._lost.values())))
        known = {(each.message, each.where and place_of(each.where)) for each in self.errors}
        for each in problems:
            place = place_of(each.where) if each.where else None
            is_of_a_lost_name = each.where and lost & set(re.findall(r"\w+", each.where.text))
            follows = (place and place[:2] in self._lost) or (lost and each.code in _OF_A_LOSS)
            if follows or (is_of_a_lost_name and each.code == "unknown-name"):
                continue
            self.errors += [each] * ((each.message, place) not in known)

    def _mend(self, problems: list[Problem]) -> bool:
        """Whether anything was taken out."""
        before, files = len(self._lost), dict[Path, list[str]]()
        for problem, where in ((each, each.where) for each in problems if each.where):
            path, at, *_ = place_of(where)
            if where.cell or (path, at) in self._lost or not path.name.endswith("ml"):
                continue
            lines = files.setdefault(path, where.source.text.split("\n"))
            for number, line in self._changes(problem, lines, at).items():
                self._lost.setdefault((path, number), lines[number])
                lines[number] = line
            self._texts[path] = "\n".join(lines)
        return len(self._lost) > before

    def _changes(self, problem: Problem, lines: list[str], at: int) -> dict[int, str]:
        if problem.code == "yaml-syntax":
            return mending.without_bad_yaml(lines, at)
        if problem.code == "code-syntax" and mending.is_in_a_block(lines, at):
            return mending.without_statement(lines, at)
        is_in_the_way = self._read is None and problem.code in _OF_AN_ENTRY
        return mending.without_entry(lines, at) if is_in_the_way else {}

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [*symbols_of(self.blueprint, *self._read)] if self.blueprint and self._read else []

    def symbols_at(self, cursor: Place) -> list[Symbol]:
        """Several, where one line of a spec makes several items."""
        return [each for each in self.symbols if any(p.holds(cursor) for p in each.places)]

    @cached_property
    def findings(self) -> tuple[list[Problem], list[Problem]]:
        """The errors and the warnings that `validate` would give."""
        if self.errors or not (made := self.blueprint) or not self._read or self.subject.scenario:
            return self.errors, []
        with reading(self._texts):
            try:
                return self._further(made, self._read[1])
            except SpecError as error:
                return [*error.problems], []

    def _further(self, made: Blueprint, book: Rulebook) -> tuple[list[Problem], list[Problem]]:
        model = build_model(made.spec, book, made.files)
        errors = made.layout_errors(model)
        for seats in made.spec.seats[:-1]:
            errors += survey(made.spec, seats, {}, made.plugins)[0].problems
        return errors, [] if errors else warnings_for(self.subject.game, made, model)
