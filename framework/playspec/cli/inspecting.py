"""list, show and plugins."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from playspec.cli.options import Choice, GameName, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import complain, say, say_json, say_table, say_wrapped
from playspec.engine.blueprint import as_code
from playspec.engine.catalog import Catalog
from playspec.errors import PlayspecError
from playspec.files import read_source
from playspec.hooks.registry import Plugin, Plugins, installed
from playspec.spec.library import Library
from playspec.spec.nodes import Map
from playspec.spec.reader import read_documents

_SECTIONS = ("phases", "actions", "effects", "values", "triggers", "invariants", "metrics")


def _text(node: Map) -> str:
    return " ".join((node.text("text") or "").split())


def list_games(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the installed games."""
    library, games = Library(Plugins(plugin or ())), []
    for name in library.games():
        try:
            heads = [read_documents(source)[0] for _, source in library.lineage(name)]
        except PlayspecError as error:
            complain(str(error))
            continue
        players = next((str(h["players"]) for h in reversed(heads) if "players" in h), "")
        mods = list(library.mods(name))
        games.append({"name": name, "players": players, "mods": mods, "text": _text(heads[-1])})
    if as_json:
        return say_json(games)
    rows = [(game["name"], game["players"], game["text"]) for game in games]
    say_table(("Game", "Players", "About"), rows)


def show(
    game: GameName,
    players: Players = None,
    mod: Mods = None,
    settings: Settings = None,
    plugin: PluginNames = None,
    as_json: Json = False,
) -> None:
    """Show a game's rules, parameters and mods."""
    blueprint = Choice(game, players, mod, settings, plugin).blueprint()
    catalog, root = Catalog(blueprint.description), blueprint.spec.root
    mods = Library(blueprint.available).mods(game)
    about: dict[str, Any] = {
        "name": blueprint.spec.name,
        "text": _text(root),
        "players": str(root["players"]),
        "stand_ins": {
            name: " ".join(text.split())
            for name, node in [("rules", root), *root.entries("components")]
            if (text := node.text("stand_ins"))
        },
        "loaded": list(blueprint.spec.mods),
        "mods": {name: _mod_text(path) for name, path in mods.items()},
        "parameters": {
            name: {
                "value": catalog.plain(*catalog.description.parameters[name]),
                "text": _text(node),
            }
            for name, node in root.entries("parameters")
        },
        "components": {
            name: _component(catalog, name, node) for name, node in root.entries("components")
        },
        **{key: {name: _text(node) for name, node in root.entries(key)} for key in _SECTIONS},
        "scoring": {name: _text(node) for name, node in root.section("scoring").entries("lines")},
    }
    if as_json:
        return say_json(about)
    _print_game(about)


def _mod_text(path: Path) -> str:
    try:
        return _text(read_documents(read_source(path))[0])
    except PlayspecError:
        return "(This file cannot be read. Validate the game with it.)"


def _component(catalog: Catalog, name: str, node: Map) -> dict[str, Any]:
    kind = catalog.kinds[name]
    return {
        "text": _text(node),
        "pieces": 0 if name == "Table" else len(catalog.pieces(kind)),
        "fields": list(node.section("fields")),
        "items": {
            key: _text(item)
            for key, item in node.entries("items")
            if key in kind.items and _text(item)
        },
    }


def _print_game(about: dict[str, Any]) -> None:
    say(f"{' + '.join([about['name'], *about['loaded']])}, for {about['players']} players")
    say_wrapped(about["text"], 0)
    parts = {
        "stand-ins, not the published data": about["stand_ins"],
        "parameters": {
            f"{k} = {as_code(v['value'])}": v["text"] for k, v in about["parameters"].items()
        },
        "mods": about["mods"],
        "components": {},
    }
    for name, kind in about["components"].items():
        fields = f"Fields: {', '.join(kind['fields'])}." if kind["fields"] else ""
        count = f" ({kind['pieces']})" if kind["pieces"] else ""
        parts["components"][name + count] = f"{kind['text']} {fields}".strip()
        parts["components"] |= {f"  {item}": text for item, text in kind["items"].items()}
    for title, entries in (parts | {key: about[key] for key in (*_SECTIONS, "scoring")}).items():
        if entries:
            say(f"\n{title.capitalize()}")
            say_table(("", ""), [(f"  {name}", text) for name, text in entries.items()])


def plugins(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the plugins, and what each adds."""
    available, found = Plugins(plugin or ()), []
    for name in sorted({*installed(), *available.given}):
        try:
            each = available.named(name)
            found.append({"name": name, "version": each.version, "adds": _additions(each)})
        except PlayspecError as error:
            if name in available.given:
                raise
            found.append({"name": name, "version": "", "adds": [f"nothing. {error}"]})
    if as_json:
        return say_json(found)
    rows = [(each["name"], each["version"], "\n".join(each["adds"])) for each in found]
    say_table(("Plugin", "Version", "Adds"), rows)


def _additions(plugin: Plugin) -> list[str]:
    watching = {"check": "a check of specs", "move": "an observer of moves"}
    watching["result"] = "an observer of results"
    return [
        *(f"{'function' if e.returns else 'effect'} {e.signature}" for e in plugin.extensions()),
        *(f"generator {name}" for name in plugin.generators()),
        *(f"bot {pair[0]}" for pair in plugin.call("playspec_bots")),
        *(f"game {path.name}" for path in plugin.paths("playspec_games")),
        *(f"mod {path.stem}" for path in plugin.paths("playspec_mods")),
        *(words for hook, words in watching.items() if f"playspec_{hook}" in plugin.hooks),
    ]
