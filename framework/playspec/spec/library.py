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
from playspec.packs import store
from playspec.packs.label import is_pack
from playspec.spec.any_game import ANY_GAME
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import glance_at
from playspec.spec.sources import Sources, beside, read_attachments

GAME_FILE = "game.yaml"


def _head(source: Source) -> Map:
    return glance_at(source)[0]


def _is_path(given: str | Path) -> bool:
    if isinstance(given, Path):
        return True
    has_an_ending = given.endswith((".yaml", ".yml")) or is_pack(given)
    return Path(given).name != given or has_an_ending or given.startswith(".")


def _game_file_in(folder: Path) -> Path:
    """It is missing. Editors give it another ending, which Windows then hides."""
    if near := min(folder.glob("[Gg]ame.*"), default=None):
        message = f"The folder {folder} has no {GAME_FILE}. Rename {near.name} to that."
        raise error_at(None, message, "missing-file")
    return folder / GAME_FILE


class Library:
    """The games and mods that ship with Playspec, or come from packs or plugins."""

    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins

    def games(self) -> dict[str, Path]:
        added = {folder.name: folder / GAME_FILE for folder in self._plugins.game_folders()}
        return dict(sorted((added | _packed_games() | _shipped_games()).items()))

    def _unpacked(self, path: Path, kind: str) -> Path:
        """The main file of a pack that is used without being installed."""
        from playspec.packs.archive import opened

        pack, folder = opened(path)
        if pack.label.kind != kind:
            use = "Give it with --mod, after its game" if kind == "game" else "Give it as GAME"
            raise UsageError(f"{path} holds {pack.label}. {use}.")
        allowed = [each.source for each in self._plugins.given.values()]
        if unasked := [name for name in pack.plugins if pack.files[name] not in allowed]:
            raise UsageError(
                f"{path} has Python in it, which could do anything on this computer: "
                f"{', '.join(unasked)}. If you trust its author, add --plugin {path}"
            )
        return folder / pack.label.main_file

    def game_file(self, game: str | Path) -> Path:
        name, path = str(game), Path(game)
        if os.path.isfile(path / GAME_FILE):
            return path / GAME_FILE
        if is_pack(game):
            return self._unpacked(path, "game")
        if _is_path(game):
            return _game_file_in(path) if os.path.isdir(path) else path
        if (
            found := _shipped_games().get(name)
            or _packed_games().get(name)
            or self.games().get(name)
        ):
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
        """The mods that were written for this game."""
        lineage = self.lineage(game)
        names = [str(_head(source).text("name")) for _, source in lineage]
        return dict(sorted((self._added_mods(names) | _own_mods(lineage)).items()))

    def mods_for_any_game(self) -> dict[str, Path]:
        shipped = folder_of("playspec_specs").glob(f"{ANY_GAME}/mods/*.yaml")
        return dict(sorted((self._added_mods([ANY_GAME]) | {f.stem: f for f in shipped}).items()))

    def every_mod(self, game: str | Path) -> dict[str, Path]:
        """All that can be named for this game, with its own first."""
        own = self.mods(game)
        return own | {k: v for k, v in self.mods_for_any_game().items() if k not in own}

    def mod_file(self, mod: str | Path, game: str | Path) -> Path:
        return self._mod_file(mod, None, {}, game)

    def _added_mods(self, games: list[str]) -> dict[str, Path]:
        found = {}
        for path in self._plugins.mod_files():
            with suppress(SpecError):  # it may be for another game, so it fails only if it is used
                if _head(read_source(path)).text("extends") in games:
                    found[path.stem] = path
        return found | {each.name: store.file_of(each) for g in games for each in store.mods_for(g)}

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
            return self._unpacked(Path(mod), "mod") if is_pack(mod) else Path(mod)
        if asker and isinstance(mod, Text) and not _is_path(name):
            file = Text(f"{name}.yaml", mod.where)
            if os.path.isfile(asker.parent / file):
                return beside(asker, file)
        if found := own.get(name) or self.every_mod(game).get(name):
            return found
        for path in self._plugins.mod_files():
            if path.stem == name:  # it cannot be read, or is for another game: its error says which
                return path
        hint = suggest(name, self.every_mod(game))
        message = f"This game has no mod named '{name}'.{hint}"
        if isinstance(mod, Text):
            raise error_at(mod.where, message, "missing-file")
        raise UsageError(message)


def is_shipped(folder: Path) -> bool:
    return folder.resolve().parent == folder_of("playspec_specs").resolve()


def _shipped_games() -> dict[str, Path]:
    root = folder_of("playspec_specs")
    return {file.parent.name: file for file in root.glob(f"*/{GAME_FILE}")}


def _packed_games() -> dict[str, Path]:
    return {each.name: store.file_of(each) for each in store.games()}


def _own_mods(lineage: list[tuple[Path, Source]]) -> dict[str, Path]:
    """A link that leads out of the game's folder is no mod of the game."""
    return {
        mod.stem: mod
        for path, _ in lineage
        for mod in path.parent.glob("mods/[!.]*.yaml")  # a Mac leaves `._name.yaml` beside a file
        if Path(os.path.realpath(mod)).is_relative_to(path.parent.resolve())
    }
