"""A game's outline: its mods, parameters and named parts, as `show --json` gives them."""

from __future__ import annotations

from typing import Any

from playspec.authoring.describing.rulebook import stand_ins
from playspec.authoring.describing.written_game import text_of
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.engine.naming import identity_of, place_of
from playspec.errors import PlayspecError
from playspec.files import read_source
from playspec.spec.library import Library
from playspec.spec.reader import read_documents

_TOPICS = ["parameter", "component", "phase", "action", "effect", "value", "trigger"]
_TOPICS += ["invariant", "metric"]


def mod_texts(blueprint: Blueprint, game: str) -> dict[str, str]:
    """Of the game's own mods, and of those that are loaded from elsewhere."""
    texts = {}
    for name, path in Library(blueprint.available).mods(game).items():
        try:
            texts[name] = text_of(read_documents(read_source(path))[0])
        except PlayspecError:
            texts[name] = "(This file cannot be read. Validate the game with it.)"
    heads = (read_documents(source)[0] for source in blueprint.sources.mods)
    return texts | {str(head["mod"]): text_of(head) for head in heads}


def available_mods(blueprint: Blueprint, game: str) -> list[dict[str, str]]:
    return [{"name": name, "text": text} for name, text in mod_texts(blueprint, game).items()]


def outline(blueprint: Blueprint, game: str) -> dict[str, Any]:
    catalog, root = Catalog(blueprint.description), blueprint.spec.root
    sections = {topic: root.entries(f"{topic}s") for topic in _TOPICS}
    sections["line"] = root.section("scoring").entries("lines")
    return identity_of(blueprint) | {
        "player_counts": list(blueprint.spec.seats),
        "text": text_of(root),
        "stand_ins": stand_ins(root),
        "available_mods": available_mods(blueprint, game),
        "parameter_values": {
            name: catalog.plain(*typed) for name, typed in catalog.description.parameters.items()
        },
        "parts": [
            {"topic": topic, "name": str(name), "text": text_of(node), **place_of(name.where)}
            for topic, entries in sections.items()
            for name, node in entries
        ],
    }
