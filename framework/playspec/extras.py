"""Heavy libraries are optional. This says how to get one that is missing."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from pathlib import Path

from playspec.errors import UsageError
from playspec.shell import as_typed


def missing(*modules: str) -> list[str]:
    return [name for name in modules if find_spec(name) is None]


def how_to_install(extra: str) -> str:
    """With the tool that installed Playspec. pip has it already, and so adds only the extra."""
    home, wanted = Path(sys.prefix), f"playspec[{extra}]"
    if (home / "uv-receipt.toml").is_file():
        extras = ",".join(dict.fromkeys([*_extras_in(home / "uv-receipt.toml"), extra]))
        words = ["uv", "tool", "install", f"playspec[{extras}]{_origin()}"]
    elif (home / "pipx_metadata.json").is_file():
        words = ["pipx", "runpip", home.name, "install", wanted]
    elif missing("pip"):
        words = ["uv", "pip", "install", "--python", sys.executable, wanted]
    else:
        words = [sys.executable, "-m", "pip", "install", wanted]
    return f"Run: {as_typed(words)}"


def _extras_in(receipt: Path) -> list[str]:
    """`uv tool install` would remove those that it is not given again."""
    import tomllib

    asked = tomllib.loads(receipt.read_text(encoding="utf-8"))["tool"]["requirements"]
    return [
        extra for each in asked if each["name"] == "playspec" for extra in each.get("extras", ())
    ]


def _origin() -> str:
    """The wheel, folder or repository that it came from."""
    import json
    from importlib import metadata

    found = json.loads(metadata.distribution("playspec").read_text("direct_url.json") or "{}")
    if vcs := found.get("vcs_info"):
        revision = vcs.get("requested_revision")
        return f" @ {vcs['vcs']}+{found['url']}{f'@{revision}' if revision else ''}"
    return f" @ {found['url']}" if found else ""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if lacking := missing(*modules):
        raise UsageError(f"{purpose} needs {' and '.join(lacking)}. {how_to_install(extra)}")
