"""Writes a command so that it can be pasted into this computer's shell."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/=+-]+")  # to both cmd.exe and PowerShell


def as_typed(words: Iterable[object]) -> str:
    quote = _for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(each)) for each in words)


def _for_windows(word: str) -> str:
    """cmd.exe strips only double quotes. Backslashes count only before one."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    escaped = re.sub(r'(\\*)("|$)', lambda found: 2 * found[1] + '\\"' * bool(found[2]), word)
    return f'"{escaped}"'
