"""All the files of one game, held as text so that a record can carry them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from playspec.errors import Source, error_at, suggest
from playspec.files import read_source
from playspec.spec.nodes import Text
from playspec.spec.reader import glance_at


@dataclass(frozen=True)
class Sources:
    """The game after those that it extends, its mods by name, and the files that these name."""

    games: tuple[Source, ...]
    mods: tuple[Source, ...] = ()
    attachments: tuple[Source, ...] = ()

    @property
    def files(self) -> tuple[Source, ...]:
        """In the order in which they are merged."""
        return tuple(file for owner in self.games + self.mods for file in self.files_of(owner))

    def files_of(self, owner: Source) -> list[Source]:
        return [owner, *(a for a in self.attachments if a.name.startswith(f"{owner.name}:"))]

    def attachment(self, owner: Source, path: Text) -> Source:
        for file in self.attachments:
            if file.name == f"{owner.name}:{path}":
                return file
        raise error_at(path.where, f"The file '{path}' is missing.", "missing-file")


def read_attachments(path: Path, owner: Source) -> list[Source]:
    """The parts that a game includes, and the tables of a game or mod."""
    found: dict[str, Source] = {}
    documents = list(glance_at(owner))
    included: set[Path] = set()
    for name in documents[0].texts("include"):
        if (file := beside(path, name)) in included:
            raise error_at(name.where, f"'{name}' is included twice.", "duplicate")
        included.add(file)
        found[name] = read_source(file, f"{owner.name}:{name}")
        documents += glance_at(found[name])
    for document in documents:
        for _, kind in document.entries("components"):
            if (table := kind.text("table")) and table not in found:
                found[table] = _read_table(path, table, f"{owner.name}:{table}")
    return list(found.values())


def _read_table(owner: Path, table: Text, name: str) -> Source:
    if workbook := re.fullmatch(r"(.+\.xls[xm])(?:#(.+))?", table, re.IGNORECASE):
        from playspec.spec.workbooks import read_workbook

        file = beside(owner, Text(workbook[1], table.where))
        return read_workbook(file, workbook[2] or "", name, table.where)
    if table.lower().endswith((".xls", ".ods", ".numbers")):
        raise error_at(table.where, "Save this table as .xlsx or as .csv.", "bad-table")
    return read_source(beside(owner, table), name)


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
