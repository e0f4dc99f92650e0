"""list and plugins."""

from __future__ import annotations

from typing import Any

from playspec.cli.options import Json, PluginNames
from playspec.cli.output import complain, say_json, say_table
from playspec.engine.blueprint import Blueprint
from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins, installed
from playspec.spec.library import Library


def list_games(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the installed games."""
    from playspec.authoring.describing.installed import game_entry

    available, games = Plugins(plugin or ()), []
    library = Library(available)
    for name, file in library.games().items():
        try:
            games.append(game_entry(name, Blueprint(library.gather(file), available=available)))
        except PlayspecError as error:
            complain(str(error))
    if as_json:
        return say_json({"games": games})
    rows = [(each["name"], _span(each["player_counts"]), each["text"]) for each in games]
    say_table(("Game", "Players", "About"), rows)


def _span(counts: list[int]) -> str:
    return "..".join(map(str, sorted({counts[0], counts[-1]})))


def list_plugins(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the plugins, and what each adds."""
    from playspec.authoring.describing.installed import additions

    available, entries, rows = Plugins(plugin or ()), [], []
    for name in sorted({*installed(), *available.given}):
        entry: dict[str, Any] = {"name": name, "version": "", "adds": [], "failure": None}
        try:
            loaded = available.named(name)
            added = list(additions(loaded))
        except PlayspecError as error:
            if name in available.given:
                raise
            entry["failure"] = str(error)
            rows.append((name, "", f"nothing. {error}"))
        else:
            entry["version"] = loaded.version
            entry["adds"] = [{"topic": each.topic, "name": each.name} for each in added]
            rows.append((name, loaded.version, "\n".join(each.words for each in added)))
        entries.append(entry)
    if as_json:
        return say_json({"plugins": entries})
    say_table(("Plugin", "Version", "Adds"), rows)
