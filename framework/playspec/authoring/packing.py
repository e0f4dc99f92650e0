"""Gathers all that a game or a mod needs into a pack, and nothing else from its folder."""

from __future__ import annotations

import io
import posixpath
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from playspec.engine.artwork import Unusable, folders_of, locate, wanted_by
from playspec.engine.blueprint import Blueprint
from playspec.errors import PlayspecError, Source, SpecError, UsageError, error_at
from playspec.files import read_bytes, read_source
from playspec.hooks.registry import Plugins, installed
from playspec.packs.archive import Pack, pack_in
from playspec.packs.label import PLUGINS, Label, is_pack
from playspec.spec.any_game import ANY_GAME
from playspec.spec.libraries import is_library
from playspec.spec.library import GAME_FILE, Library, is_shipped
from playspec.spec.merge import named_plugins
from playspec.spec.reader import glance_at
from playspec.spec.sources import Sources
from playspec.spec.workbooks import split_table_name

_EXTRAS = "README*", "LICENSE*", "LICENCE*", "scenarios/**/[!.]*.y*ml"


def make_pack(given: str, plugins: Sequence[str]) -> Pack:
    """It checks the rules, and that they read the same from the pack."""
    if is_pack(given):
        raise UsageError(f"{given} is a pack already. Give a game's folder, or a mod's file.")
    packer = _Packer(Plugins(plugins))
    path = packer.library.game_file(given)
    if not path.is_file() and (near := min(path.parent.glob("[!.]*.yaml"), default=None)):
        raise UsageError(f"{given} has no {GAME_FILE}. To pack a mod, name its file, as in {near}.")
    head = glance_at(read_source(path))[0]
    if not (is_mod := "mod" in head) and "name" not in head:
        raise UsageError(f"{given} is neither a game nor a mod. Pack the one that uses it.")
    label = packer.add_mod(path) if is_mod else packer.add_game(path)
    pack = pack_in(io.BytesIO(Pack(label, packer.files).as_bytes()), given)
    with TemporaryDirectory() as folder:
        pack.unpack(Path(folder))
        main = Path(folder, label.main_file)
        packer.library.gather(packer.host or main, [main] * is_mod)
    return pack


def host_for(mod: Path, library: Library, plugins: Plugins) -> Path | None:
    """A game in which to check a mod: its own if that is to be found, or any that it suits."""
    head = glance_at(read_source(mod))[0]
    name, near = head.text("extends"), mod.resolve().parent
    if name != ANY_GAME:
        folders = near.parent, near, near / str(name), Path(str(name))
        files = (each / GAME_FILE for each in folders if (each / GAME_FILE).is_file())
        own = (file for file in files if glance_at(read_source(file))[0].text("name") == name)
        return next(own, None) or library.games().get(str(name))
    errors: list[SpecError] = []
    for game in sorted(library.games().values(), key=lambda file: file.stat().st_size):
        try:
            Blueprint(library.gather(game, [mod]), available=plugins).model  # noqa: B018
        except SpecError as error:
            errors.append(error)
        else:
            return game
    raise next((e for e in errors if e.problems[0].code != "unsuited-mod"), errors[0])


