"""Finds games and mods, by name or by path, and gathers the files that make up one game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from playspec.errors import Source, SpecError, UsageError, error_at, suggest
from playspec.files import folder_of, read_source
from playspec.hooks.registry import Plugins
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import glance_at
from playspec.spec.sources import Sources, beside, read_attachments

GAME_FILE = "game.yaml"


def _head(source: Source) -> Map:
    return glance_at(source)[0]


def _is_path(given: str | Path) -> bool:
    if isinstance(given, Path):
        return True
    return Path(given).name != given or given.endswith((".yaml", ".yml")) or given.startswith(".")


def _game_file_in(folder: Path) -> Path:
    """It is missing. Editors give it another ending, which Windows then hides."""
    if near := min(folder.glob("[Gg]ame.*"), default=None):
        message = f"The folder {folder} has no {GAME_FILE}. Rename {near.name} to that."
        raise error_at(None, message, "missing-file")
    return folder / GAME_FILE


class Library:
    """The games and mods that ship with Playspec or come from plugins."""

    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins

    def games(self) -> dict[str, Path]:
        added = {folder.name: folder / GAME_FILE for folder in self._plugins.game_folders()}
        return dict(sorted((added | _shipped_games()).items()))

    def game_file(self, game: str | Path) -> Path:
        name, path = str(game), Path(game)
        if os.path.isfile(path / GAME_FILE):
            return path / GAME_FILE
        if _is_path(game):
            return _game_file_in(path) if os.path.isdir(path) else path
        if found := _shipped_games().get(name) or self.games().get(name):
            return found
        if os.path.isdir(path):
            return _game_file_in(path)
        raise UsageError(f"There is no game named '{name}'.{suggest(name, self.games())}")

    def lineage(self, game: str | Path) -> list[tuple[Path, Source]]:
        """The game's file, after the files of the games that it extends."""
        line: list[tuple[Path, Source]] = []
        path = self.game_file(game)
        while True:
            source = read_source(path, f"{path.resolve().parent.name}/{path.name}")
            line.insert(0, (path, source))
            head = _head(source)
            if "mod" in head:
                message = "This file is a mod. Name its game, and give this file with --mod."
                raise error_at(head.key("mod").where, message, "mod-conflict")
            if not (base := head.text("extends")):
                return line
            path = self._base_file(base, path)
            if any(path.resolve() == seen.resolve() for seen, _ in line):
                raise error_at(base.where, "These games extend each other in a circle.", "circular")

    def _base_file(self, base: Text, child: Path) -> Path:
        sibling = child.resolve().parent.parent / base / GAME_FILE
        if not _is_path(base) and os.path.isfile(sibling):
            return sibling
        if found := self.games().get(base):
            return found
        hint = suggest(base, self.games())
        raise error_at(
            base.where,
            f"There is no game '{base}' installed or beside this one.{hint}",
            "missing-file",
        )

    def mods(self, game: str | Path) -> dict[str, Path]:
        """The mods that can be named for this game."""
        lineage = self.lineage(game)
        names = {_head(source).text("name") for _, source in lineage}
        found = {}
        for path in self._plugins.mod_files():
            with suppress(SpecError):  # it may be for any game, so it fails only when it is used
                if _head(read_source(path)).text("extends") in names:
                    found[path.stem] = path
        return dict(sorted((found | _own_mods(lineage)).items()))

    def gather(self, game: str | Path, mods: Iterable[str | Path] = ()) -> Sources:
        lineage = self.lineage(game)
        own = _own_mods(lineage)
        loaded: dict[str, tuple[Path, Source]] = {}
        # Paths come first, so that a mod given by path meets another's `require`.
        wanted: list[tuple[str | Path, Path | None]] = [
            (mod, None) for mod in sorted(mods, key=lambda mod: not _is_path(mod))
        ]
        while wanted:
            mod, asker = wanted.pop(0)
            if isinstance(mod, Text) and mod in loaded:
                continue
            path = self._mod_file(mod, asker, own, game)
            source = read_source(path)
            head = _head(source)
            name = head.text("mod") or path.stem
            if isinstance(name, Text) and not _is_path(mod) and name != mod:
                message = f"This mod is found by its file's name, so it must be 'mod: {mod}'."
                raise error_at(name.where, message, "bad-name")
            if name in loaded and loaded[name][0].resolve() != path.resolve():
                other = loaded[name][1].path
                raise error_at(
                    head.where, f"Another mod is also named '{name}': {other}.", "duplicate"
                )
            loaded[name] = path, replace(source, name=f"mods/{name}.yaml")
            wanted += [(required, path) for required in head.texts("require")]
        in_order = [loaded[name] for name in sorted(loaded)]
        games, mod_files = (tuple(source for _, source in each) for each in (lineage, in_order))
        attached = (read_attachments(path, source) for path, source in lineage + in_order)
        return Sources(games, mod_files, tuple(file for files in attached for file in files))

    def _mod_file(
        self, mod: str | Path, asker: Path | None, own: dict[str, Path], game: str | Path
    ) -> Path:
        name = str(mod)
        if asker is None and _is_path(mod):
            return Path(mod)
        if asker and isinstance(mod, Text) and not _is_path(name):
            file = Text(f"{name}.yaml", mod.where)
            if os.path.isfile(asker.parent / file):
                return beside(asker, file)
        if found := own.get(name) or self.mods(game).get(name):
            return found
        for path in self._plugins.mod_files():
            if path.stem == name:  # it cannot be read, or is for another game: its error says which
                return path
        hint = suggest(name, self.mods(game)) or " It has none."
        message = f"This game has no mod named '{name}'.{hint}"
        if isinstance(mod, Text):
            raise error_at(mod.where, message, "missing-file")
        raise UsageError(message)


def _shipped_games() -> dict[str, Path]:
    root = folder_of("playspec_specs")
    return {file.parent.name: file for file in root.glob(f"*/{GAME_FILE}")}


def _own_mods(lineage: list[tuple[Path, Source]]) -> dict[str, Path]:
    """A link that leads out of the game's folder is no mod of the game."""
    return {
        mod.stem: mod
        for path, _ in lineage
        for mod in path.parent.glob("mods/*.yaml")
        if Path(os.path.realpath(mod)).is_relative_to(path.parent.resolve())
    }
