"""The playtest lab. Only the names here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playspec.lab.playtests import compare, simulate, sweep
    from playspec.lab.runs import ClusterError, Interrupted

__all__ = ["ClusterError", "Interrupted", "compare", "simulate", "sweep"]


def __getattr__(name: str) -> object:
    """Loads each name when it is first used, so that other commands start no later for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "runs" if name in ("ClusterError", "Interrupted") else "playtests"
    return getattr(import_module(f"{__name__}.{home}"), name)


def __dir__() -> list[str]:
    return __all__
