"""Reading users' text files, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from playspec.errors import Location, PlayspecError, Source, error_at

LARGEST_FILE = 64 * 2**20


def shown_path(path: Path) -> str:
    """The path as the user would type it: relative, if it lies under the current folder."""
    try:
        return str(path.resolve().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def read_source(path: Path, name: str | None = None) -> Source:
    shown = shown_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise error_at(
            None, f"{shown}: cannot read this file: {error.strerror}.", "missing-file"
        ) from None
    if len(data) > LARGEST_FILE:
        raise error_at(
            None, f"{shown}: a file may hold at most {LARGEST_FILE >> 20} MB.", "over-limit"
        )
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8-sig"
    try:
        return Source(name or path.name, shown, _with_plain_newlines(data.decode(encoding)))
    except UnicodeDecodeError:
        text = _with_plain_newlines(data.decode(encoding, errors="replace"))
        where = Location(Source(path.name, shown, text), text.index("\ufffd"))
        raise error_at(
            where, "This is not UTF-8 text. Save the file as UTF-8.", "encoding"
        ) from None


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def written_whole(path: Path, *, binary: bool = False) -> Iterator[IO[Any]]:
    """A file to write, which takes the place of `path` only if the block finishes."""
    if path.exists() and not path.is_file():
        raise PlayspecError(f"{path}: cannot write here: it is not an ordinary file.")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") if binary else draft.open("x", encoding="utf-8", newline="") as file:
            yield file
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PlayspecError(f"{path}: cannot write this file: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
