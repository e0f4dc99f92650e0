"""Finds a game's pictures, which stay in its folders and are no part of its rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from playspec.errors import Problem, Source
from playspec.model.components import Field, Item, Kind
from playspec.model.game import Model
from playspec.model.spans import Span
from playspec.spec.sources import Sources

MEDIA_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_LARGEST = 5 * 2**20  # bytes
_USUAL_FOLDERS = "", "art", "images"


class Wanted(NamedTuple):
    """A picture that the spec names."""

    kind: str
    word: str  # empty for a board's backdrop
    file: str


class Unusable(Exception):
    """Says why a picture cannot be shown."""


def wanted_by(model: Model) -> Iterator[Wanted]:
    for kind in model.kinds.values():
        if backdrop := model.layout.kind(kind.name).backdrop:
            yield Wanted(kind.name, "", backdrop.strip())
        data = model.data_fields(kind.name)
        for face, item in enumerate(kind.items, 1):
            if file := _hinted(model, kind, face, data) or _in_a_column(item):
                yield Wanted(kind.name, item.word, file)


def _hinted(model: Model, kind: Kind, face: int, data: Mapping[str, Field]) -> str:
    word = kind.words[face - 1]
    template = model.layout.item(kind.name, word).art or model.layout.kind(kind.name).art

    def value(name: str) -> str:
        return (
            str(model.plain(data[name].type, data[name].data[face - 1])) if name in data else word
        )

    return "".join(value(part) if at % 2 else part for at, part in enumerate(template)).strip()


def _in_a_column(item: Item) -> str:
    """Under any heading. A web address is left alone, since nothing is fetched from elsewhere."""
    cells = (each.strip() for each in item.notes.values() if "://" not in each)
    return next((each for each in cells if PurePosixPath(each).suffix.lower() in MEDIA_TYPES), "")


def locate(file: str, folders: Sequence[Path]) -> Path:
    """In the first of the folders that has it. A path may be written as Windows does."""
    name = PurePosixPath(file.replace("\\", "/"))
    if name.suffix.lower() not in MEDIA_TYPES:
        raise Unusable(f"is not a picture that a page can show: {', '.join(MEDIA_TYPES)}")
    for folder in (each.resolve() for each in folders):
        try:
            found = [(folder / inner / name).resolve() for inner in _USUAL_FOLDERS]
            path = next(each for each in found if each.is_file())
        except (StopIteration, OSError, RuntimeError, ValueError):  # the last three for a bad path
            continue
        if not path.is_relative_to(folder):
            raise Unusable("lies outside the game's folder")
        if path.stat().st_size > _LARGEST:
            raise Unusable(f"is over {_LARGEST // 2**20} MB")
        return path
    raise Unusable(
        "is not in the folder of the game or its mod. Check its spelling and its letter case"
    )


def artwork_warnings(
    model: Model, folders: Sequence[Path], files: Sequence[Source]
) -> list[Problem]:
    """One for each kind, at the first item whose picture cannot be shown."""
    where: dict[tuple[str, str], Span] = {
        (each.owner, each.name): each.where for each in model.names
    }
    faults: dict[str, list[tuple[Wanted, Unusable]]] = {}
    for wanted in wanted_by(model):
        try:
            locate(wanted.file, folders)
        except Unusable as why:
            faults.setdefault(wanted.kind, []).append((wanted, why))
    found = []
    for (first, reason), *others in faults.values():
        span = where.get((first.kind, first.word)) or where.get(("", first.kind))
        more = f" {len(others)} more of {first.kind}'s cannot be shown either." * bool(others)
        message = f"The picture '{first.file}' {reason}.{more}"
        found.append(Problem(message, span.location(files) if span else None, "missing-file"))
    return found


def folders_of(sources: Sources) -> list[Path]:
    """The mods' come first, and a game's before that of the one that it extends."""
    return [Path(each.path).resolve().parent for each in sources.mods + sources.games[::-1]]
