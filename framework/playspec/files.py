"""Reading users' text files, and writing files whole or not at all."""

from __future__ import annotations

import os
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from playspec.decoding import legacy_readings, unicode_form
from playspec.errors import Location, PlayspecError, Source, error_at

LARGEST_FILE = 64 * 2**20

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")


def shown_path(path: Path) -> str:
    """The path as the user would type it: relative, if it lies under the current folder."""
    try:
        return str(path.resolve().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def read_bytes(path: Path) -> bytes:
    shown = shown_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise error_at(None, f"{shown}: cannot read this file: {reason}.", "missing-file") from None
    if len(data) > LARGEST_FILE:
        message = f"{shown}: a file may hold at most {LARGEST_FILE >> 20} MB."
        raise error_at(None, message, "over-limit")
    return data


def read_source(path: Path, name: str | None = None) -> Source:
    """The same text, in whichever ordinary way the file was saved."""
    data, name, shown = read_bytes(path), name or path.name, shown_path(path)
    if data.startswith(_NOT_TEXT):
        message = "This is a workbook, an archive or a formatted document. Save it as plain text."
        raise error_at(Location(Source(name, shown, ""), 0), message, "encoding")
    form = unicode_form(data)
    try:
        return Source(name, shown, _plain(data.decode(form)))
    except UnicodeDecodeError:
        readings = legacy_readings(data) if form == "UTF-8" else {}
    if len(readings) == 1:
        ((encoding, text),) = readings.items()
        return Source(name, shown, _plain(text), encoding)
    text = _plain(data.decode(form, errors="replace"))
    doubts = [f"'{first_foreign_word(each).group()}' in {key}" for key, each in readings.items()]
    cause = f"it could be {' or '.join(doubts)}" if doubts else "its encoding is not clear"
    message = f"This is not {form} text, and {cause}. Save the file as UTF-8."
    raise error_at(Location(Source(name, shown, text), text.index("\ufffd")), message, "encoding")


def first_foreign_word(text: str) -> re.Match[str]:
    """Where a wrong guess at the encoding would first show."""
    found = re.search(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}", text)
    assert found
    return found


def _plain(text: str) -> str:
    """Without the marks of a file's start and end, with one kind of newline and of accent."""
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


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
