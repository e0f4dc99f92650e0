"""Keeps compiled games between runs. If it is damaged or cannot be written, it only costs time."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from playspec.errors import PlayspecError
from playspec.files import folder_of, written_whole

MOST_ENTRIES = 600

BUILD, BOT = ".cached", ".bot"  # each is counted apart, since a bot takes minutes to replace
_ABOVE_THE_ENGINE = ("adapters", "authoring", "cli", "lab", "table")  # nothing of theirs is cached
_CHECKSUM = hashlib.sha256().digest_size


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps([_own_code(), *parts]).encode()).hexdigest()


@cache
def _own_code() -> str:
    digest = hashlib.sha256()
    for package in ("playspec", "playspec_schemas"):
        for folder, inner, names in os.walk(folder_of(package)):
            inner[:] = sorted(set(inner).difference(_ABOVE_THE_ENGINE))
            for name in sorted(n for n in names if n.endswith((".py", ".lark", ".ll", ".json"))):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    digest.update(file.read())
    return digest.hexdigest()


def _folder() -> Path:
    """Raises OSError unless the folder is the user's alone, since it holds machine code."""
    if not (chosen := os.environ.get("PLAYSPEC_CACHE")):
        from platformdirs import user_cache_dir

        chosen = user_cache_dir("playspec")
    folder = Path(chosen)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise PermissionError(folder)
    return folder


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def fetch(key: str, suffix: str = BUILD) -> bytes | None:
    try:
        stored = (_folder() / f"{key}{suffix}").read_bytes()
    except OSError:
        return None
    data = stored[_CHECKSUM:]
    return data if stored[:_CHECKSUM] == _checksum(key, data) else None


def store(key: str, data: bytes, suffix: str = BUILD) -> None:
    with suppress(OSError, PlayspecError):
        folder = _folder()
        with written_whole(folder / f"{key}{suffix}", binary=True) as file:
            file.write(_checksum(key, data) + data)
        entries = sorted(folder.glob(f"*{suffix}"), key=lambda path: path.stat().st_mtime)
        for oldest in entries[:-MOST_ENTRIES]:
            oldest.unlink()
