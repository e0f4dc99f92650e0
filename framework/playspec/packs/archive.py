"""A pack's file. All of it is checked before any of it is unpacked."""

from __future__ import annotations

import io
import json
import re
import stat
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playspec.errors import SpecError, error_at
from playspec.files import shown_path
from playspec.packs.label import PLUGINS, Label

FORMAT = 1
MANIFEST = "pack.json"
LARGEST, MOST_FILES = 256 * 2**20, 10_000  # once unpacked

_NAME = re.compile(r'[^\s/\\.<>:"|?*\x00-\x1f]{1,100}')
_UNSAFE = re.compile(r'[\\<>:"|?*\x00-\x1f]|[. ]$')  # in a file's name, on some system
_DEVICE = re.compile(r"(?i)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")  # of Windows
_PLUGIN = re.compile(rf"{PLUGINS}/[^/.][^/]*\.py")
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError
_unpacked: list[TemporaryDirectory[str]] = []  # which last as long as the process


class Pack(NamedTuple):
    label: Label
    files: Mapping[str, bytes]  # by their paths inside it

    @property
    def plugins(self) -> list[str]:
        """The only files that are ever run, and only once the user has said so."""
        return [name for name in self.files if _PLUGIN.fullmatch(name)]

    def as_bytes(self) -> bytes:
        """The same files always give the same bytes."""
        manifest = json.dumps({"playspec_pack": FORMAT, **self.label._asdict()}, indent=2) + "\n"
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, content in sorted({**self.files, MANIFEST: manifest.encode()}.items()):
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    def unpack(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def read_pack(path: Path) -> Pack:
    if path.is_dir():
        raise _refusal(shown_path(path), "this is a folder. Make a pack with `playspec pack`")
    try:
        with path.open("rb") as file:
            return pack_in(io.BytesIO(file.read(2 * LARGEST)), shown_path(path))
    except OSError as error:
        message = f"{shown_path(path)}: cannot read this file: {error.strerror}."
        raise error_at(None, message, "missing-file") from None


def pack_in(data: io.BytesIO, shown: str) -> Pack:
    try:
        with zipfile.ZipFile(data) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            _check_entries(entries, shown)
            files = {each.filename: archive.read(each) for each in entries}
    except (*_DAMAGE, OSError) as error:
        raise _refusal(shown, f"this is no pack, or a damaged one: {error}") from None
    label = _label(files.pop(MANIFEST, None), shown)
    if label.main_file not in files:
        raise _refusal(shown, f"this pack is damaged: it lacks {label.main_file}")
    return Pack(label, files)


def opened(path: Path) -> tuple[Pack, Path]:
    """With a folder that holds its files for as long as this process runs."""
    return _opened(path.resolve(), path.stat().st_mtime_ns if path.is_file() else 0)


@cache
def _opened(path: Path, _: int) -> tuple[Pack, Path]:
    pack = read_pack(path)
    _unpacked.append(TemporaryDirectory(prefix="playspec-"))
    folder = Path(_unpacked[-1].name, path.name)  # so that errors name the pack
    try:
        pack.unpack(folder)
    except OSError as error:
        raise _refusal(shown_path(path), f"cannot unpack it: {error.strerror}") from None
    return pack, folder


def _refusal(shown: str, reason: str) -> SpecError:
    return error_at(None, f"{shown}: {reason}.", "bad-pack")


def _check_entries(entries: list[zipfile.ZipInfo], shown: str) -> None:
    """`zipfile` reads no more of an entry than the size that it states."""
    if len(entries) > MOST_FILES or sum(each.file_size for each in entries) > LARGEST:
        raise _refusal(
            shown, f"a pack unpacks to at most {LARGEST >> 20} MB, in {MOST_FILES:,} files"
        )
    folders = {str(p).casefold() for e in entries for p in PurePosixPath(e.filename).parents}
    for each in entries:
        name, parts = each.orig_filename, each.orig_filename.split("/")
        if name != each.filename and "\\" not in name:
            raise _refusal(shown, f"{name!r} has a second name, {each.filename!r}")
        if parts[0].casefold() == PLUGINS and not _PLUGIN.fullmatch(name):
            raise _refusal(shown, f"{name!r} is no plugin, and {PLUGINS}/ holds nothing else")
        if stat.S_IFMT(each.external_attr >> 16) not in (0, stat.S_IFREG):
            raise _refusal(shown, f"{name!r} is a link, and a pack holds only ordinary files")
        if not all(parts) or ".." in parts or "\\" in name or PureWindowsPath(name).drive:
            raise _refusal(shown, f"{name!r} would lie outside the pack's folder")
        if any(_UNSAFE.search(part) or _DEVICE.match(part) for part in parts):
            raise _refusal(shown, f"not every system can have a file named {name!r}")
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _refusal(shown, f"{name!r} is compressed in a way that no pack is")
        if name.casefold() in folders:
            raise _refusal(shown, f"it has {name!r} twice, perhaps in another letter case")
        folders.add(name.casefold())


def _label(manifest: bytes | None, shown: str) -> Label:
    if manifest is None:
        raise _refusal(shown, "this zip is no pack. Unzip it, or make one with `playspec pack`")
    try:
        data = json.loads(manifest)
        if (found := data["playspec_pack"]) > FORMAT:
            message = (
                f"{shown}: this pack is from a newer Playspec: it has format {found}, "
                f"and this Playspec reads {FORMAT}. Upgrade Playspec."
            )
            raise error_at(None, message, "newer-format")
        label = Label(data["kind"], data["name"], data["extends"])
        names = {"game": [label.name], "mod": [label.name, label.extends]}[label.kind]
        if all(map(_NAME.fullmatch, names)) and (label.kind == "mod" or label.extends == ""):
            return label
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise _refusal(shown, f"this pack is damaged: its {MANIFEST} does not name a game or a mod")
