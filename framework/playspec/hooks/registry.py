"""Loads plugins: only those that the user installed or named."""

from __future__ import annotations

import importlib.util
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

from playspec.errors import Location, PluginError, Problem, suggest
from playspec.hooks import specifications
from playspec.hooks.signatures import Extension, describe
from playspec.packs import store
from playspec.packs.label import is_pack

if TYPE_CHECKING:
    from importlib import metadata

HOOKS = [name for name in vars(specifications) if name.startswith("playspec_")]


def explain_exception(error: BaseException) -> str:
    """An exception from a plugin, with the line that raised it and no traceback."""
    inside = ("<", f"{Path(__file__).parents[1]}{os.sep}", str(Path(pluggy.__file__).parent))
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(inside)
    ]
    place = f" ({frames[-1].filename}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


@contextmanager
def blamed_on(plugin: str, doing: str, where: Location | None = None) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        message = f"The plugin '{plugin}' failed {doing}: {explain_exception(error)}"
        raise PluginError(str(Problem(message, where))) from error


class Plugin:
    """One plugin, with a pluggy manager of its own so that each failure has a name on it."""

    def __init__(self, name: str, version: str, module: object) -> None:
        self.name, self.version = name, version
        self._manager = pluggy.PluginManager("playspec")
        self._manager.add_hookspecs(specifications)
        try:
            self._manager.register(module, name)
        except pluggy.PluginValidationError as error:
            raise PluginError(f"The plugin '{name}' has a wrong signature. {error}") from None
        callers = {each.name: each for each in self._manager.get_hookcallers(module) or ()}
        self.source = b""  # of one that is a file
        self.hooks = sorted(hook for hook in callers if hook in HOOKS)
        for hook, caller in callers.items():
            # As check_pending does, but with the nearest name. An optional hook may be a later one.
            if hook not in HOOKS and not all(each.optionalhook for each in caller.get_hookimpls()):
                hint = suggest(hook, HOOKS)
                raise PluginError(f"The plugin '{name}' has an unknown hook '{hook}'.{hint}")
        for hook in HOOKS:
            if hasattr(module, hook) and hook not in self.hooks:
                raise PluginError(f"In the plugin '{name}', {hook} needs @playspec.hookimpl.")

    def call(self, hook: str, **arguments: object) -> list[Any]:
        """What the hook gives, as a list; a mapping gives its pairs."""
        with blamed_on(self.name, f"in {hook}"):
            results = getattr(self._manager.hook, hook)(**arguments)
            if hook in ("playspec_move", "playspec_result"):
                return []
            # With `specname`, one plugin may implement a hook several times.
            parts = (each.items() if isinstance(each, Mapping) else each for each in results)
            return [entry for part in parts for entry in part]

    def extensions(self) -> list[Extension]:
        functions, effects = self.call("playspec_functions"), self.call("playspec_effects")
        return [describe(self.name, each, is_effect=False) for each in functions] + [
            describe(self.name, each, is_effect=True) for each in effects
        ]

    def generators(self) -> dict[str, Callable[..., Any]]:
        found = self.call("playspec_generators")
        with blamed_on(self.name, "in playspec_generators"):
            return {each.__name__: each for each in found}

    def paths(self, hook: str) -> list[Path]:
        found = self.call(hook)
        with blamed_on(self.name, f"in {hook}"):
            return [Path(each) for each in found]


@cache
def installed() -> dict[str, metadata.EntryPoint]:
    from importlib import metadata  # slow to import

    return {entry.name: entry for entry in sorted(metadata.entry_points(group="playspec"))}


@cache
def _load_installed(name: str) -> Plugin:
    entry = installed()[name]
    with blamed_on(name, "to load"):
        module = entry.load()
    return Plugin(name, entry.dist.version if entry.dist else "", module)


def _load_file(path: Path) -> Plugin:
    found = importlib.util.spec_from_file_location(f"playspec_plugin_{path.stem}", path)
    if not path.is_file() or not found or not found.loader:
        raise PluginError(f"{path}: there is no such plugin file.")
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    with blamed_on(path.stem, "to load"):
        found.loader.exec_module(module)
    plugin = Plugin(path.stem, str(getattr(module, "__version__", "")), module)
    plugin.source = path.read_bytes()
    return plugin


@cache
def _load_from_a_pack(path: Path, _: int) -> Plugin:
    return _load_file(path)


class Plugins:
    """The plugins of one call: those given by name or file, and all that are installed."""

    def __init__(self, given: Iterable[str | Path] = ()) -> None:
        self.given: dict[str, Plugin] = {}
        for each in given:
            self.given |= {plugin.name: plugin for plugin in self._in(each)}

    def _in(self, given: str | Path) -> list[Plugin]:
        if is_pack(given):
            from playspec.packs.archive import opened

            pack, folder = opened(Path(given))
            if not pack.plugins:
                raise PluginError(
                    f"{given} has no plugin. Give a game as GAME, and a mod with --mod."
                )
            return [_load_file(folder / name) for name in pack.plugins]
        is_file = isinstance(given, Path) or given.endswith(".py")
        return [_load_file(Path(given)) if is_file else self.named(str(given))]

    def named(self, name: str, where: Location | None = None) -> Plugin:
        """A plugin that a spec or a record asks for. The name is never taken as a path."""
        if name in self.given:
            return self.given[name]
        if name in installed():
            return _load_installed(str(name))
        if file := store.plugins().get(name):
            return _load_from_a_pack(file, file.stat().st_mtime_ns)
        message = (
            f"The plugin '{name}' is not installed. Install it, or give its file with --plugin."
            + suggest(name, installed())
        )
        raise PluginError(str(Problem(message, where)))

    def everything(self) -> list[Plugin]:
        return [self.named(name) for name in sorted({*installed(), *self.given})]

    def game_folders(self) -> list[Path]:
        return [path for plugin in self.everything() for path in plugin.paths("playspec_games")]

    def mod_files(self) -> list[Path]:
        return [path for plugin in self.everything() for path in plugin.paths("playspec_mods")]
