"""Reading users' text files, and writing files whole or not at all."""

from __future__ import annotations

import math
import os
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from charset_normalizer import CharsetMatch, from_bytes

from playspec.errors import Location, PlayspecError, Problem, Source, error_at

LARGEST_FILE = 64 * 2**20
_NAME_THE_ENCODING = (
    "Save it as UTF-8, or for a table name its encoding beside 'table', as in 'encoding: cp1250' "
    "for Polish, cp1254 for Turkish or big5. The command 'new' takes it as --encoding."
)

# The texts that an editor has open, which stand in for their files.
UNSAVED: ContextVar[Mapping[Path, str] | None] = ContextVar("unsaved", default=None)

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")
_ENCODINGS = ["utf_8", "gb18030", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_GUESSES = {
    "cp1252": "Windows-1252",
    "gb18030": "GBK",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
}


def shown_path(path: Path) -> str:
    """Relative, if it lies under the current folder. Every system takes these slashes."""
    try:
        return path.resolve().relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path.as_posix()


def folder_of(package: str) -> Path:
    """Of one of our own packages. `importlib.resources` would slow every start."""
    return Path(import_module(package).__path__[0])


def data_folder() -> Path:
    """Where the user's packs and tables are kept."""
    if chosen := os.environ.get("PLAYSPEC_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("playspec")


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    shown = shown_path(path)
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise error_at(None, f"{shown}: cannot read this file: {reason}.", "missing-file") from None
    if len(data) > largest:
        message = f"{shown}: a file may hold at most {largest >> 20} MB."
        raise error_at(None, message, "over-limit")
    return data


def read_source(
    path: Path, name: str | None = None, encoding: str | None = None, *, largest: int = LARGEST_FILE
) -> Source:
    """The same text, in whichever ordinary way the file was saved, or in the given encoding."""
    name, shown = name or path.name, shown_path(path)
    if (typed := UNSAVED.get()) and path.resolve() in typed:
        return Source(name, shown, plain_text(typed[path.resolve()]))
    data = read_bytes(path, largest)
    start = Location(Source(name, shown, ""), 0)
    if data.startswith(_NOT_TEXT):
        message = "This is a workbook, an archive or a formatted document. Save it as plain text."
        raise error_at(start, message, "encoding")
    found = from_bytes(
        data,
        threshold=math.inf,  # or a row of ♠♥♦♣ would rule out UTF-8 as too messy
        cp_isolation=["utf_8", encoding] if encoding else _ENCODINGS,
        preemptive_behaviour=False,  # or the key `encoding` would be taken for the spec's own
    )
    # The library may file cp1252 under UTF-16, as Python gives the two readings one hash.
    readings = (each for match in found for each in (match, *match.submatch))
    if (best := min(readings, key=_rank, default=None)) is None:
        cause = (
            f"This is not {encoding} text." if encoding else "This file's encoding is not clear."
        )
        raise error_at(start, f"{cause} {_NAME_THE_ENCODING}", "encoding")
    text = plain_text(str(best))
    is_known = encoding or text.isascii()
    return Source(name, shown, text, "" if is_known else _GUESSES.get(best.encoding, ""))


def _rank(reading: CharsetMatch) -> tuple[bool, bool, int, float, int]:
    """`best()` goes by language, and a spec is mostly code: it may take UTF-8 `épée` for GBK."""
    plain = str(reading).encode("ascii", "ignore")
    order = [*_ENCODINGS, reading.encoding].index(reading.encoding)
    mess = round(reading.chaos, 1)  # among much code, a smaller gap says nothing
    return 8 * plain.count(0) > len(plain), bool(order), -len(plain), mess, order


def guessed_encodings(files: Iterable[Source]) -> Iterator[Problem]:
    """A warning for each, with the word where a wrong guess would first show."""
    for file in (each for each in files if each.guessed_encoding):
        if word := re.search(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}", file.text):
            message = (
                f"This file is not UTF-8. It was read as {file.guessed_encoding}, which gives "
                f"'{word[0]}'. {_NAME_THE_ENCODING}"
            )
            yield Problem(message, Location(file, word.start(), len(word[0])), "encoding")


def plain_text(text: str) -> str:
    """Without the marks of a file's start and end, with one kind of newline and of accent."""
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


@contextmanager
def written_whole(path: Path, *, binary: bool = False) -> Iterator[IO[Any]]:
    """A file to write, which takes the place of `path` only if the block finishes.

    If it is whole but cannot take that place, it stays under a name that the error gives.
    """
    if path.exists() and not path.is_file():
        raise PlayspecError(f"{path.as_posix()}: cannot write here: it is not an ordinary file.")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") if binary else draft.open("x", encoding="utf-8", newline="") as file:
            yield file
        try:
            draft.replace(target)
        except OSError as error:  # as when a spreadsheet has it open
            kept = draft.rename(target.with_stem(f"{target.stem}-{secrets.token_hex(2)}"))
            message = (
                f"cannot replace this file: {error.strerror}. The new one is {shown_path(kept)}"
            )
            raise PlayspecError(f"{path.as_posix()}: {message}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PlayspecError(
            f"{path.as_posix()}: cannot write this file: {error.strerror}."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
