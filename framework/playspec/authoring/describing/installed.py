"""The games, packs and plugins that are installed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from playspec.authoring.describing.outline import available_mods
from playspec.engine.blueprint import Blueprint
from playspec.engine.shelf import mod_text
from playspec.hooks.registry import Plugin
from playspec.packs import store
from playspec.spec.nodes import text_of

_WATCHING = {
    "playspec_check": ("check", "specs"),
    "playspec_move": ("observer", "moves"),
    "playspec_result": ("observer", "results"),
}


class Addition(NamedTuple):
    topic: str
    name: str
    words: str


def game_entry(name: str, blueprint: Blueprint) -> dict[str, Any]:
    """From the merged spec alone, so nothing is compiled."""
    return {
        "name": name,
        "player_counts": list(blueprint.spec.seats),
        "text": text_of(blueprint.spec.root),
        "available_mods": available_mods(blueprint, name),
    }


def texts_of(files: Mapping[str, Path]) -> list[dict[str, str]]:
    return [{"name": name, "text": mod_text(file) or ""} for name, file in files.items()]


def packs() -> list[dict[str, Any]]:
    return [
        {
            "name": label.name,
            "kind": label.kind,
            "extends": label.extends or None,
            "text": mod_text(store.file_of(label)) or "",
            "plugins": [each.stem for each in store.plugins_of(label)],
        }
        for label in store.everything()
    ]


def additions(plugin: Plugin) -> Iterator[Addition]:
    for each in plugin.extensions():
        topic = "function" if each.returns else "effect"
        yield Addition(topic, each.name, f"{topic} {each.signature}")
    named = {
        "generator": list(plugin.generators()),
        "bot": [pair[0] for pair in plugin.call("playspec_bots")],
        "game": [path.name for path in plugin.paths("playspec_games")],
        "mod": [path.stem for path in plugin.paths("playspec_mods")],
    }
    for topic, names in named.items():
        yield from (Addition(topic, name, f"{topic} {name}") for name in names)
    for hook, (topic, name) in _WATCHING.items():
        if hook in plugin.hooks:
            yield Addition(topic, name, f"{topic} of {name}")