class _Packer:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins, self.library = plugins, Library(plugins)
        self.files: dict[str, bytes] = {}
        self.host: Path | None = None  # the game that a mod was checked in

    def add_game(self, file: Path) -> Label:
        """With its mods, and with the games that it extends unless they are shipped."""
        lineage = [path for path, _ in self.library.lineage(file)]
        name = Blueprint(self.library.gather(file, []), available=self._plugins).spec.name
        folders = {path.parent.resolve(): path.resolve().parent.name for path in lineage[:-1]}
        folders = {folder: at for folder, at in folders.items() if not is_shipped(folder)}
        folders[file.parent.resolve()] = name
        mods = [p for p in self.library.mods(file).values() if p.resolve().parents[1] in folders]
        for chosen in ([], *([mod] for mod in mods)):
            self._add(file, chosen, folders)
        for folder, inside in folders.items():
            found = (each for pattern in _EXTRAS for each in folder.glob(pattern))
            for each in (e for e in found if e.is_file() and e.resolve().is_relative_to(folder)):
                self.files[f"{inside}/{each.relative_to(folder).as_posix()}"] = read_bytes(each)
        if file.name != GAME_FILE:
            self.files[f"{name}/{GAME_FILE}"] = self.files.pop(f"{name}/{file.name}")
        return Label("game", name)

    def add_mod(self, file: Path) -> Label:
        """With the mods beside it that it requires."""
        head = glance_at(read_source(file))[0]
        name, game = head.text("mod") or file.stem, head.text("extends")
        if game is None:
            message = "A mod needs the key 'extends'. Name its game, or write 'extends: any'."
            raise error_at(head.where, message, "missing-key")
        self.host = host_for(file, self.library, self._plugins)
        if self.host is None:
            message = f"To check this mod, install the game {game} or put the mod in its 'mods'."
            raise error_at(game.where, message, "missing-file")
        self._add(self.host, [file], {file.resolve().parent: str(name)}, is_mod=True)
        self.files[f"{name}/{name}.yaml"] = self.files.pop(f"{name}/{file.name}")
        return Label("mod", str(name), str(game))

    def _add(
        self, game: Path, mods: list[Path], folders: dict[Path, str], *, is_mod: bool = False
    ) -> None:
        """`folders` has what is to be packed, each with its name inside the pack."""
        sources = self.library.gather(game, mods)
        owners = sources.mods if is_mod else sources.games + sources.mods
        inside = {owner: _inside(Path(owner.path), folders) for owner in owners}
        for owner, name in ((owner, name) for owner, name in inside.items() if name):
            self.files[str(name)] = read_bytes(Path(owner.path))
            for file in sources.files_of(owner)[1:]:
                self.files[_joined(name.parent, _named(owner, file))] = read_bytes(_path_of(file))
        self._add_plugins(sources)
        blueprint = Blueprint(sources, available=self._plugins)
        blueprint.players = blueprint.spec.seats[-1]
        blueprint.check_layout()
        self._add_pictures(blueprint, folders, is_mod=is_mod)

    def _add_plugins(self, sources: Sources) -> None:
        """One that is installed as a package is left for the other side to install too."""
        for name in (each for each in named_plugins(sources) if each not in installed()):
            plugin = self._plugins.named(name, name.where)
            self.files[f"{PLUGINS}/{name}.py"] = plugin.source

    def _add_pictures(
        self, blueprint: Blueprint, folders: dict[Path, str], *, is_mod: bool
    ) -> None:
        wanted = {each.file for each in wanted_by(blueprint.model)}
        searched = folders_of(blueprint.sources)
        theirs = set[str]()  # the game's own
        if is_mod:
            theirs = {each.file for each in wanted_by(blueprint.without_mods().model)}
        for file in sorted(wanted):
            try:
                path = locate(file, searched)
            except Unusable as why:
                if file in theirs:
                    continue
                raise PlayspecError(f"The picture '{file}' {why}. Nothing was packed.") from None
            name = _inside(path, folders)
            if is_mod and not name and file not in theirs:  # it lies in the game's folder
                name = PurePosixPath(_joined(PurePosixPath(*folders.values()), file))
            if name:
                self.files[str(name)] = read_bytes(path)


def _inside(path: Path, folders: dict[Path, str]) -> PurePosixPath | None:
    path = path.parent.resolve() / path.name
    found = (
        PurePosixPath(at, *path.relative_to(f).parts)
        for f, at in folders.items()
        if path.is_relative_to(f)
    )
    return next(found, None)


def _named(owner: Source, file: Source) -> str:
    """As its owner names it."""
    name = file.name.removeprefix(f"{owner.name}:")
    return f"{name.partition('.yaml')[0]}.yaml" if is_library(file) else split_table_name(name)[0]


def _path_of(file: Source) -> Path:
    return Path(split_table_name(file.path)[0])


def _joined(folder: PurePosixPath, name: str) -> str:
    return posixpath.normpath(folder / name.replace("\\", "/"))
