"""The files as an editor has them at one moment, and its way of counting places in them."""

from __future__ import annotations

import re
import tempfile
import unicodedata
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import Workspace

from playspec.authoring.editing.analysis import Analysis, reading
from playspec.authoring.editing.places import Place, place_of
from playspec.authoring.editing.subjects import Subject, subject_of, text_of
from playspec.authoring.editing.symbols import Symbol
from playspec.errors import Problem
from playspec.files import plain_text
from playspec.hooks.registry import Plugins

_ERROR, _WARNING = lsp.DiagnosticSeverity.Error, lsp.DiagnosticSeverity.Warning


def _path_of(uri: str) -> Path:
    """A text that was never saved is given a folder with nothing in it."""
    file = to_fs_path(uri) if uri.startswith("file:") else None
    name = re.sub(r"\W", "-", uri)
    return Path(file or Path(tempfile.gettempdir(), "playspec", name, "unsaved.yaml")).resolve()


class Desk:
    def __init__(self, workspace: Workspace, plugins: Plugins, latest: str = "") -> None:
        documents = sorted(workspace.text_documents.values(), key=lambda each: each.uri != latest)
        self.plugins, self._codec = plugins, workspace.position_codec
        self._uris = {_path_of(each.uri): each.uri for each in documents}
        self.texts = {_path_of(each.uri): each.source for each in documents}
        self.uris = [*self._uris.values()]
        self._typed: dict[Path, list[str]] = {}
        self._analyses: dict[Subject, Analysis] = {}

    def subject(self, path: Path) -> Subject | None:
        with reading(self.texts):
            return subject_of(path, self.plugins)

    def analysis(self, path: Path) -> Analysis | None:
        if (subject := self.subject(path)) and subject not in self._analyses:
            self._analyses[subject] = Analysis(subject, self.texts, self.plugins)
        return self._analyses[subject] if subject else None

    def symbols(self, cursor: Place) -> list[Symbol]:
        """Where nothing is checked, as in a scenario's moves, those that are spelled so."""
        if not (analysis := self.analysis(cursor.path)):
            return []
        words = re.finditer(r"\w+", self.lines(cursor.path)[cursor.line])
        word = next((each[0] for each in words if each.start() <= cursor.start <= each.end()), "")
        here = analysis.symbols_at(cursor)
        alike = [each for each in analysis.symbols if each.is_named(word) and each.topic != "local"]
        return [each for each in here if each.is_named(word)] or here or alike

    def diagnostics(self, uri: str) -> dict[str, list[lsp.Diagnostic]]:
        """For this file, and any other of its game that has some."""
        path, found = _path_of(uri), {uri: list[lsp.Diagnostic]()}
        try:
            analysis = self.analysis(path)
            errors, warnings = analysis.findings if analysis else ([], [])
        except Exception as error:  # no text may stop the server
            analysis, errors, warnings = None, [Problem(f"This cannot be checked: {error!r}")], []
        main = analysis.subject.main_file.resolve() if analysis else path
        for problem, severity in (
            *((e, _ERROR) for e in errors),
            *((w, _WARNING) for w in warnings),
        ):
            where, message = problem.where, problem.message
            if where is None or where.source.sheet or not self._is_a_file(place_of(where).path):
                place, message = Place(main, 0, 0, len(self.lines(main)[0])), str(problem)
            else:
                place = place_of(where)
            at = self.location(place)
            mark = lsp.Diagnostic(at.range, message, severity, problem.code, source="playspec")
            found.setdefault(at.uri, []).append(mark)
        return found

    def _is_a_file(self, path: Path) -> bool:
        return path in self.texts or path.is_file()

    # An editor counts UTF-16 units as a rule, and may have an accent apart from its letter.

    def lines(self, path: Path) -> list[str]:
        """As the checker reads them."""
        return (plain_text(self.texts[path]) if path in self.texts else text_of(path)).split("\n")

    def _as_typed(self, path: Path, line: int) -> str:
        if path not in self._typed:
            text = self.texts.get(path)
            if text is None:  # an editor opens it as it is saved, and not as it is read here
                saved, read = path.read_text("utf-8-sig", "replace"), text_of(path)
                text = saved if plain_text(saved) == read else read
            self._typed[path] = re.split(r"\r\n|\r|\n", text)
        return self._typed[path][line] if line < len(self._typed[path]) else ""

    def cursor(self, uri: str, position: lsp.Position) -> Place:
        path = _path_of(uri)
        line = min(position.line, len(self.lines(path)) - 1)
        typed = self._as_typed(path, line)
        at = self._codec.position_from_client_units([typed], lsp.Position(0, position.character))
        column = len(plain_text(typed[: at.character]))
        return Place(path, line, column, column)

    def location(self, place: Place) -> lsp.Location:
        typed = self._as_typed(place.path, place.line)

        def position(column: int) -> lsp.Position:
            if not unicodedata.is_normalized("NFC", typed):
                ends = range(len(typed), -1, -1)
                column = next(end for end in ends if len(plain_text(typed[:end])) <= column)
            return lsp.Position(place.line, self._codec.client_num_units(typed[:column]))

        uri = self._uris.get(place.path) or place.path.as_uri()
        return lsp.Location(uri, lsp.Range(position(place.start), position(place.end)))
