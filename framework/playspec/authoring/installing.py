"""Installs packs in the user's data folder, whole or not at all, and takes them out again."""

from __future__ import annotations

from pathlib import Path

from playspec.authoring.packing import host_for
from playspec.engine.blueprint import Blueprint
from playspec.errors import PlayspecError, UsageError, suggest
from playspec.files import read_source
from playspec.hooks.registry import Plugins, installed
from playspec.packs import store
from playspec.packs.archive import Pack, opened
from playspec.packs.label import Label
from playspec.spec.any_game import ANY_GAME
from playspec.spec.library import Library
from playspec.spec.reader import glance_at


def refuse_taken_names(pack: Pack) -> None:
    """Only an earlier version of itself may have its name, or that of one of its plugins."""
    label, library = pack.label, Library(Plugins())
    games = library.games()
    if label.kind == "game":
        others = [games[label.name]] if label.name in games else []
    else:
        every = list(games.values()) if label.extends == ANY_GAME else [games.get(label.extends)]
        offered = [library.mods_for_any_game(), *(library.mods(game) for game in every if game)]
        others = [mods[label.name] for mods in offered if label.name in mods]
    if (label.kind, label.name) == ("game", ANY_GAME) or {*others} - {store.file_of(label)}:
        raise PlayspecError(
            f"This pack holds {label}, and would hide another {label.kind} of that name. "
            "It can be used without being installed, by its file's name."
        )
    taken = {*installed(), *store.plugins()} - {each.stem for each in store.plugins_of(label)}
    for name in (Path(each).stem for each in pack.plugins):
        if name in taken and _file_of_plugin(name) != pack.files[f"plugins/{name}.py"]:
            raise PlayspecError(f"This pack has a plugin '{name}', and so has another already.")


def _file_of_plugin(name: str) -> bytes | None:
    return file.read_bytes() if (file := store.plugins().get(name)) else None


def is_installed_as_it_is(pack: Pack) -> bool:
    folder = store.folder_for(pack.label)
    found = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".pyc")
    return {e.relative_to(folder).as_posix(): e.read_bytes() for e in found} == pack.files


def install(path: Path) -> bool:
    """This runs its Python, to check its rules. Gives False for a mod whose game is not here."""
    pack, folder = opened(path)
    plugins = Plugins([path] * bool(pack.plugins))
    label, library = pack.label, Library(plugins)
    main = folder / label.main_file
    head = glance_at(read_source(main))[0]
    said = (
        [head.text("name"), ""] if label.kind == "game" else [*map(head.text, ("mod", "extends"))]
    )
    if said != [label.name, label.extends]:
        raise PlayspecError(f"{path}: this pack is damaged: {label.main_file} is not {label}.")
    game = main if label.kind == "game" else host_for(main, library, plugins)
    if game:
        sources = library.gather(game, [main] * (label.kind == "mod"))
        Blueprint(sources, available=plugins).model  # noqa: B018 - reading it is the check
    with store.installing(label) as draft:
        pack.unpack(draft)
    return bool(game)


def installed_as(name: str) -> Label:
    """Where mods for several games share a name, one is given as GAME/NAME."""
    labels = store.everything()
    found = [each for each in labels if name in (each.name, f"{each.extends}/{each.name}")]
    found = [each for each in found if each.kind == "game"] or found
    if not found:
        hint = suggest(name, [each.name for each in labels]) or " `playspec list` shows the packs."
        raise UsageError(f"No pack named '{name}' is installed.{hint}")
    if found[1:]:
        names = " or ".join(f"{each.extends}/{each.name}" for each in found)
        raise UsageError(f"Several mods are named '{name}'. Write {names}.")
    return found[0]
