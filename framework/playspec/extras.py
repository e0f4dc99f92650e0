"""Heavy libraries are optional. This says how to get one that is missing."""

from __future__ import annotations

import sys
from importlib.util import find_spec

from playspec.errors import UsageError


def missing(*modules: str) -> list[str]:
    return [name for name in modules if find_spec(name) is None]


def how_to_install(extra: str) -> str:
    """This Python has Playspec already, from wherever it came, so pip adds only the extra."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'Run: {python} -m pip install "playspec[{extra}]"'


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if lacking := missing(*modules):
        raise UsageError(f"{purpose} needs {' and '.join(lacking)}. {how_to_install(extra)}")
