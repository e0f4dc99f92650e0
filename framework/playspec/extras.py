"""Heavy libraries are optional. This says how to get one that is missing."""

from __future__ import annotations

from importlib.util import find_spec

from playspec.errors import UsageError


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise UsageError(
            f"{purpose} needs {' and '.join(missing)}. In Playspec's folder, run: "
            f'pip install ".[{extra}]"'
        )
