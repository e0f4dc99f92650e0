"""A game's files and plugins as bytes, for another process of the same Playspec."""

from __future__ import annotations

import pickle
import tempfile
from pathlib import Path

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.cache import key_of
from playspec.errors import UsageError
from playspec.hooks.registry import Plugins


def packed(blueprint: Blueprint) -> bytes:
    """A plugin that is no file must be installed there too."""
    rules = blueprint.sources, blueprint.players, dict(blueprint.parameters)
    files = {name: plugin.source for name, plugin in blueprint.available.given.items()}
    files |= {plugin.name: plugin.source for plugin in blueprint.plugins if plugin.source}
    return key_of().encode() + pickle.dumps((rules, files))


def unpacked(parcel: bytes) -> Blueprint:
    if not parcel.startswith(code := key_of().encode()):
        raise UsageError("This game was pickled by another version of Playspec. Load it afresh.")
    (sources, players, parameters), files = pickle.loads(parcel[len(code) :])
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{name}.py") for name in files if files[name]}
        for name, path in paths.items():
            path.write_bytes(files[name])
        plugins = Plugins(paths.get(name, name) for name in files)
    return Blueprint(sources, players, parameters, plugins)
