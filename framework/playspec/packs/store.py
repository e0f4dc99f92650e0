"""The installed packs. Each one's path says what it holds, so finding one reads no other."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playspec.errors import PlayspecError
from playspec.files import data_folder
from playspec.packs.label import PLUGINS, Label


def folder_for(label: Label) -> Path:
    return _parent(label.extends) / label.name


def _parent(game: str) -> Path:
    """Of the mods for this game; or with no game, of the games."""
    packs = data_folder() / "packs"
    return packs / "mods" / game if game else packs / "games"


def _names_in(folder: Path) -> list[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(name for name in names if not name.startswith("."))


def file_of(label: Label) -> Path:
    return folder_for(label) / label.main_file


def games() -> list[Label]:
    return [Label("game", name) for name in _names_in(_parent(""))]


def mods_for(game: str) -> list[Label]:
    return [Label("mod", name, game) for name in _names_in(_parent(game))]


def everything() -> list[Label]:
    extended = _names_in(_parent("any").parent)
    return [*games(), *(label for game in extended for label in mods_for(game))]


def plugins_of(label: Label) -> list[Path]:
    return sorted((folder_for(label) / PLUGINS).glob("[!.]*.py"))


def plugins() -> dict[str, Path]:
    """The user said yes to each of these as it was installed."""
    return {file.stem: file for label in everything() for file in plugins_of(label)}


@contextmanager
def installing(label: Label) -> Iterator[Path]:
    """A folder to fill, which takes the place of what was installed only if the block finishes."""
    target = folder_for(label)
    draft, old = _aside(target), _aside(target)
    try:
        draft.mkdir(parents=True)
        yield draft
        if target.exists():
            target.rename(old)
        draft.rename(target)
    except OSError as error:
        raise PlayspecError(f"Cannot install in {target.parent}: {error.strerror}.") from None
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        for each in (draft, old):
            shutil.rmtree(each, ignore_errors=True)


def remove(label: Label) -> None:
    target = folder_for(label)
    try:
        shutil.rmtree(target.rename(_aside(target)))
    except OSError as error:
        raise PlayspecError(f"Cannot remove {target}: {error.strerror}.") from None


def _aside(target: Path) -> Path:
    return target.with_name(f".{target.name}.{secrets.token_hex(4)}")
