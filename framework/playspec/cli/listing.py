"""list and plugins."""

from __future__ import annotations

from typing import Any

from playspec.cli.options import Json, PluginNames
from playspec.cli.output import complain, say, say_json, say_table
from playspec.engine.blueprint import Blueprint
from playspec.errors import PlayspecError
from playspec.hooks.registry import Plugins, installed
from playspec.model.prose import sentences
from playspec.packs import store
from playspec.spec.libraries import shipped_libraries
from playspec.spec.library import Library


def list_games(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the games, the mods for any game, the libraries of rules and your packs."""
    from playspec.authoring.describing.installed import game_entry, packs, texts_of

    available, games = Plugins(plugin or ()), []
    library = Library(available)
    for name, file in library.games().items():
        try:
            games.append(game_entry(name, Blueprint(library.gather(file), available=available)))
        except PlayspecError as error:
            complain(str(error))
    general, libraries = texts_of(library.mods_for_any_game()), texts_of(shipped_libraries())
    installed_packs = packs()
    if as_json:
        others = {"mods_for_any_game": general, "libraries": libraries, "packs": installed_packs}
        return say_json({"games": games} | others)
    rows = [(each["name"], _span(each["player_counts"]), each["text"]) for each in games]
    say_table(("Game", "Players", "About"), rows)
    for heading, entries in (("Mod for any game", general), ("Library", libraries)):
        say()
        say_table((heading, "About"), [(each["name"], each["text"]) for each in entries])
    if installed_packs:
        say()
        rows = [
            (
                each["name"],
                f"a mod for {each['extends']}" if each["extends"] else "a game",
                sentences(
                    each["text"],
                    f"With Python: {', '.join(each['plugins'])}." * bool(each["plugins"]),
                ),
            )
            for each in installed_packs
        ]
        say_table(("Installed pack", "Is", "About"), rows)


def _span(counts: list[int]) -> str:
    return "..".join(map(str, sorted({counts[0], counts[-1]})))


def list_plugins(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the plugins, and what each adds."""
    from playspec.authoring.describing.installed import additions

    available, entries, rows = Plugins(plugin or ()), [], []
    for name in sorted({*installed(), *store.plugins(), *available.given}):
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
