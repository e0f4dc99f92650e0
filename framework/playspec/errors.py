"""Every error that a user can cause, and the places in their files that errors point to."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

MOST_PROBLEMS = 100  # reported in one go

# Is told a wrong name and all that could stand in its place, which is how an editor completes one.
SUGGESTION_LISTENER: ContextVar[Callable[[str, list[str]], None] | None] = ContextVar(
    "listener", default=None
)

_WIDEST_EXCERPT = 160

# Tools rely on these, so one is never renamed. docs/errors.md explains each.
Code: TypeAlias = Literal[
    "missing-file",
    "outside-folder",
    "encoding",
    "yaml-syntax",
    "bad-table",
    "newer-format",
    "unknown-key",
    "missing-key",
    "bad-value",
    "duplicate",
    "mod-conflict",
    "unsuited-mod",
    "bad-pack",
    "code-syntax",
    "unknown-name",
    "ambiguous-name",
    "bad-name",
    "wrong-type",
    "wrong-arguments",
    "not-allowed-here",
    "not-constant",
    "circular",
    "over-limit",
    "plugin",
    "invalid",
    "unused-name",
    "unused-file",
    "unreachable-phase",
    "trigger-never-fires",
    "mod-changes-nothing",
    "repeated-game",
    "stale-turns",
    "alike-moves",
    "twins",
    "wrong-player",
    "lone-survivor",
    "always-true",
    "misread-code",
    "secret-shown",
]


@dataclass(frozen=True, eq=False)
class Source:
    """A file's text. `path` is shown in errors; `name` is the form that records keep."""

    name: str
    path: str
    text: str
    guessed_encoding: str = ""  # if the file was not Unicode
    sheet: str = ""  # its title, if the text was made from a workbook
    # Stored by the first release, and so to be read as that did: see docs/compatibility.md.
    is_of_revision_1: bool = False


class Cell(NamedTuple):
    """Where something stands in a table. Rows count from 1, and positions from 0."""

    row: int
    position: int
    heading: str = ""

    @property
    def letters(self) -> str:
        """The column, as a spreadsheet names it."""
        before, last = divmod(self.position, 26)
        return (Cell(0, before - 1).letters if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Location:
    source: Source
    start: int
    length: int = 1
    cell: Cell | None = None

    @property
    def line(self) -> int:
        if self.cell and self.source.sheet:  # a workbook has rows, however many lines they hold
            return self.cell.row
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        """What is written here, on one line."""
        return " ".join(self.source.text[self.start : self.start + self.length].split())

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The line itself, with carets under this place."""
        text, start = self.source.text, self.start
        before = text[start + 1 - min(self.column, _WIDEST_EXCERPT) : start].replace("\t", " ")
        rest = text[start : start + _WIDEST_EXCERPT].partition("\n")[0]
        rest = re.sub(r"^\t", "\u2192", rest).replace("\t", " ")  # a tab that is to blame shows
        carets = "^" * max(1, _width(rest[: self.length]))
        return f"{before}{rest}\n{' ' * _width(before)}{carets}"


def _width(text: str) -> int:
    from rich.cells import cell_len  # only an error should pay for the import

    return cell_len(text)


@dataclass(frozen=True)
class Problem:
    message: str
    where: Location | None = None
    code: Code = "invalid"

    def as_warning(self) -> Problem:
        return Problem(f"Warning: {self.message}", self.where, self.code)

    def __str__(self) -> str:
        if self.where is None:
            return self.message
        where, cell = self.where, self.where.cell
        lead = f"Row {cell.row}, column '{cell.heading}': " if cell and cell.heading else ""
        lines = [f"{where}: {lead}{self.message}", where.excerpt()]
        if cell and where.source.sheet:
            lines.append(f"This is cell {cell.letters}{cell.row} of '{where.source.sheet}'.")
        return "\n".join(lines)


def suggest(name: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """A sentence that offers the nearest valid name. If none is near, it usually lists a few."""
    names = [str(each) for each in known]
    if listener := SUGGESTION_LISTENER.get():
        listener(name, names)
    by_lower_case = {each.lower(): each for each in names}
    nearest = difflib.get_close_matches(name[:200].lower(), by_lower_case, n=1)
    if nearest:
        return f" Did you mean '{by_lower_case[nearest[0]]}'?"
    if otherwise is not None:
        return otherwise
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 16 else ""


def name_lookalike(letter: str) -> str:
    """Sentences about a wide or no-break twin of a plain character; nothing for any other."""
    plain = unicodedata.normalize("NFKC", letter)
    if plain == letter or not plain.isascii():
        return ""
    return f"This is a {unicodedata.name(letter).lower()}. Write a plain '{plain}'."


class PlayspecError(Exception):
    """The base of every error that a user can cause."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle would call the constructor with the message alone, which hangs a process pool."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[PlayspecError], args: tuple[object, ...]) -> PlayspecError:
    return kind.__new__(kind, *args)


class SpecError(PlayspecError):
    """One or more problems in a spec, mod, scenario or record."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n\n".join(map(str, self.problems)))


def error_at(where: Location | None, message: str, code: Code = "invalid") -> SpecError:
    return SpecError(Problem(message, where, code))


class UsageError(PlayspecError):
    """A wrong call: an unknown game, mod, parameter or bot, or a figure out of range."""


class PluginError(PlayspecError):
    """A plugin that is missing, malformed or has failed."""


class IllegalMove(PlayspecError):
    """A refused move. The state has not changed, and `code` is the reason in a stable form."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Fault(PlayspecError):
    """A rule that went wrong during play. Starting from `seed` repeats the game's chance."""

    def __init__(self, message: str, seed: int | None) -> None:
        super().__init__(message)
        self.seed = seed
