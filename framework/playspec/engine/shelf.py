"""The games and mods on offer, and what their files say before anything is checked."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from playspec.engine.spec_copy import SpecCopy, without_paths
from playspec.errors import PlayspecError
from playspec.files import read_source
from playspec.spec.library import Library
from playspec.spec.merge import merge
from playspec.spec.nodes import on_one_line, text_of
from playspec.spec.reader import read_documents


class Lid(NamedTuple):
    """What a game's own files say of it. `players` is as written."""

    players: str
    text: str


class Setting(NamedTuple):
    name: str
    value: str  # as written
    text: str


class Choices(NamedTuple):
    """What a game leaves open."""

    players: list[int]
    is_timed: bool
    parameters: list[Setting]


class Shelf(Library):
    def lid(self, game: Path) -> Lid:
        heads = [read_documents(source)[0] for _, source in self.lineage(game)]
        players = next((str(head["players"]) for head in reversed(heads) if "players" in head), "")
        return Lid(players, text_of(heads[-1]))

    def choices(self, game: Path, mods: Iterable[Path]) -> Choices:
        spec = merge(without_paths(self.gather(game, mods)))
        return Choices(
            list(spec.seats),
            any("race" in each or "deadline" in each for _, each in spec.root.entries("phases")),
            [
                Setting(name, on_one_line(node.get("is")), text_of(node))
                for name, node in spec.root.entries("parameters")
            ],
        )

    def copy(
        self, game: Path, mods: Iterable[Path], players: int, parameters: dict[str, str]
    ) -> SpecCopy:
        """Of the files as they are now."""
        return SpecCopy.of(self.gather(game, mods), players, parameters)


def mod_text(path: Path) -> str | None:
    """None if the file cannot be read."""
    try:
        return text_of(read_documents(read_source(path))[0])
    except PlayspecError:
        return None
