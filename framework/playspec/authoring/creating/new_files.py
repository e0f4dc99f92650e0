"""Guards a designer's files. New ones are made all or none, and never over another."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from playspec.errors import PlayspecError
from playspec.files import shown_path, written_whole
from playspec.spec.library import GAME_FILE, Library


def is_installed(library: Library, game: str) -> bool:
    """Whether it is not a folder of the user's, so that nothing may be written into it."""
    return game in library.games() and not (Path(game) / GAME_FILE).is_file()


def refuse_if_there(path: Path) -> None:
    if os.path.lexists(path):
        raise PlayspecError(f"{shown_path(path)} is already there, and nothing is overwritten.")


def write_new(files: Mapping[Path, bytes]) -> None:
    for path in files:
        refuse_if_there(path)
    with ExitStack() as undoing:
        for path, data in files.items():
            try:
                for folder in reversed([each for each in path.parents if not each.exists()]):
                    folder.mkdir()
                    undoing.callback(_remove_if_empty, folder)
                path.touch(exist_ok=False)  # claims the name, against another process too
            except OSError as error:
                message = f"{shown_path(path)}: cannot write this file: {error.strerror}."
                raise PlayspecError(message) from None
            undoing.callback(path.unlink)
            with written_whole(path, binary=True) as file:
                file.write(data)
        undoing.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
