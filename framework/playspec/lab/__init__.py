"""The playtest lab. Only the names here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playspec.lab.balancing.balance import balance
    from playspec.lab.playtests import compare, simulate, sweep
    from playspec.lab.runs import ClusterError, Interrupted, OutputError
    from playspec.lab.tournaments import ladder, matchups
    from playspec.lab.tuning.tune import tune

__all__ = [
    "ClusterError",
    "Interrupted",
    "OutputError",
    "balance",
    "compare",
    "ladder",
    "matchups",
    "simulate",
    "sweep",
    "tune",
]
_HOMES = {
    "runs": ("ClusterError", "Interrupted", "OutputError"),
    "playtests": ("compare", "simulate", "sweep"),
    "tournaments": ("ladder", "matchups"),
    "balancing.balance": ("balance",),
    "tuning.tune": ("tune",),
}


def __getattr__(name: str) -> object:
    """Loads each name when it is first used, so that other commands start no later for it."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
