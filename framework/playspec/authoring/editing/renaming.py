"""Finds every use of a name in a game's folder, and works out a rename that changes no rule."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from playspec.authoring.editing.analysis import Analysis, Texts, reading
from playspec.authoring.editing.places import Place, place_of, spellings, within
from playspec.authoring.editing.subjects import dependants, scenarios_of, text_of
from playspec.authoring.editing.symbols import Symbol
from playspec.dsl.parser import KEYWORDS
from playspec.dsl.scope import SPECIAL
from playspec.errors import Location, SpecError, UsageError
from playspec.files import read_source, shown_path
from playspec.hooks.registry import Plugins
from playspec.spec.nodes import Map, Node, Seq, Text
from playspec.spec.reader import read_documents

_MOST_ROUNDS = 6
_NO_CODE = ("scenario", "text", "mods")  # keys of a scenario
_OF_NAMES = ("given", "expect", "parameters", "sees", "scores")


class Uses:
    """Of one symbol: in its game, and in the mods, scenarios and games that build on that."""

    def __init__(
        self, symbol: Symbol, origin: Analysis, texts: Texts, plugins: Plugins, new: str = ""
    ) -> None:
        """A mod that has the `new` name already would come to mean something else."""
        self._symbol, self._origin, self._texts, self._plugins = symbol, origin, texts, plugins
        name, is_item = symbol.pattern, symbol.topic == "item"
        names = [name, spellings(new or symbol.word, is_item=is_item)]
        with reading(texts):
            subjects = [*dict.fromkeys(dependants(origin.subject, names))]
            files = {f for each in subjects if symbol.topic != "local" for f in scenarios_of(each)}
            if symbol.topic == "choice":
                name = re.compile(rf"(?:(?<=^p\d )|(?<=^p\d\d )){name.pattern}")
            self._in_scenarios = [w for file in sorted(files) for w in _in_a_scenario(file, name)]
        self._analyses = [
            origin if each == origin.subject else Analysis(each, texts, plugins)
            for each in subjects
        ]
        self._found, self._has_namesake = set(symbol.locations), False
        own = set(symbol.places)
        for other in (e for a in self._analyses for e in a.symbols if names[0].fullmatch(e.word)):
            if other.owner == symbol.owner and own & set(other.places):
                self._found.update(other.locations)
            else:
                may_be_meant = ("choice", "action") if symbol.topic == "choice" else (other.topic,)
                self._has_namesake |= other.topic in may_be_meant and other.topic != "local"

    @property
    def places(self) -> list[Place]:
        sure = [] if self._has_namesake else self._in_scenarios
        return sorted({*map(place_of, (*self._found, *sure))})

    def renamed(self, new: str) -> list[Place]:
        """Where to write the new name. A UsageError says why that would not be safe."""
        self._refuse_early(new)
        places, name = set(self.places), self._symbol.pattern
        for _ in range(_MOST_ROUNDS):
            texts = {**self._texts, **self._edited(places, new)}
            after = [Analysis(each.subject, texts, self._plugins) for each in self._analyses]
            errors = [error for each in after for error in each.findings[0]]
            # A hint, a deck list or a named argument shows itself by no longer fitting.
            wheres = (each.where for each in errors if each.where)
            more = [
                w for where in wheres for w in within(self._as_it_was(where, places, new), name)
            ]
            if not (added := {*map(place_of, more)} - places):
                break
            places |= added
        if errors:
            raise UsageError(f"With that name, {errors[0].where}: {errors[0].message}")
        if [*map(_shape, self._analyses)] != [*map(_shape, after)]:
            raise UsageError(f"'{new}' would be taken for something else that has that name.")
        had = Counter(w.code for each in self._analyses for w in each.findings[1])
        warnings = [w for each in after for w in each.findings[1]]
        if codes := Counter(each.code for each in warnings) - had:
            raise UsageError(
                f"With that name: {next(w for w in warnings if w.code in codes).message}"
            )
        self._refuse_foreign(places)
        return sorted(places)

    def _refuse_early(self, new: str) -> None:
        symbol = self._symbol
        if not new.isidentifier() or new in KEYWORDS | SPECIAL:
            raise UsageError(f"'{new}' cannot be a name.")
        for each in (self._origin, *self._analyses):
            if each.findings[0]:
                file = shown_path(each.subject.main_file)
                raise UsageError(f"Mend the errors of {file} first, or a use could be missed.")
        if symbol.where is None or not within(symbol.where, symbol.pattern):
            raise UsageError(f"The name '{symbol.word}' is made, and not written anywhere.")
        if sheet := next((each for each in self._found if each.source.sheet), None):
            raise UsageError(f"It is also in {sheet.source.path}, which an editor cannot change.")
        if self._has_namesake and self._in_scenarios:
            where = self._in_scenarios[0]
            raise UsageError(f"Two things are named '{symbol.word}', and {where} may mean either.")

    def _refuse_foreign(self, places: Iterable[Place]) -> None:
        """Such as a shipped library's, or the game's that a mod from elsewhere is for."""
        game, mod, *_ = self._origin.subject
        is_apart = mod and not mod.is_relative_to(game.parent)
        homes = (
            [mod.parent] if mod and is_apart else [a.subject.game.parent for a in self._analyses]
        )
        for path in {each.path for each in places}:
            if not any(path.is_relative_to(home.resolve()) for home in homes):
                raise UsageError(f"The name is also in {shown_path(path)}, which is not yours.")

    def _edited(self, places: Iterable[Place], new: str) -> dict[Path, str]:
        files: dict[Path, list[str]] = {}
        for path, line, start, end in sorted(places, reverse=True):
            if path not in files:
                with reading(self._texts):
                    files[path] = text_of(path).split("\n")
            files[path][line] = files[path][line][:start] + new + files[path][line][end:]
        return {path: "\n".join(lines) for path, lines in files.items()}

    def _as_it_was(self, where: Location, places: set[Place], new: str) -> Location:
        """The same stretch of the text before the rename."""
        now, shift = place_of(where), 0
        for each in sorted(each for each in places if each[:2] == now[:2]):
            shift += (len(new) - each.end + each.start) * (each.start + shift < now.start)
        with reading(self._texts):
            source = where.source if where.source.sheet else read_source(now.path)
        line_start = sum(len(line) + 1 for line in source.text.split("\n")[: now.line])
        return Location(source, line_start + now.start - shift, now.end - now.start)


def _shape(analysis: Analysis) -> Counter[tuple[str, int]]:
    """It changes if a use comes to mean another thing."""
    return Counter((each.topic, len(each.uses)) for each in analysis.symbols)


def _in_a_scenario(file: Path, name: re.Pattern[str]) -> Iterator[Location]:
    """By spelling, since most of a scenario is understood only as it is played."""
    texts: list[Text] = []

    def collect(node: Node, *, has_names: bool = False) -> None:
        if isinstance(node, Text):
            texts.append(node)
        for each in node if isinstance(node, Seq) else ():
            collect(each, has_names=has_names)
        for key, value in node.pairs() if isinstance(node, Map) else ():
            if key in ("reason", "title") and isinstance(value, Text):  # of a score, in prose
                continue
            texts.extend([key] * has_names)
            if has_names or key not in _NO_CODE:
                collect(value, has_names=has_names or key in _OF_NAMES)

    with suppress(SpecError):
        for document in read_documents(read_source(file)):
            collect(document)
    for text in texts:
        spans = (each.span() for each in name.finditer(text))
        yield from (
            text.locate(a, b) for a, b in spans if text[a - 1 : a] + text[b : b + 1] != "{}"
        )
