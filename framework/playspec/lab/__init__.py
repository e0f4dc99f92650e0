"""The playtest lab, and the tools that test and describe a game. Only the names here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playspec.lab.playtests import simulate
    from playspec.lab.runs import BrokenOff, Interrupted
    from playspec.lab.simulation.profiling import profile
    from playspec.lab.statistics.differences import compare, sweep

__all__ = ["BrokenOff", "Interrupted", "compare", "profile", "simulate", "sweep"]

_HOMES = {
    "compare": "statistics.differences",
    "sweep": "statistics.differences",
    "profile": "simulation.profiling",
}
_HOMES |= {"BrokenOff": "runs", "Interrupted": "runs", "simulate": "playtests"}


def __getattr__(name: str) -> object:
    """Loads each name when it is first used, so that other commands start no later for it."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
