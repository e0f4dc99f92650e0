"""All the files of one game, held as text so that a record can carry them."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from playspec.errors import Location, Source, error_at, suggest
from playspec.files import read_source
from playspec.spec import libraries
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import glance_at
from playspec.spec.workbooks import read_workbook, split_table_name

REVISION = 2  # see `Source.is_of_revision_1`

_GROUPS = "sources", "mods", "attachments"
_DECK = re.compile(r":\(deck p([0-9]{1,2})\) (.*)", re.DOTALL)


class GivenDeck(NamedTuple):
    """A seat's deck list from outside the game. Its text may be just the name of one in it."""

    label: str
    source: Source


@dataclass(frozen=True)
class Sources:
    """The game after those that it extends, its mods by name, and the files that these name."""

    games: tuple[Source, ...]
    mods: tuple[Source, ...] = ()
    attachments: tuple[Source, ...] = ()

    def as_data(self) -> dict[str, Any]:
        """As records and the tables' database keep them."""
        groups = zip(_GROUPS, (self.games, self.mods, self.attachments), strict=True)
        files = {key: [{"name": f.name, "text": f.text} for f in group] for key, group in groups}
        return files | ({} if self.is_of_revision_1 else {"revision": REVISION})

    @classmethod
    def from_data(cls, data: Mapping[str, Any], path_of: Callable[[str], str]) -> Sources:
        """`path_of` gives what errors call a file, from its name."""
        is_old = "revision" not in data

        def source(name: str, text: str) -> Source:
            return Source(name, path_of(name), text, is_of_revision_1=is_old)

        return cls(*(tuple(source(**file) for file in data[key]) for key in _GROUPS))

    @property
    def is_of_revision_1(self) -> bool:
        return self.games[-1].is_of_revision_1

    @property
    def files(self) -> tuple[Source, ...]:
        """In the order in which they are merged."""
        return tuple(file for owner in self.games + self.mods for file in self.files_of(owner))

    @property
    def decks(self) -> dict[int, GivenDeck]:
        """By seat. They are kept among the game's files, so that they go wherever those do."""
        found = ((_DECK.search(file.name), file) for file in self.attachments)
        return {int(name[1]) - 1: GivenDeck(name[2], file) for name, file in found if name}

    def with_decks(self, decks: Mapping[int, GivenDeck]) -> Sources:
        others = [file for file in self.attachments if not _DECK.search(file.name)]
        added = (
            replace(source, name=f"{self.games[-1].name}:(deck p{seat + 1}) {label}")
            for seat, (label, source) in sorted({**self.decks, **decks}.items())
        )
        return replace(self, attachments=(*others, *added))

    def files_of(self, owner: Source) -> list[Source]:
        return [owner, *(a for a in self.attachments if a.name.startswith(f"{owner.name}:"))]

    def attachment(self, owner: Source, path: Text) -> Source:
        for file in self.attachments:
            if file.name == f"{owner.name}:{path}":
                return file
        raise error_at(path.where, f"The file '{path}' is missing.", "missing-file")


def read_attachments(path: Path, owner: Source) -> list[Source]:
    """The parts that a game includes, and the tables and libraries of a game or mod."""
    found: dict[str, Source] = {}
    documents = list(glance_at(owner))
    included: set[Path] = set()
    for name in documents[0].texts("include"):
        if (file := beside(path, name)) in included:
            raise error_at(name.where, f"'{name}' is included twice.", "duplicate")
        included.add(file)
        found[name] = read_source(file, f"{owner.name}:{name}")
        if re.search(
            r"components|decks|\buse\b", found[name].text
        ):  # a warm start skips the others
            documents += glance_at(found[name])
    for document in documents:
        for key, use in document.entries("use"):
            if library := _library_file(path, use.text("library") or key):
                name = libraries.file_name(key, use)
                found[name] = read_source(library, f"{owner.name}:{name}")
        for file_name in deck_files(document):
            found[file_name] = _read_table(path, file_name, None, owner)
        for _, kind in document.entries("components"):
            if (table := kind.text("table")) and table not in found:
                found[table] = _read_table(path, table, kind.text("encoding"), owner)
            elif not table and (encoding := kind.text("encoding")):
                message = "'encoding' belongs beside 'table', in the same file."
                raise error_at(encoding.where, message, "not-allowed-here")
    return list(found.values())


def _library_file(owner: Path, name: Text) -> Path | None:
    """None is no error yet, since a mod may only be giving settings to the game's own use."""
    file = Text(f"{libraries.FOLDER}/{name}.yaml", name.where)
    if os.path.isfile(owner.parent / file):
        return beside(owner, file)
    return libraries.shipped_libraries().get(name)


def deck_files(document: Map) -> list[Text]:
    lists = document.section("decks").section("lists").values()
    return [each for each in lists if isinstance(each, Text)]


def _read_table(path: Path, table: Text, encoding: Text | None, owner: Source) -> Source:
    file, sheet = split_table_name(table)
    found = beside(path, Text(file, table.where))
    return read_table_file(found, sheet, f"{owner.name}:{table}", encoding, table.where)


def read_table_file(
    path: Path, sheet: str | None, name: str, encoding: Text | None, named_at: Location | None
) -> Source:
    """`sheet` is as `split_table_name` gives it, and `named_at` is None outside a spec."""
    if sheet is not None:
        return read_workbook(path, sheet, name, named_at, prefers_name=named_at is not None)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise error_at(named_at, f"Save {path.name} as .xlsx or as .csv.", "bad-table")
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        message = f"There is no encoding '{encoding}'. Usual ones are cp1250, cp1251, cp1254, big5."
        raise error_at(encoding.where if encoding else None, message, "encoding") from None
    return read_source(path, name, encoding)


def beside(owner: Path, name: Text) -> Path:
    """The file that `owner` names, which must lie in its folder, wherever links lead."""
    folder = owner.resolve().parent
    try:
        file = (folder / name.replace("\\", "/")).resolve()
        is_file = file.is_file()
    except (OSError, RuntimeError, ValueError):
        file, is_file = folder, False
    if not file.is_relative_to(folder):
        raise error_at(
            name.where,
            f"A spec reads only files in its own folder, {folder.name}.",
            "outside-folder",
        )
    if not is_file:
        nearby = [*folder.glob("*.*"), *folder.glob("*/*.*")]
        hint = suggest(name, [each.relative_to(folder).as_posix() for each in nearby[:500]])
        raise error_at(
            name.where, f"There is no file '{name}' beside this one.{hint}", "missing-file"
        )
    return file
